"""The faces that each person has rolled, as far as the viewer may know of it."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from campaigns.displays.charts import Tally
from campaigns.engine.selectors.log import readable_by
from campaigns.engine.viewer import Viewer
from campaigns.models.log import THROWS

# Dozens of sessions: enough to judge a die by, however long the campaign.
LATEST_ROLLS = 3000


@dataclass(frozen=True)
class Luck:
    name: str
    tallies: tuple[Tally, ...]


def luck(viewer: Viewer, *, typed: bool | None = None) -> tuple[Luck, ...]:
    """`typed` keeps only real dice, or only the server's."""
    entries = readable_by(viewer.member).exclude(throws=[])
    if not viewer.referee:
        # A referee's public entry may hold the dice of hidden foes, which a count would betray.
        entries = entries.filter(as_referee=False)
    faces: dict[str, dict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    latest = entries.order_by("-number")[:LATEST_ROLLS]
    for member, stored in latest.values_list("member", "throws"):
        for throw in THROWS.validate_python(stored):
            if throw.sides > 1 and not throw.hidden and typed in (None, throw.typed):
                faces[member][throw.sides].update(throw.faces)
    return tuple(
        Luck(member.name, _tallies(faces[key]))
        for key, member in viewer.state.members.items()
        if key in faces
    )


def _tallies(by_sides: dict[int, Counter[int]]) -> tuple[Tally, ...]:
    tallies = (
        Tally(tuple(n[face] for face in range(1, sides + 1))) for sides, n in by_sides.items()
    )
    return tuple(sorted(tallies, key=lambda tally: (-tally.rolled, tally.sides)))
