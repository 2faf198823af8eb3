import pytest

from rules.random_tables.encounters import encounters_in

NAMES = {"rat": "Rat", "giant": "Giant rat", "wolf": "Wolf", "goblin": "Goblin"}


@pytest.mark.parametrize(
    ("result", "found"),
    [
        ("7 (2d6) goblins", [("goblin", 7)]),
        ("Three hungry WOLVES and a goblin", [("wolf", 3), ("goblin", 1)]),
        ("2 giant rats, and a rat", [("giant", 2), ("rat", 1)]),
        ("Goblins, arguing", [("goblin", None)]),
        ("400 rats", [("rat", 20)]),
        ("A pirate with a crate of wolfsbane", []),
    ],
)
def test_monsters_are_found_with_their_numbers(result, found):
    assert [(one.id, one.count) for one in encounters_in(result, NAMES)] == found
