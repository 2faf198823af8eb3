import pytest

from campaigns.accounts.selectors.campaigns import campaigns_of
from campaigns.engine.catalogue import commands_of
from campaigns.engine.selectors.log import log_page, may_read, readable_by
from campaigns.live.updates import Subscription, updates
from campaigns.models import Entry
from campaigns.play.panels import LogPage, TablePage
from rules.refusal import Forbidden, NotFound, Refusal
from tests.campaigns.cards.dealing import Table, curse
from tests.pushes import sheet_page, whole_pages

ROLLS = {
    "roll": {"expression": "2d6+@body"},
    "check": {"trait": "body"},
    "attack": {"ability": "melee", "defense": 14},
}


def readers(cast, entry):
    people = {"referee": cast.referee, "player": cast.player, "other": cast.other}
    found = {name for name, p in people.items() if readable_by(p.member).filter(id=entry).exists()}
    row = Entry.objects.get(id=entry)
    assert found == {name for name, person in people.items() if may_read(row, person.member)}
    return found


@pytest.mark.parametrize("command", ROLLS)
@pytest.mark.parametrize(
    ("who", "audience", "expected"),
    [
        ("player", "table", {"referee", "player", "other"}),
        ("player", "private", {"referee", "player"}),
        ("player", "blind", {"referee"}),
        ("referee", "secret", {"referee"}),
    ],
)
def test_every_kind_of_roll_takes_every_audience(cast, command, who, audience, expected):
    hero = cast.player.create("Brannoc")

    answer = getattr(cast, who).do(command, character=hero, audience=audience, **ROLLS[command])

    assert readers(cast, answer["entry"]) == expected
    assert (answer.keys() == {"entry"}) == (audience == "blind")


def test_no_kind_of_roll_made_in_secret_shows_a_player_anything(cast):
    table, do = Table(cast), cast.referee.do
    hero = {"character": table.hero}
    sword = table.deal(curse("dodge", -1), curse={"cure": "Salt it"})
    rite = table.deal(kind="ritual", name="Rite", checks=["Brains"])
    veiled = table.write(kind="ritual", name="Veiled", stages=[{"text": "Hint", "trait": "Brains"}])
    do("open_stage", card=veiled)
    do("save_table", name="Weather", lines="Rain\nSun")
    rolls = {name: args | hero for name, args in ROLLS.items()} | {
        "roll_damage": hero,
        "roll_table": {"table": "Weather"},
        # These fail, since a success gives the character something that its player should see.
        "study_card": {"card": sword, "faces": [6]},
        "follow_clue": hero | {"card": veiled, "faces": [6]},
        "perform_ritual": hero | {"card": rite, "faces": [6]},
    }
    member = cast.player.member
    pages = (TablePage(), LogPage(), sheet_page(member, table.hero))
    watches = [
        Subscription(member.campaign_id, member.id, member.account_id, page) for page in pages
    ]
    first = whole_pages(member, pages)
    asks = [(watch, first[watch.page].client) for watch in watches]

    for command, args in rolls.items():
        assert readers(cast, do(command, audience="secret", **args)["entry"]) == {"referee"}
        for pushed in updates(member.campaign_id, asks):
            assert (pushed.panels, pushed.entries, pushed.amended) == ([], [], []), command
            assert pushed.client.shown in {client.shown for _, client in asks}, command

    # Nor has any of them spent the player's try for the day.
    cast.player.do("study_card", card=sword)
    cast.player.do("follow_clue", card=veiled, **hero)

    # An answer takes away the call that the player can see.
    can_be_private = {c.name for c in commands_of("kiwf").values() if c.roll and c.can_be_private}
    assert can_be_private - rolls.keys() == {"answer_call"}


def test_only_a_referee_rolls_in_secret_or_whispers(cast):
    with pytest.raises(Forbidden):
        cast.player.do("roll", expression="d6", audience="secret")
    with pytest.raises(Forbidden):
        cast.player.do("note", text="Psst", to=cast.other.member.id)


def test_messages_take_the_same_audiences(cast):
    whisper = cast.referee.do("note", text="You smell smoke", to=cast.other.member.id)
    assert readers(cast, whisper["entry"]) == {"referee", "other"}
    assert readers(cast, cast.player.do("note", text="Hm", secret=True)["entry"]) == {
        "referee",
        "player",
    }
    assert readers(cast, cast.player.do("note", text="Hm", audience="blind")["entry"]) == {
        "referee"
    }
    assert readers(cast, cast.referee.do("note", text="Hm", secret=True)["entry"]) == {"referee"}


def test_a_secret_roll_is_revealed_later_and_once(cast):
    roll = cast.referee.do("roll", expression="d20", faces=[17], audience="secret")["entry"]

    cast.referee.do("reveal", entry=roll)

    assert log_page(cast.other.viewer).entries[0].beats[1].verdict == "17"
    with pytest.raises(Refusal, match="nothing there left"):
        cast.referee.do("reveal", entry=roll)


def test_an_undo_reaches_only_those_who_knew_of_the_entry(cast):
    private = cast.player.do("roll", expression="d6", audience="private")["entry"]
    blind = cast.player.do("roll", expression="d6", audience="blind")["entry"]

    with pytest.raises(NotFound):
        cast.player.do("undo", entry=blind)
    assert readers(cast, cast.referee.do("undo", entry=private)["entry"]) == {"referee", "player"}
    assert readers(cast, cast.referee.do("undo", entry=blind)["entry"]) == {"referee"}


def test_a_page_rolls_for_the_audience_that_was_chosen_and_changes_in_the_open(cast):
    hero = cast.player.create("Brannoc")
    cast.player.tap("set_dice", rolls_for="blind")

    rolled = cast.player.tap("check", character=hero, trait="body")
    cast.player.tap("add_gold", character=hero, amount=1)

    assert "Only the referee can see it" in rolled.text
    newest = Entry.objects.order_by("-number").values_list("audience", flat=True)
    assert list(newest[:2]) == ["table", "blind"]


def test_a_secret_does_not_move_the_date_on_a_players_home_page(cast):
    before = campaigns_of(cast.player.account)

    cast.referee.do("roll", expression="d6", audience="secret")

    assert campaigns_of(cast.player.account) == before
