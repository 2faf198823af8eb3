import pytest

from campaigns.cards.selectors.cards import visible_cards
from campaigns.engine.selectors.log import log_page
from campaigns.models import GameSession
from rules.refusal import Forbidden, NotFound, Refusal
from tests.cast import make_cast


@pytest.fixture
def hero(cast):
    """In a fight, with hit dice 6, 5, 4."""
    made = cast.player.create("Brannoc", faces=[3, 3, 2, 3])
    cast.referee.do("start_fight", characters=[made], faces=[6, 5, 4])
    return made


def hurt(person, hero, amount, **more):
    return person.do("damage", character=hero, amount=amount, kind="attack", **more)["entry"]


def test_the_last_die_and_the_armor_die_come_back(cast, hero):
    for amount in (6, 5, 2):
        hurt(cast.player, hero, amount)
    cast.player.do("add_armor", character=hero, name="Jack", dice=1, pips=3)
    blow = hurt(cast.player, hero, 9)
    assert cast.player.facts(hero).status == "dying"

    cast.player.do("undo", entry=blow)

    facts = cast.player.facts(hero)
    assert (facts.sheet["hit_faces"], facts.sheet["armor_faces"]) == ([2], [3])
    assert facts.status == "alive"


def test_undo_goes_step_by_step_and_says_what_is_in_the_way(cast, hero):
    first, second = hurt(cast.player, hero, 1), hurt(cast.player, hero, 6)

    with pytest.raises(Refusal, match=r"undo it first: “.*6 damage"):
        cast.player.do("undo", entry=first)
    cast.player.do("undo", entry=second)
    cast.player.do("undo", entry=first)

    assert cast.player.sheet(hero)["hit_faces"] == [6, 5, 4]


def test_a_later_change_to_something_else_stands(cast, hero):
    blow = hurt(cast.player, hero, 6)
    cast.referee.do("add_gold", character=hero, amount=30)

    cast.player.do("undo", entry=blow)

    sheet = cast.player.sheet(hero)
    assert (sheet["hit_faces"], sheet["gold"]) == ([6, 5, 4], 30)


def test_an_entry_is_undone_only_once(cast, hero):
    blow = hurt(cast.player, hero, 6)
    cast.player.do("undo", entry=blow)

    with pytest.raises(Refusal, match="already undone"):
        cast.referee.do("undo", entry=blow)


def test_players_undo_neither_rolls_nor_other_peoples_changes(cast, hero):
    roll = cast.player.do("check", character=hero, trait="body")["entry"]
    blow = hurt(cast.referee, hero, 2)

    for entry in (roll, blow):
        with pytest.raises(Forbidden):
            cast.player.do("undo", entry=entry)


def test_a_roll_that_the_referee_undoes_stays_in_the_log_struck_out(cast):
    roll = cast.player.do("roll", expression="d20", faces=[20])["entry"]

    cast.referee.do("undo", entry=roll)

    undoing, undone = log_page(cast.player.viewer).entries[:2]
    assert (undone.id, undone.undone, undone.beats[0].verdict) == (roll, True, "20")
    assert undoing.beats[0].text.startswith("Undone: Sam rolls")


def test_undoing_an_undo_brings_a_text_back(cast, hero):
    writing = cast.player.do("write_gear", character=hero, text="A long list")["entry"]
    undoing = cast.player.do("undo", entry=writing)["entry"]

    restoring = cast.player.do("undo", entry=undoing)["entry"]
    assert cast.player.facts(hero).gear == "A long list"

    cast.player.do("undo", entry=restoring)
    assert cast.player.facts(hero).gear == ""


def test_undone_changes_are_restored_only_in_their_order(cast, hero):
    first, second = hurt(cast.player, hero, 6), hurt(cast.player, hero, 5)
    undid_second = cast.player.do("undo", entry=second)["entry"]
    undid_first = cast.player.do("undo", entry=first)["entry"]

    with pytest.raises(Refusal, match="cannot be restored yet"):
        cast.player.do("undo", entry=undid_second)
    cast.player.do("undo", entry=undid_first)
    cast.player.do("undo", entry=undid_second)

    assert cast.player.sheet(hero)["hit_faces"] == [4]


