"""Where features plug into the engine: listeners, link kinds and search sources."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import Model

from campaigns.engine.command import CommandContext
from campaigns.engine.selectors.inputs import Input
from campaigns.engine.viewer import Viewer
from campaigns.models import Campaign, Entry
from campaigns.registry import Registry
from rules.controls import Control
from rules.log import LogLine

# Listeners run inside the write's transaction, so one that raises a Refusal rolls it all back.

# The command has run. Whatever a listener writes through the ledger joins its entry.
BEFORE_ENTRY: Registry[Callable[[CommandContext], None]] = Registry()
# It has moved the clock on from the minute given. A listener's lines join its entry.
TIME_PASSED: Registry[Callable[[CommandContext, int], Iterable[LogLine]]] = Registry()
# The entry is stored, and the ledger is closed.
AFTER_ENTRY: Registry[Callable[[CommandContext, Entry], None]] = Registry()
# The entry has been undone. The ledger holds what was put back.
AFTER_UNDO: Registry[Callable[[CommandContext, Entry], None]] = Registry()
# A campaign's row has been made, and it has no members yet.
CAMPAIGN_OPENED: Registry[Callable[[Campaign], None]] = Registry()


@dataclass(frozen=True)
class LinkTarget:
    id: str
    # The `sort` of its `LinkKind`.
    sort: str
    # As a reader would say it: "place", "ritual".
    kind: str
    name: str
    url: str
    # What to type between the brackets: `card: Name` where something else has the name too.
    handle: str = ""


@dataclass(frozen=True)
class Preview:
    """What a referee reads of a link's target without leaving the page, and can do with it."""

    # Plain paragraphs, or safe HTML.
    texts: tuple[str, ...] = ()
    controls: tuple[Control, ...] = ()
    # Labels and addresses.
    links: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class LinkKind:
    """A kind of thing that a `[[link]]` in the journal or in an adventure can lead to."""

    # The `sort` of its targets, and the prefix that picks among namesakes, as in `card: Ash`.
    sort: str
    # Where two things share a name, the kind with the lowest has it.
    order: int
    # Only those that the viewer may know of.
    targets: Callable[[Viewer], Iterable[LinkTarget]]
    # Links follow a change of this model's `name` in the ledger. None for what is never logged.
    model: type[Model] | None
    # What `targets` reads, as a panel declares it. None has it run every time.
    inputs: tuple[Input, ...] | None = None
    # Given a target's id. Only a referee is the viewer.
    preview: Callable[[Viewer, str], Preview] = lambda viewer, key: Preview()
    # In the journal it holds a link only by its prefix, so that `[[Lich]]` stays free for a page
    # that is yet to be written.
    gives_way: bool = False

    @property
    def label(self) -> str | None:
        return self.model._meta.label_lower if self.model else None


LINK_KINDS: Registry[LinkKind] = Registry()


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
    """Something that the search looks through, besides the log."""

    # The `kind` of its hits in the API.
    kind: str
    # Its filter on the search page, and that filter's place, lowest first.
    label: str
    order: int
    # Only words that the viewer can read elsewhere.
    documents: Callable[[Viewer], Iterable[SearchDocument]]
    # What `documents` reads, as a panel declares it. None has it run at every search.
    inputs: tuple[Input, ...] | None = None
    # What the viewer can do with a hit at once, given its id. The main thing comes first.
    controls: Callable[[Viewer, str], tuple[Control, ...]] = lambda viewer, key: ()
    # A hit shows the whole of its best text, and not only the words around the match.
    whole: bool = False


SEARCH_SOURCES: Registry[SearchSource] = Registry()
