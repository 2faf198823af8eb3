"""The live pages of treasure, and the banner that announces loot."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.cards.selectors.holders import histories
from campaigns.cards.selectors.inputs import ANY_CARD
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.live.panels import COMPOSER, LivePage, Panel
from campaigns.treasure.selectors import loot
from campaigns.treasure.selectors.gold_ledger import gold_ledger
from campaigns.treasure.selectors.settings import settings_rows
from campaigns.treasure.selectors.shop import shop_view
from rules.widgets import Rows

_PILES = (inputs.cards, inputs.statuses, loot.ritual_readiness)


class TreasurePage(LivePage):
    name = "treasure"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        return (
            Panel("treasure/panels/loot_pile.html", loot.loot_pile, (), _PILES),
            Panel("treasure/panels/on_show.html", loot.on_show, (), _PILES),
            Panel("treasure/panels/stash.html", loot.stash, (), _PILES),
            Panel("treasure/panels/shop.html", shop_view, (), ANY_CARD),
            Panel("treasure/panels/customs.html", _lists, (), (*_PILES, inputs.the_dead)),
            COMPOSER,
        )


def _lists(viewer: Viewer) -> tuple[Rows, ...]:
    return tuple(filter(None, (loot.fallen(viewer), settings_rows(viewer))))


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
    return Panel("treasure/panels/loot.html", loot.announcement, (), (*_PILES, inputs.the_dead))
