"""Cards changing hands, and coming into a deck."""

from django.db.models import Q

from campaigns.cards.hooks import RESERVATIONS
from campaigns.engine.command import CommandContext
from sheets.models import Card, Character, Picture


def move_card(
    ctx: CommandContext, card: Card, *, holder: Character | None, place: str = Card.Place.DECK
) -> None:
    """The only way a card changes hands. It keeps its charges, and must be attuned to again.

    `place` counts only without a holder.
    """
    if holder or place != Card.Place.DECK:
        for reservation in RESERVATIONS:
            reservation.release(ctx, card)
    ctx.ledger.set(
        card,
        holder_id=holder.id if holder else None,
        place=str(Card.Place.DECK if holder else place),
        attuned_to_id=None,
        wielded_by_id=None,
    )


def stop_showing_departed_cards(ctx: CommandContext) -> None:
    """A card comes off show when it goes to the deck or a foe, by whatever command or undo."""
    changes = ctx.ledger.changes
    moved = {change.row for change in changes if change.field in ("holder_id", "place")}
    moved -= {change.row for change in changes if change.field == "shown"}
    removals = {change.row for change in changes if change.field == "removed" and change.images[1]}
    gone = removals.intersection(ctx.ledger.rows(Character))
    if not (moved or gone):
        return
    away = Q(holder=None, place=Card.Place.DECK) | Q(holder__foe=True) | Q(holder__removed=True)
    for card in Card.objects.filter(away, deck=ctx.state.campaign.deck_id, shown=True):
        if card.id in moved or card.holder_id in gone:
            ctx.ledger.set(card, shown=False)


def copy_card(ctx: CommandContext, card: Card) -> Card:
    """A copy in this campaign's deck of a card from any: fully charged, and known to nobody."""
    deck, picture = ctx.state.campaign.deck_id, card.picture
    if picture and picture.deck_id != deck:
        picture = ctx.ledger.add(
            Picture(deck_id=deck, webp=picture.webp, width=picture.width, height=picture.height)
        )
    written = ("kind", "name", "text", "secret", "gold", "weight", "design")
    columns = {name: getattr(card, name) for name in written}
    return ctx.ledger.add(Card(deck_id=deck, picture=picture, **columns))
