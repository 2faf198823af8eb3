"""What the search looks through, besides the log."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from campaigns.engine.viewer import Viewer
from campaigns.registry import Registry


@dataclass(frozen=True)
class SearchDocument:
    id: str
    # As a reader would say it: "place", "ritual".
    label: str
    title: str
    url: str
    texts: tuple[str, ...]


@dataclass(frozen=True)
class SearchSource:
    # The `kind` of its hits in the API.
    kind: str
    # Its filter on the search page, and that filter's place, lowest first.
    label: str
    order: int
    # Only words that the viewer can read elsewhere.
    documents: Callable[[Viewer], Iterable[SearchDocument]]


SEARCH_SOURCES: Registry[SearchSource] = Registry()
