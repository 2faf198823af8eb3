"""The live pages of treasure, its sections, and the banner that announces loot."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

from campaigns.cards.selectors.holders import histories
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import TREASURE, Destination, Location
from campaigns.live.menu import has_table
from campaigns.live.panels import LivePage, Panel, Section
from campaigns.treasure.selectors import loot
from campaigns.treasure.selectors.gold_ledger import gold_ledger
from campaigns.treasure.selectors.settings import settings_rows
from campaigns.treasure.selectors.shop import shop_view, shoppers
from rules.widgets import Rows

_PILES = (inputs.cards, inputs.statuses, loot.ritual_readiness, inputs.the_dead)
_SHOP = Panel("treasure/panels/shop.html", shop_view, (), (shoppers, loot.ritual_readiness))


def _section(
    location: Location,
    order: int,
    name: str,
    select: Callable[[Viewer], Hashable],
    title: str = "",
) -> Section:
    panel = Panel(f"treasure/panels/{name}.html", select, (), _PILES)
    return Section(location, order, lambda page: panel, title, name, shown=has_table)


def _settings(viewer: Viewer) -> tuple[Rows, ...]:
    return tuple(filter(None, [settings_rows(viewer)]))


SECTIONS = (
    _section(TREASURE, 20, "treasure", loot.adding_controls, "Treasure"),
    _section(TREASURE, 21, "loot_pile", loot.loot_pile),
    _section(TREASURE, 22, "bodies", loot.to_search),
    _section(TREASURE, 23, "on_show", loot.on_show),
    _section(TREASURE, 24, "stash", loot.stash),
    Section(Location(None, Destination.PACK), 30, lambda page: _SHOP),
    _section(Location(Destination.SETTINGS, Destination.PACK), 40, "customs", _settings),
)


class ShopPage(LivePage):
    name = "shop"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield _SHOP


@dataclass(frozen=True)
class GoldLedgerPage(LivePage):
    name = "gold_ledger"

    purse: str = ""
    # The pagination cursor: the id of the last entry already shown.
    past: str = ""

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("treasure/panels/gold_ledger.html", gold_ledger, (self.purse, self.past))


class HoldersPage(LivePage):
    name = "holders"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("treasure/panels/holders.html", histories, (), (inputs.cards,))


def loot_banner(viewer: Viewer, page: LivePage) -> Panel:
    return Panel("treasure/panels/loot.html", loot.announcement, (), _PILES)
