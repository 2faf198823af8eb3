"""Cards changing hands, and coming into a deck."""

from campaigns.gate.command import Act
from sheets.models import Card, Character, Picture


def move_card(
    act: Act, card: Card, *, holder: Character | None, place: str = Card.Place.DECK
) -> None:
    """The only way a card changes hands. It keeps its charges, and must be attuned to again.

    `place` counts only without a holder.
    """
    act.ledger.set(
        card,
        holder_id=holder.id if holder else None,
        place=str(Card.Place.DECK if holder else place),
        attuned_to_id=None,
        wielded_by_id=None,
    )


def copy_card(act: Act, card: Card) -> Card:
    """A copy in this campaign's deck of a card from any: fully charged, and known to nobody."""
    deck, picture = act.state.campaign.deck_id, card.picture
    if picture and picture.deck_id != deck:
        picture = act.ledger.add(
            Picture(deck_id=deck, webp=picture.webp, width=picture.width, height=picture.height)
        )
    written = ("kind", "name", "text", "secret", "gold", "weight", "design")
    columns = {name: getattr(card, name) for name in written}
    return act.ledger.add(Card(deck_id=deck, picture=picture, **columns))
