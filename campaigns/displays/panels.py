"""The live pages of the TV."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.displays.selectors import tv
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.live.panels import LivePage, Panel


@dataclass(frozen=True)
class TvPage(LivePage):
    name = "tv"

    key: str

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        # First, since it refuses a key that has been reset.
        yield Panel("displays/panels/tv_invite.html", tv.invite_link, (self.key, self.origin), ())
        scene = (inputs.game_state, inputs.sessions)
        yield Panel("displays/panels/tv_scene.html", tv.scene, (), scene)
        yield Panel("displays/panels/tv_card.html", tv.card_on_show, (self.key,), (inputs.cards,))


class TvLinksPage(LivePage):
    name = "tv_links"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("displays/panels/tv_links.html", tv.links, (self.origin,), ())
