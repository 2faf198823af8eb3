import pytest

from tests.cast import make_cast


@pytest.fixture
def cast(transactional_db):
    return make_cast()


@pytest.fixture
def hero(cast):
    """The player's character, in a fight with hit dice of 6, 5 and 4."""
    made = cast.player.create("Brannoc", faces=[3, 3, 2, 3])
    cast.referee.do("start_fight", characters=[made], faces=[6, 5, 4])
    return made
