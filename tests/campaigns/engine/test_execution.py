import pytest

from campaigns.engine.catalogue import commands_of, shared_commands
from campaigns.engine.execution import CommandRequest, execute_command
from campaigns.models import Change, Entry
from rules.games import all_games
from rules.refusal import Forbidden, NotFound, Refusal, Stale, version_of
from tests.cast import make_cast


@pytest.fixture
def hero(cast):
    return cast.player.create("Brannoc", faces=[6, 2, 3, 1])


def test_a_key_seen_before_gives_the_first_answer_and_rolls_nothing(cast, hero):
    first = cast.player.do("roll", expression="10d100", key="tap")
    entries = Entry.objects.count()

    assert cast.player.do("roll", expression="10d100", key="tap") == first
    assert Entry.objects.count() == entries


def test_one_members_key_tells_another_nothing(cast):
    secret = cast.referee.do("roll", expression="d20", audience="secret", key="1")

    assert cast.player.do("roll", expression="d20", key="1")["entry"] != secret["entry"]


def test_a_refusal_changes_nothing_even_after_the_rule_has_run(cast, hero):
    before = cast.player.sheet(hero), Entry.objects.count(), Change.objects.count()

    with pytest.raises(Refusal, match="Too many dice: this takes 4, not 5"):
        cast.referee.do("start_fight", characters=[hero], faces=[6, 5, 4, 3, 2])

    assert (cast.player.sheet(hero), Entry.objects.count(), Change.objects.count()) == before


@pytest.mark.parametrize(
    ("faces", "sentence"),
    [([6, 5], "Too few dice: 1 more d6"), ([6, 5, 7], "A d6 cannot show 7"), ([0, 1, 1], "show 0")],
)
def test_real_dice_must_be_the_right_dice(cast, faces, sentence):
    with pytest.raises(Refusal, match=sentence):
        cast.player.do("roll", expression="3d6", faces=faces)


def test_every_face_is_kept_and_real_dice_are_marked(cast):
    answer = cast.player.do("roll", expression="3d6", faces=[6, 5], roll_rest=True)

    typed, rolled = Entry.objects.get(id=answer["entry"]).throws
    assert (typed["faces"], typed["typed"], rolled.get("typed")) == ([6, 5], True, None)
    assert answer["total"] == 11 + rolled["faces"][0]
    assert "Real dice" in cast.other.page("/log")


def test_players_change_only_their_own_characters(cast, hero):
    with pytest.raises(Forbidden, match="Brannoc is not your character"):
        cast.other.do("add_gold", character=hero, amount=5)
    cast.referee.do("add_gold", character=hero, amount=5)

    assert cast.player.sheet(hero)["gold"] == 5


def test_a_character_of_another_campaign_is_not_here(cast, hero):
    with pytest.raises(NotFound):
        make_cast().referee.do("add_gold", character=hero, amount=5)


def test_a_member_removed_while_their_tap_was_on_its_way_is_refused(cast, hero):
    member = cast.player.member
    cast.referee.do("remove_member", member=member.id)

    with pytest.raises(NotFound, match="no longer at this table"):
        execute_command(member, {"command": "add_gold", "character": hero, "amount": 1})


@pytest.mark.parametrize(
    ("args", "sentence", "field"),
    [
        ({}, "Amount is needed.", "amount"),
        ({"amount": "lots"}, "Amount must be a whole number.", "amount"),
        ({"amount": 10**30}, "Amount can be at most 1,000,000,000.", "amount"),
        ({"amount": -1}, "Brannoc has only 0 gold.", "amount"),
        ({"amount": 1, "silver": 2}, "Silver is not something that this takes.", "silver"),
        (
            {"amount": 1, "audience": "blind"},
            "Only rolls and messages can be kept from the table.",
            "audience",
        ),
    ],
)
def test_bad_arguments_get_a_sentence_that_names_the_field(cast, hero, args, sentence, field):
    with pytest.raises(Refusal) as caught:
        cast.player.do("add_gold", character=hero, **args)

    assert (caught.value.sentence, caught.value.field) == (sentence, field)


@pytest.mark.parametrize("text", ["a\0b", "\ud800", "x" * 20_001, "  "])
def test_text_that_cannot_be_kept_is_refused(cast, text):
    with pytest.raises(Refusal, match=r"^Text "):
        cast.player.do("note", text=text)


def test_a_stale_edit_shows_the_other_text_and_can_then_be_saved(cast, hero):
    began_from = version_of("")
    cast.referee.do("write_gear", character=hero, text="A torch", version=began_from)

    with pytest.raises(Stale) as caught:
        cast.player.do("write_gear", character=hero, text="Rope", version=began_from)
    assert caught.value.theirs == cast.player.facts(hero).gear == "A torch"

    cast.player.do("write_gear", character=hero, text="Rope", version=caught.value.version)
    assert cast.player.facts(hero).gear == "Rope"


@pytest.mark.parametrize("game", all_games())
def test_no_move_hides_a_shared_command_or_takes_an_orders_own_field(game):
    assert not shared_commands().keys() & all_games()[game].moves_by_name.keys()
    for command in commands_of(game).values():
        assert not command.args.model_fields.keys() & {"tap", *CommandRequest.model_fields}, (
            command.name
        )
        assert command.description, command.name
