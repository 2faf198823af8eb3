import pytest

from rules.refusal import Forbidden, Refusal
from tests.campaigns.journal.writing import view, write
from tests.cast import make_cast


def test_finishing_a_quest_offers_the_games_move_until_it_is_made(cast):
    cast.player.create("Wren")
    quest = write(cast.player, "The bell", kind="quest")
    assert view(cast.referee, quest).quest.advancement == ()

    cast.referee.do("mark_quest", page=quest, progress="done")
    (form,) = view(cast.referee, quest).quest.advancement[0].controls
    assert view(cast.player, quest).quest.advancement == ()
    assert (form.inputs[0].value, form.taps[0].command) == ("The bell", "finish_quest")

    made = cast.referee.do("finish_quest", name="The bell")
    assert view(cast.referee, quest).quest.advancement == ()
    cast.referee.do("undo", entry=made["entry"])
    assert view(cast.referee, quest).quest.advancement


def test_a_hidden_quests_name_is_not_put_in_a_public_move(cast):
    cast.player.create("Wren")
    quest = write(cast.referee, "The bell", kind="quest", readers="referee")
    cast.referee.do("mark_quest", page=quest, progress="done")
    assert "The bell" not in str(view(cast.referee, quest).quest.advancement[0])


def test_a_game_without_such_a_move_offers_nothing(db):
    cast = make_cast("roll-and-read")
    quest = write(cast.referee, "The bell", kind="quest")
    cast.referee.do("mark_quest", page=quest, progress="done")
    assert view(cast.referee, quest).quest.advancement == ()


def test_a_player_ties_their_own_goals_to_a_quest(cast):
    wren = cast.player.create("Wren")
    goal = cast.player.do("add_goal", character=wren, text="Ring it")["goal"]
    quest = write(cast.referee, "The bell", kind="quest")

    def rows(person):
        return view(person, quest).quest.goals[0].rows

    with pytest.raises(Forbidden):
        cast.other.do("tie_goal", page=quest, goal=goal)
    with pytest.raises(Refusal, match="not a quest"):
        cast.player.do("tie_goal", page=write(cast.player, "Mill"), goal=goal)
    cast.player.do("tie_goal", page=quest, goal=goal)
    assert [(r.title, r.text, r.controls) for r in rows(cast.other)] == [("Ring it", "Wren", ())]

    met = rows(cast.player)[0].controls[0]
    cast.player.tap(met.command, **dict(met.args))
    assert rows(cast.other)[0].done
    cast.player.do("untie_goal", page=quest, goal=goal)
    assert rows(cast.other) == ()
