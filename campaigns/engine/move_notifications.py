"""The notification of a move that changed nothing but sheets and the scene."""

from typing import NamedTuple

_PREFIX = "played:"


class Played(NamedTuple):
    # Those whose sheets changed.
    creatures: frozenset[str] = frozenset()
    # The scene changed, or a sheet did in a way that bears on other creatures' pages.
    outwardly: bool = False

    def then(self, later: "Played") -> "Played":
        return Played(self.creatures | later.creatures, self.outwardly or later.outwardly)


def as_topic(campaign: str, played: Played | None) -> str:
    if played is None:
        return campaign
    return ":".join((f"{_PREFIX}{campaign}", "outwardly" * played.outwardly, *played.creatures))


def from_topic(topic: str) -> tuple[str, Played | None]:
    """The campaign, and None if anything in it may have changed."""
    if not topic.startswith(_PREFIX):
        return topic, None
    campaign, outwardly, *creatures = topic.removeprefix(_PREFIX).split(":")
    return campaign, Played(frozenset(creatures), bool(outwardly))
