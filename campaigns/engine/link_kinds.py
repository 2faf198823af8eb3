"""The kinds of thing that a `[[link]]` in the journal can lead to."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import Model

from campaigns.engine.viewer import Viewer
from campaigns.registry import Registry


@dataclass(frozen=True)
class LinkTarget:
    id: str
    # "page", "character", "card" or "note".
    sort: str
    # As a reader would say it: "place", "ritual".
    kind: str
    name: str
    url: str
    # What to type between the brackets: `card: Name` where something else has the name too.
    handle: str = ""


@dataclass(frozen=True)
class LinkKind:
    # The `sort` of its targets, and the prefix that picks among namesakes, as in `card: Ash`.
    sort: str
    # Where two things share a name, the kind with the lowest has it.
    order: int
    # Only those that the viewer may know of.
    targets: Callable[[Viewer], Iterable[LinkTarget]]
    # Links follow a change of this model's `name` in the ledger. None for what is never logged.
    model: type[Model] | None

    @property
    def label(self) -> str | None:
        return self.model._meta.label_lower if self.model else None


LINK_KINDS: Registry[LinkKind] = Registry()
