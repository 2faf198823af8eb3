"""The TV's live page, and its links in Settings."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.adventures.panels import MAPS, SHOWINGS
from campaigns.adventures.selectors.maps import current_map
from campaigns.adventures.selectors.showings import on_show
from campaigns.displays.selectors import tv
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import REFEREES_SETTINGS
from campaigns.live.menu import has_table
from campaigns.live.panels import LivePage, Panel, Section
from campaigns.trackers.panels import TRACKERS


@dataclass(frozen=True)
class TvPage(LivePage):
    name = "tv"

    key: str

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        # First, since it refuses a key that has been reset.
        yield Panel("displays/panels/tv_invite.html", tv.invite_link, (self.key, self.origin), ())
        scene = (inputs.game_state, inputs.sessions)
        yield Panel("displays/panels/tv_scene.html", tv.scene, (self.key,), scene)
        yield Panel("displays/panels/tv_card.html", tv.card_on_show, (self.key,), (inputs.cards,))
        yield Panel("displays/panels/tv_map.html", current_map, (self.key,), (MAPS,))
        yield Panel("displays/panels/tv_showing.html", on_show, (self.key,), (SHOWINGS,))
        yield TRACKERS


TV_LINKS = Section(
    REFEREES_SETTINGS,
    50,
    lambda page: Panel("displays/panels/tv_links.html", tv.links, (page.origin,), ()),
    "TV",
    "tv_links",
    aside=True,
    shown=has_table,
)
