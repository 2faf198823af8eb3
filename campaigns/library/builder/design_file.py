"""A design as a small JSON file."""

import json
from typing import Any

from campaigns.library.builder.design_data import design_data, read_design
from rules.game import AnyGame
from rules.homemade import Homemade
from rules.refusal import Refusal

FORMAT = "kiwf-table-design"
MAX_BYTES = 300_000
_NOT_OURS = "That file is not a design from the game builder."


def as_file(game: AnyGame, design: object) -> str:
    head = {"format": FORMAT, "version": game.options.version, "game": game.key}
    return json.dumps({**head, "design": design_data(design)}, ensure_ascii=False, indent=1) + "\n"


def from_file(game: AnyGame, options: Homemade, content: bytes) -> Any:
    """The design, fitted to this campaign. Faults in its dice are left for the form to show."""
    found = _parsed(content)
    version, newest = found.get("version"), game.options.version
    if type(version) is not int or version < 1:
        raise Refusal("That file does not say which version it is.")
    if version > newest:
        raise Refusal(
            f"That file is version {version}, and this server reads up to version {newest}. "
            "Update KIWF Table to open it."
        )
    if found.get("game") != game.key:
        raise Refusal("That design was made for another game.")
    stored = {"design": found.get("design")}
    for upgrade in game.options.upgrades[version - 1 :]:
        stored = upgrade(stored)
    sent = stored["design"]
    if not isinstance(sent, dict) or design_data(options.design).keys() - sent.keys():
        raise Refusal("That file does not hold a whole design.")
    try:
        return options.adopt(read_design(options, sent))
    except Refusal as refusal:
        raise Refusal(
            f"That file cannot be used, at {refusal.field}: {refusal.sentence}"
        ) from refusal


def _parsed(content: bytes) -> dict[str, Any]:
    if not content:
        raise Refusal("Choose a file with a design in it.")
    if len(content) > MAX_BYTES:
        raise Refusal(f"That file is too large: a design is at most {MAX_BYTES // 1000} KB.")
    try:
        found = json.loads(content)
    except json.JSONDecodeError as error:
        raise Refusal(f"{_NOT_OURS} It stops being JSON on line {error.lineno}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(_NOT_OURS) from error
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise Refusal(_NOT_OURS)
    return found
