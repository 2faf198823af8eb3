"""Live pages and their panels. A page load and its stream render the same panels."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from django.utils.safestring import SafeString

from campaigns.engine.selectors.log import EntryView
from campaigns.engine.viewer import Viewer
from campaigns.live import widgets
from campaigns.live.fragments import Fragment, Scope, django_template
from campaigns.live.menu import nav
from campaigns.live.selectors import note_form
from campaigns.registry import Registry
from rules.refusal import NotFound


@dataclass(frozen=True)
class Aside:
    """A view that new log entries leave as it is, so that most moves need not compute it."""

    view: Callable[[], Hashable]


@dataclass(frozen=True)
class Outward:
    """A view that needs of other creatures' sheets only what `Game.outwardly` keeps."""

    view: Callable[[], Hashable]
    # The creature whose whole sheet it may show.
    of: str = ""
    # Its fragments that show more of these creatures, and can be rendered without the rest.
    close_ups: Callable[[frozenset[str], Scope], Iterator[Fragment]] = lambda ids, scope: iter(())


def render_entries(viewer: Viewer, entries: tuple[EntryView, ...]) -> list[str]:
    return [widgets.entry(entry, Scope(viewer.campaign_id, "log")) for entry in entries]


@dataclass(frozen=True)
class Panel:
    """A template that is rendered again whenever its `view` changes.

    The template's root element has the template's own name as its id, and a page places it as
    `{{ panels.NAME }}`, unless it stands with others in a `slot`.
    """

    template: str
    view: Hashable
    slot: str = ""

    @property
    def name(self) -> str:
        return self.template.rpartition("/")[2].removesuffix(".html")

    def fragment(self, viewer: Viewer, view: Hashable) -> Fragment:
        return Fragment(django_template(self.template), view, Scope(viewer.campaign_id, self.name))


@dataclass(frozen=True, kw_only=True)
class LivePage:
    """A page and its parameters. A subclass adds its own as fields, which its stream is sent.

    This one has only the header.
    """

    name: ClassVar[str] = "still"
    has_banners: ClassVar[bool] = False

    path: str = ""
    # Scheme and host, as this viewer reaches the server.
    origin: str = ""

    @property
    def open_sheet(self) -> str | None:
        return None

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        """Raises NotFound for a viewer who may not have this page."""
        return ()


class MissingPage(LivePage):
    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        raise NotFound("There is no such page.")


PAGES: Registry[type[LivePage]] = Registry()
# For the header of every page.
HEADER_PANELS: Registry[Callable[[Viewer, LivePage], Panel]] = Registry()
# For the top of the pages that have banners.
BANNERS: Registry[Callable[[Viewer, LivePage], Panel]] = Registry()


def panels_of(viewer: Viewer, page: LivePage) -> list[Panel]:
    # A public viewer has no menu and no dice box.
    seated = viewer.member.account_id is not None
    slots = {
        "header": HEADER_PANELS if seated else (),
        "banners": BANNERS if page.has_banners else (),
    }
    added = (replace(make(viewer, page), slot=slot) for slot in slots for make in slots[slot])
    return [*added, *page.panels(viewer)]


def render_panels(viewer: Viewer, page: LivePage) -> dict[str, SafeString]:
    """The HTML of each panel or slot, by its name."""
    rendered: dict[str, SafeString] = {}
    for panel in panels_of(viewer, page):
        view = panel.view.view() if isinstance(panel.view, Aside | Outward) else panel.view
        place = panel.slot or panel.name
        rendered[place] = rendered.get(place, SafeString()) + panel.fragment(viewer, view).embed()
    return rendered


def composer_panel(viewer: Viewer) -> Panel:
    """The form for a note, which heads the log."""
    return Panel("live/panels/composer.html", Aside(lambda: note_form(viewer)))


def last_change_panel(entry: EntryView | None) -> Panel:
    return Panel("live/panels/lately.html", entry)


def nav_panel(viewer: Viewer, page: LivePage) -> Panel:
    return Panel("live/panels/nav.html", Aside(lambda: nav(viewer, page.path)))
