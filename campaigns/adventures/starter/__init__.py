"""The starter adventure: its text, what it links to, and the plan that its map is drawn from."""

from importlib.resources import files

from campaigns.adventures.document.outline import outline_of
from campaigns.adventures.files.dungeon import Dungeon
from campaigns.adventures.files.dungeon_drawing import draw_dungeon
from campaigns.adventures.files.manifest import Manifest
from campaigns.adventures.files.reading import AdventureFile, map_of
from rules.shelves import read_toml

STARTER_NAME = "The Drowned Belfry"


def read_starter() -> AdventureFile:
    text = files(__name__).joinpath("adventure.md").read_text(encoding="utf-8").strip()
    plan = Dungeon.model_validate(read_toml(__name__, "plan.toml"))
    listed = read_toml(__name__, "manifest.toml") | {"maps": [map_of(plan, "Under the bell")]}
    return AdventureFile(
        text, outline_of(text), Manifest.model_validate(listed), {"map": draw_dungeon(plan)}
    )
