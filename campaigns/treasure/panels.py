"""The live pages of treasure, and the banner that announces loot."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.cards.selectors.holders import histories
from campaigns.engine.viewer import Sight
from campaigns.live.panels import Aside, LivePage, Panel, composer_panel
from campaigns.treasure.selectors import loot
from campaigns.treasure.selectors.gold_ledger import gold_ledger
from campaigns.treasure.selectors.settings import customs
from campaigns.treasure.selectors.shop import shop


class TreasurePage(LivePage):
    name = "treasure"

    def panels(self, sight: Sight) -> Iterable[Panel]:
        lists = (loot.fallen(sight), customs(sight))
        return (
            Panel("treasure/panels/loot_pile.html", loot.loot_pile(sight)),
            Panel("treasure/panels/on_show.html", loot.on_show(sight)),
            Panel("treasure/panels/stash.html", loot.stash(sight)),
            Panel("treasure/panels/shop.html", shop(sight)),
            Panel("treasure/panels/customs.html", tuple(filter(None, lists))),
            composer_panel(sight),
        )


@dataclass(frozen=True)
class GoldLedgerPage(LivePage):
    name = "gold_ledger"

    purse: str = ""
    # The entry to go on from.
    past: str = ""

    def panels(self, sight: Sight) -> Iterable[Panel]:
        yield Panel("treasure/panels/gold_ledger.html", gold_ledger(sight, self.purse, self.past))


class HoldersPage(LivePage):
    name = "holders"

    def panels(self, sight: Sight) -> Iterable[Panel]:
        yield Panel("treasure/panels/holders.html", histories(sight))


def loot_banner(sight: Sight, page: LivePage) -> Panel:
    return Panel("treasure/panels/loot.html", Aside(lambda: loot.announcement(sight)))
