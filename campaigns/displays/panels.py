"""The live pages of the TV."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.displays.selectors import tv
from campaigns.engine.viewer import Sight
from campaigns.live.panels import LivePage, Panel


@dataclass(frozen=True)
class TvPage(LivePage):
    name = "tv"

    key: str

    def panels(self, sight: Sight) -> Iterable[Panel]:
        # First, since it refuses a key that has been reset.
        yield Panel("displays/panels/tv_invite.html", tv.invite_link(sight, self.key, self.origin))
        yield Panel("displays/panels/tv_scene.html", tv.scene(sight))
        yield Panel("displays/panels/tv_card.html", tv.card_on_show(sight, self.key))


class TvLinksPage(LivePage):
    name = "tv_links"

    def panels(self, sight: Sight) -> Iterable[Panel]:
        yield Panel("displays/panels/tv_links.html", tv.links(sight, self.origin))
