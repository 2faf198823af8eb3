"""A contest, as the referee and each side see it."""

import pytest

from campaigns.engine.selectors.log import last_result
from campaigns.engine.selectors.newest import newest_page
from campaigns.play.selectors import scene, sheet


@pytest.fixture
def sides(cast):
    brannoc = cast.player.create("Brannoc", faces=[3, 3, 3, 3])
    return brannoc, cast.other.create("Wren", faces=[3, 3, 2, 3])


def call(cast, sides):
    cast.referee.do("call_contest", characters=sides, trait="body", subject="rowing")


def test_the_only_two_rivals_start_ticked(cast, sides):
    def ticked():
        controls = scene.board(cast.referee.viewer).controls
        return next(c for c in controls if c.label == "Call a contest").inputs[0].ticked

    assert ticked() == sides
    cast.referee.do("improvise_foes", name="Ogre")
    assert ticked() == ()


def test_everyone_reads_who_has_rolled_and_no_sheet_gets_an_empty_scene(cast, sides):
    call(cast, sides)
    cast.player.do("answer_contest", character=sides[0], faces=[1, 3, 5])
    wren = sheet.game_sheet(cast.other.viewer, sides[1]).layout

    (waiting,) = scene.board(cast.referee.viewer).widgets
    assert waiting.text == "A contest of rowing. Brannoc has 2 successes. Waiting for Wren."
    assert wren.vitals[0].text == (
        "A contest of rowing against Brannoc (2 successes). "
        "Each die of 2 or under is a success, and the most win."
    )
    assert sheet.board_beside(cast.other.viewer, sides[1]) is None


def test_whoever_rolled_first_is_shown_who_won(cast, sides):
    call(cast, sides)
    cast.player.do("answer_contest", character=sides[0], faces=[1, 3, 5])
    cast.other.do("answer_contest", character=sides[1], faces=[5, 6])

    docked = last_result(newest_page(cast.player.viewer), sides[0])

    assert docked.beats[-1].text == "Brannoc wins the contest of rowing."
