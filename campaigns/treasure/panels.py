"""The live pages of treasure, and the banner that announces loot."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.live.panels import Aside, LivePage, Panel, composer_panel
from campaigns.projection import treasure
from campaigns.projection.customs import customs
from campaigns.projection.gold_ledger import gold_ledger
from campaigns.projection.holders import histories
from campaigns.projection.shop import shop
from campaigns.projection.sight import Sight


class TreasurePage(LivePage):
    name = "treasure"

    def panels(self, sight: Sight) -> Iterable[Panel]:
        lists = (treasure.fallen(sight), customs(sight))
        return (
            Panel("panels/loot_pile.html", treasure.loot_pile(sight)),
            Panel("panels/on_show.html", treasure.on_show(sight)),
            Panel("panels/stash.html", treasure.stash(sight)),
            Panel("panels/shop.html", shop(sight)),
            Panel("panels/customs.html", tuple(filter(None, lists))),
            composer_panel(sight),
        )


@dataclass(frozen=True)
class GoldLedgerPage(LivePage):
    name = "gold_ledger"

    purse: str = ""
    # The entry to go on from.
    past: str = ""

    def panels(self, sight: Sight) -> Iterable[Panel]:
        yield Panel("panels/gold_ledger.html", gold_ledger(sight, self.purse, self.past))


class HoldersPage(LivePage):
    name = "holders"

    def panels(self, sight: Sight) -> Iterable[Panel]:
        yield Panel("panels/holders.html", histories(sight))


def loot_banner(sight: Sight, page: LivePage) -> Panel:
    return Panel("panels/loot.html", Aside(lambda: treasure.announcement(sight)))
