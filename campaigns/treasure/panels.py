"""The live pages of treasure, and the banner that announces loot."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.cards.selectors.holders import histories
from campaigns.engine.viewer import Viewer
from campaigns.live.panels import Aside, LivePage, Panel, composer_panel
from campaigns.treasure.selectors import loot
from campaigns.treasure.selectors.gold_ledger import gold_ledger
from campaigns.treasure.selectors.settings import settings_rows
from campaigns.treasure.selectors.shop import shop_view


class TreasurePage(LivePage):
    name = "treasure"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        lists = (loot.fallen(viewer), settings_rows(viewer))
        return (
            Panel("treasure/panels/loot_pile.html", loot.loot_pile(viewer)),
            Panel("treasure/panels/on_show.html", loot.on_show(viewer)),
            Panel("treasure/panels/stash.html", loot.stash(viewer)),
            Panel("treasure/panels/shop.html", shop_view(viewer)),
            Panel("treasure/panels/customs.html", tuple(filter(None, lists))),
            composer_panel(viewer),
        )


@dataclass(frozen=True)
class GoldLedgerPage(LivePage):
    name = "gold_ledger"

    purse: str = ""
    # The pagination cursor: the id of the last entry already shown.
    past: str = ""

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("treasure/panels/gold_ledger.html", gold_ledger(viewer, self.purse, self.past))


class HoldersPage(LivePage):
    name = "holders"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("treasure/panels/holders.html", histories(viewer))


def loot_banner(viewer: Viewer, page: LivePage) -> Panel:
    return Panel("treasure/panels/loot.html", Aside(lambda: loot.announcement(viewer)))
