"""Reading a few cards out of a deck that may hold thousands, without reading the rest."""

from django.db.models import Q, QuerySet

from campaigns.cards.hooks import RESERVATIONS
from campaigns.cards.places import lies_in
from campaigns.engine.deck import cards_of
from campaigns.engine.state import State
from sheets.models import Card


def undealt(state: State) -> QuerySet[Card]:
    """Newest first, those in the deck that are free to deal: reserved ones are not."""
    return _in_the_deck(state).exclude(id__in=_reserved_ids(state)).order_by("-created_at", "-id")


def reserved_cards(state: State) -> QuerySet[Card]:
    """Such as a closed shop's stock. Not for a command to change."""
    return _in_the_deck(state).filter(id__in=_reserved_ids(state))


def reservation_tags(state: State, card: Card) -> list[str]:
    in_deck = lies_in(state, card) == Card.Place.DECK
    return [one.tag for one in RESERVATIONS if in_deck and card.id in one.card_ids(state)]


def _reserved_ids(state: State) -> list[str]:
    return [key for one in RESERVATIONS for key in one.card_ids(state)]


def _in_the_deck(state: State) -> QuerySet[Card]:
    """This includes any whose holder has left the table."""
    unheld = Q(holder=None) | ~Q(holder__in=list(state.seats))
    return cards_of(state.campaign.deck_id).filter(unheld, place=Card.Place.DECK)
