"""The starter bestiary, for a campaign that was opened before its game had one."""

import pytest

from campaigns.models import Shelved
from rules.refusal import Refusal
from tests.caches import forget_everything
from tests.cast import make_cast

OFFER = "Add the starter monsters"


@pytest.fixture
def referee(db):
    referee = make_cast("green-dragon").referee
    Shelved.objects.filter(shelf__in=("monsters", "fights")).delete()
    forget_everything()
    return referee


def names(referee, shelf):
    return sorted(one.name for one in referee.viewer.table.library[shelf].values())


def test_one_tap_fills_an_empty_bestiary_and_it_can_be_undone_and_done_again(referee):
    assert OFFER in referee.page("/monsters")
    referee.do("undo", entry=referee.do("add_starter_monsters")["entry"])
    assert names(referee, "monsters") == []
    referee.do("add_starter_monsters")

    assert names(referee, "monsters") == ["Bandit", "Giant rat", "Ogre", "Wolf"]
    assert OFFER not in referee.page("/monsters")
    referee.do("start_fight", fight="roadside-ambush")
    with pytest.raises(Refusal, match="no starter monster"):
        referee.do("add_starter_monsters")


def test_a_namesake_stays_and_a_fight_that_would_lack_its_monster_is_left_out(referee):
    referee.do("add_to_library", shelf="monsters", thing={"name": "bandit"})
    referee.do("add_starter_monsters")

    assert names(referee, "monsters") == ["Giant rat", "Ogre", "Wolf", "bandit"]
    assert names(referee, "fights") == []
