from dataclasses import dataclass

import pytest

from rules.codec import Codec


@dataclass(frozen=True)
class Purse:
    gold: int
    gems: tuple[str, ...] = ()


CODEC = Codec(
    Purse, (lambda v1: {"silver": v1["copper"] // 10}, lambda v2: {"gold": v2["silver"] // 10})
)


def test_state_round_trips():
    assert CODEC.load(CODEC.dump(Purse(3, ("jet",)))) == Purse(3, ("jet",))


def test_old_state_is_upgraded_step_by_step():
    assert CODEC.load({"v": 1, "copper": 300}) == CODEC.load({"v": 2, "silver": 30}) == Purse(3)


def test_state_from_a_later_release_is_not_misread():
    with pytest.raises(ValueError, match="stored as version 4"):
        CODEC.load({"v": 4, "gold": 3})
