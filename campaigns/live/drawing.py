"""Drawing a panel once for each audience, and keeping it until one of its inputs changes."""

from collections.abc import Hashable, Iterable
from functools import cached_property, partial
from typing import NamedTuple, cast

from django.conf import settings
from django.utils.safestring import SafeString
from pydantic_core import to_json

from campaigns.engine.selectors import inputs
from campaigns.engine.selectors.log import EntryView
from campaigns.engine.selectors.newest import newest_entry
from campaigns.engine.snapshots import VIEWS
from campaigns.engine.viewer import Viewer
from campaigns.live import widgets
from campaigns.live.diff import FragmentHashes, hashes_of
from campaigns.live.digests import digest_of, joined
from campaigns.live.fragments import Fragment, Rendered, Scope, django_template
from campaigns.live.panels import LivePage, Panel, panels_of
from campaigns.live.selectors import campaign_of

# A view and its HTML take about this many times the bytes of the view's JSON.
_WEIGHT = 8
_SMALL = 3000 * _WEIGHT


class Drawing:
    """A panel as one audience has it. It is rendered when that is first needed."""

    def __init__(self, fragment: Fragment) -> None:
        self.fragment = fragment
        described = to_json(fragment.view, fallback=str)
        self.digest = digest_of(fragment.scope.id.encode() + described)
        self.size = _WEIGHT * len(described)

    @cached_property
    def rendered(self) -> Rendered:
        return Rendered(self.fragment)

    def hashes(self) -> FragmentHashes:
        """For a screen that has it. A small one is not rendered for this, but sent whole later."""
        is_worth_it = "rendered" in vars(self) or self.size > _SMALL
        return hashes_of(self.fragment, self.rendered) if is_worth_it else b""


def inputs_hash(viewer: Viewer, panel: Panel) -> int | None:
    return None if panel.inputs is None else inputs.hash_of(viewer, panel.inputs)


def draw(viewer: Viewer, panel: Panel, read: int | None) -> Drawing:
    """`read` is the panel's `inputs_hash`."""
    personal = panel.audience == "member"
    audience = viewer.cache_key if personal else viewer.referee
    name = (panel.template, panel.select, panel.args, audience)
    campaign = campaign_of(viewer)

    def select() -> Hashable:
        return panel.select(viewer if personal else viewer.anonymous, *panel.args)

    def drawing_of(view: Hashable) -> Drawing:
        last = None if settings.DEBUG else VIEWS.last(campaign, name)
        if last and last.value.fragment.view == view:
            return cast(Drawing, last.value)
        scope = Scope(campaign.id, panel.name)
        return Drawing(Fragment(django_template(panel.template), view, scope))

    if settings.DEBUG:
        return drawing_of(select())
    if read is None:
        view = select()
        return VIEWS.keep(campaign, name, (view,), partial(drawing_of, view), _size)
    return VIEWS.keep(campaign, name, read, lambda: drawing_of(select()), _size)


def _size(drawing: Drawing) -> int:
    return drawing.size


class RenderedPage(NamedTuple):
    # The HTML of each panel or slot, by its name.
    panels: dict[str, SafeString]
    # The digests that the page's stream starts from.
    shown: str


def render_panels(viewer: Viewer, page: LivePage) -> RenderedPage:
    html: dict[str, SafeString] = {}
    digests = []
    for panel in panels_of(viewer, page):
        drawing = draw(viewer, panel, inputs_hash(viewer, panel))
        place = panel.slot or panel.name
        html[place] = html.get(place, SafeString()) + drawing.rendered.html
        digests.append(drawing.digest)
    return RenderedPage(html, joined(digests, viewer, newest_entry(viewer)))


def render_entries(viewer: Viewer, entries: Iterable[EntryView]) -> list[str]:
    return [widgets.entry(entry, Scope(viewer.campaign_id, "log")) for entry in entries]