def test_making_and_removing_a_character_can_be_undone(cast):
    made = cast.player.do("create_character", name="Brannoc")
    removal = cast.player.do("remove_character", character=made["character"])["entry"]
    with pytest.raises(Refusal, match="undo it first"):
        cast.referee.do("undo", entry=made["entry"])

    cast.player.do("undo", entry=removal)
    assert cast.player.facts(made["character"]).name == "Brannoc"

    cast.referee.do("undo", entry=made["entry"])
    with pytest.raises(NotFound):
        cast.player.facts(made["character"])


def test_a_handout_can_be_undone(cast, hero):
    card = cast.referee.do("create_card", kind="item", name="Lantern")["card"]
    gift = cast.referee.do("give_card", card=card, character=hero)["entry"]

    cast.referee.do("undo", entry=gift)

    assert visible_cards(cast.player.viewer) == ()


def test_a_session_started_by_mistake_gives_its_number_back(cast):
    cast.referee.do("undo", entry=cast.referee.do("start_session")["entry"])
    cast.referee.do("start_session")
    cast.referee.do("undo", entry=cast.referee.do("end_session")["entry"])

    session = GameSession.objects.get()
    assert (session.number, session.ended_at, session.removed) == (1, None, False)
    assert cast.referee.viewer.state.campaign.session == session


def test_a_player_cannot_reach_a_character_they_have_lost_by_undoing(cast, hero):
    blow = hurt(cast.player, hero, 6)
    cast.referee.do("assign_character", character=hero, member=cast.other.member.id)

    with pytest.raises(Forbidden, match="not yours to change now"):
        cast.player.do("undo", entry=blow)


def test_a_former_co_referee_cannot_undo_their_way_back(cast):
    me = cast.player.member.id
    cast.referee.do("set_role", member=me, referee=True)
    stepping_down = cast.player.do("set_role", member=me, referee=False)["entry"]

    with pytest.raises(Forbidden):
        cast.player.do("undo", entry=stepping_down)


@pytest.mark.parametrize("called", ["check", "contest"])
def test_a_player_cannot_take_back_a_roll_that_the_referee_called_for(cast, hero, called):
    rival = cast.other.create("Wren")
    asked = cast.referee.do(f"call_{called}", trait="body", characters=[hero, rival])
    if called == "check":
        roll = cast.player.do("answer_call", character=hero, call=asked["call"])
    else:
        roll = cast.player.do("answer_contest", character=hero)

    with pytest.raises(Forbidden, match="A roll stands"):
        cast.player.do("undo", entry=roll["entry"])


def test_a_player_cannot_undo_the_dice_of_a_new_character_to_roll_them_again(cast):
    cast.referee.do("set_starting_gear", gold="3d6")
    own = {"character": cast.player.do("begin_character", name="Wren")["character"]}
    typed = dict.fromkeys(("prowess", "brains", "body", "coordination"), 3)
    cast.player.do("undo", entry=cast.player.do("roll_traits", traits=typed, **own)["entry"])
    cast.player.do("choose_class", character_class="soldier", **own)

    for command in ("roll_traits", "take_kit", "take_starting_gear"):
        rolled = cast.player.do(command, **own)["entry"]
        with pytest.raises(Forbidden, match="A roll stands"):
            cast.player.do("undo", entry=rolled)


@pytest.mark.parametrize(
    ("game", "command"),
    [
        ("kiwf", "roll_character"),
        ("kiwf", "create_character"),
        ("skill-stamina-luck", "create_character"),
    ],
)
def test_only_the_referee_undoes_a_character_rolled_in_one_tap(db, game, command):
    cast = make_cast(game)
    rolled = cast.player.do(command, name="Wren")["entry"]

    with pytest.raises(Forbidden, match="A roll stands"):
        cast.player.do("undo", entry=rolled)

    cast.referee.do("undo", entry=rolled)
    assert not cast.player.viewer.table.party


def test_a_player_undoes_what_they_typed_but_not_a_die_that_they_rolled(cast, hero):
    typed = dict.fromkeys(("prowess", "brains", "body", "coordination"), 3)
    made = cast.player.do("create_character", name="Wren", traits=typed)
    cast.player.do("undo", entry=made["entry"])
    hurt(cast.player, hero, 6)

    regained = cast.player.do("regain_hit_die", character=hero)["entry"]

    with pytest.raises(Forbidden, match="A roll stands"):
        cast.player.do("undo", entry=regained)
