"""Live pages and their panels. A page load and its stream render the same panels."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from campaigns.engine.selectors.inputs import Input
from campaigns.engine.selectors.log import EntryView
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import Location
from campaigns.live.selectors import note_form
from campaigns.registry import Registry
from rules.refusal import NotFound


@dataclass(slots=True)
class Panel:
    """A template, and the selector whose value it shows: `select(viewer, *args)`.

    The template's root element has the template's own name as its id, and a page places it as
    `{{ panels.NAME }}`, unless it stands with others in a `slot`.
    """

    template: str
    select: Callable[..., Hashable]
    args: tuple[Hashable, ...] = ()
    # All that the selector reads besides the set-up. It runs again only when one has changed.
    # None has it run at every push and page load.
    inputs: tuple[Input, ...] | None = None
    # Who shares one rendering. For a role, the selector is not told which member is looking.
    audience: Literal["member", "role"] = "member"
    slot: str = ""

    @property
    def name(self) -> str:
        return self.template.rpartition("/")[2].removesuffix(".html")


@dataclass(frozen=True, kw_only=True)
class LivePage:
    """A page and its parameters. A subclass adds its own as fields, which its stream is sent.

    This one has only the header.
    """

    name: ClassVar[str] = "still"
    has_banners: ClassVar[bool] = False

    path: str = ""
    # The viewer's destination that the page belongs to, if any.
    at: str = ""
    # Scheme and host, as this viewer reaches the server.
    origin: str = ""

    @property
    def open_sheet(self) -> str | None:
        return None

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        """This or a selector raises NotFound for a viewer who may not have the page."""
        return ()

    def moved_to(self, viewer: Viewer) -> str | None:
        """The address to load, if the viewer should now have another page in its place."""
        return None


class MissingPage(LivePage):
    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        raise NotFound("There is no such page.")


@dataclass(frozen=True)
class Section:
    """A feature's part of a destination. `shown` and `waiting` may read only the set-up."""

    location: Location
    # Its place on the page, lowest first.
    order: int
    panel: Callable[[LivePage], Panel]
    # For the page's list of contents, with the id to jump to. Not for one that may be hidden.
    title: str = ""
    anchor: str = ""
    # It stands in the narrower column, where there are two.
    aside: bool = False
    shown: Callable[[Viewer], object] = lambda viewer: True
    # How many things in it wait for the viewer's answer.
    waiting: Callable[[Viewer], int] = lambda viewer: 0


SECTIONS: Registry[Section] = Registry()


def sections_at(viewer: Viewer, destination: str) -> list[Section]:
    here = (s for s in SECTIONS if s.location.for_viewer(viewer) == destination and s.shown(viewer))
    return sorted(here, key=lambda section: section.order)


def section_panels(viewer: Viewer, page: LivePage, destination: str) -> list[Panel]:
    return [
        replace(section.panel(page), slot="aside" if section.aside else "sections")
        for section in sections_at(viewer, destination)
    ]


class DestinationPage(LivePage):
    """A destination that is made of the sections which features have put there."""

    name = "destination"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        return section_panels(viewer, self, self.at)


class StoryPage(DestinationPage):
    name = "story"
    has_banners = True

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        return COMPOSER, *super().panels(viewer)


PAGES: Registry[type[LivePage]] = Registry()
# For the header of every page.
HEADER_PANELS: Registry[Callable[[Viewer, LivePage], Panel]] = Registry()
# For the top of the pages that have banners.
BANNERS: Registry[Callable[[Viewer, LivePage], Panel]] = Registry()

# The form for a note, which heads the log.
COMPOSER = Panel("live/panels/composer.html", note_form, inputs=(), audience="role")


def panels_of(viewer: Viewer, page: LivePage) -> list[Panel]:
    # A public viewer has no menu and no dice box.
    seated = viewer.member.account_id is not None
    slots = {
        "header": HEADER_PANELS if seated else (),
        "banners": BANNERS if page.has_banners else (),
    }
    added = (replace(make(viewer, page), slot=slot) for slot in slots for make in slots[slot])
    return [*added, *page.panels(viewer)]


def last_change_panel(select: Callable[..., EntryView | None], *args: Hashable) -> Panel:
    """It lapses with time, so it declares no inputs."""
    return Panel("live/panels/lately.html", select, args)
