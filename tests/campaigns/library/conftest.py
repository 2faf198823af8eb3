"""A made-up game whose dataclasses use every kind of field that a form can ask for."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

import pytest
from pydantic import Field

from campaigns.gate.catalogue import commands_of
from rules.codec import Codec
from rules.games import all_games
from rules.shelves import Ask, Shelf
from tests.cast import make_cast


@dataclass(frozen=True)
class Berth:
    size: Annotated[int, Ask("Size"), Field(gt=0, lt=10)] = 1
    serial: int = 0


@dataclass(frozen=True)
class Wreck:
    name: Annotated[str, Ask("Name")]


@dataclass(frozen=True)
class Ship:
    name: Annotated[str, Ask("Name")]
    motto: Annotated[str | None, Ask("Motto")] = None
    haunted: Annotated[bool | None, Ask("Haunted")] = None
    masts: Annotated[Literal[1, 2, 3] | None, Ask("Masts")] = None
    armed: Annotated[bool, Ask("Armed")] = False
    guns: Annotated[int, Ask("Guns", when=("armed", ("true",)))] = 0
    flags: Annotated[tuple[Literal["red", "black"], ...], Ask("Flags")] = ()
    crew: Annotated[tuple[str, ...], Ask("Crew")] = ()
    cabin: Annotated[Berth, Ask("Cabin")] = Berth()
    boat: Annotated[Berth | None, Ask("Boat", row="boat")] = None
    berths: Annotated[tuple[Berth, ...], Ask("Berths")] = ()
    built_from: Annotated[str, Ask("Built from", shelf="wrecks")] = ""
    serial: int = 0


@dataclass(frozen=True)
class Tides:
    storms: Annotated[bool, Ask("Storms")] = False
    omen: Annotated[str, Ask("Omen", shelf="wrecks")] = ""
    seed: int = 0


GULL = Ship(
    "Gull",
    motto="",
    haunted=False,
    masts=2,
    guns=4,
    flags=("black", "red"),
    crew=("Odd, the Younger", '"Tar"', "Ann"),
    cabin=Berth(3, 70701),
    boat=Berth(2, 70702),
    berths=(Berth(4, 70703), Berth(5, 70704)),
    built_from="zorblax",
    serial=70705,
)
WRECKS = {"zorblax": Wreck("Zorblax")}
SHELVES = (
    Shelf(
        "ships",
        "Ships",
        "ship",
        Codec(Ship),
        lambda s: "",
        lambda: {"gull": GULL},
        proposals=True,
        fresh=(("masts", 1),),
    ),
    Shelf("wrecks", "Wrecks", "wreck", Codec(Wreck), lambda w: "", lambda: WRECKS, secret=True),
)


@pytest.fixture
def harbor(db, monkeypatch):
    game = replace(
        all_games()["roll-and-read"], key="harbor", shelves=SHELVES, options=Codec(Tides)
    )
    monkeypatch.setitem(all_games(), "harbor", game)
    yield make_cast("harbor")
    commands_of.cache_clear()
