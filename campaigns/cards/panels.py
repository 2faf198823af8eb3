"""The live pages of cards."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.cards.selectors.cards import deck, known_elsewhere
from campaigns.cards.selectors.details import card_details, starter_sections
from campaigns.cards.selectors.inputs import ANY_CARD
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import Destination, Location
from campaigns.live.panels import LivePage, Panel, Section


@dataclass(frozen=True)
class DeckPage(LivePage):
    name = "cards"

    query: str = ""
    page_number: int = 0
    faces: bool = False

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        viewer.hide_from_players()
        args = (self.query, max(0, self.page_number), self.faces)
        yield Panel("cards/panels/deck.html", deck, args, ANY_CARD)


_KNOWN = Panel("cards/panels/known.html", known_elsewhere, (), (inputs.cards,))
KNOWN_CARDS = Section(Location(None, Destination.PACK), 10, lambda page: _KNOWN)


@dataclass(frozen=True)
class CardPage(LivePage):
    name = "card"

    card: str
    # Whose view of it a referee previews.
    view_as: str = ""

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("cards/panels/card.html", card_details, (self.card, self.view_as))


class StarterPackPage(LivePage):
    name = "starter_cards"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        select = starter_sections if viewer.referee else _nothing
        yield Panel("cards/panels/starter_cards.html", select, (), (inputs.cards,), "role")


def _nothing(viewer: Viewer) -> tuple[()]:
    return ()
