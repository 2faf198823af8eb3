"""Reading a few cards out of a deck that may hold thousands, without reading the rest."""

from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from campaigns.cards.deck_cards import cards_of
from campaigns.treasure.customs import customs_of
from sheets.models import Card

if TYPE_CHECKING:
    from campaigns.state import State


def undealt(state: "State") -> QuerySet[Card]:
    """Newest first, those in the deck that are free to deal: a closed shop's stock is not."""
    return _in_the_deck(state).exclude(id__in=_set_aside(state)).order_by("-created_at", "-id")


def closed_stock(state: "State") -> QuerySet[Card]:
    """What waits in the deck for the shop to open. Not for a command to change."""
    return _in_the_deck(state).filter(id__in=_set_aside(state))


def _set_aside(state: "State") -> list[str]:
    shop = customs_of(state).shop
    return [] if shop.open else list(shop.wares)


def _in_the_deck(state: "State") -> QuerySet[Card]:
    """This includes any whose holder has left the table."""
    unheld = Q(holder=None) | ~Q(holder__in=list(state.seats))
    return cards_of(state.campaign.deck_id).filter(unheld, place=Card.Place.DECK)
