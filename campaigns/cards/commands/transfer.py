"""Handing a card over: giving it and taking it back. Every change of hands is a `move_card`."""

from django.db.models import Q

from campaigns.cards.hooks import RESERVATIONS
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.pictures import in_this_deck
from rules.moves import Args, Id, Who
from rules.refusal import NotFound, Refusal
from sheets.models import Card, Character


class OnCard(Args):
    card: Id


class Gift(OnCard):
    character: Id


@command(Who.ANYONE, topic="cards")
def give_card(ctx: CommandContext, args: Gift) -> CommandResult:
    """Hand a card to a character. A player can pass on one that they hold."""
    card = own_card(ctx, args.card)
    taker = ctx.seat(args.character).character
    holder = ctx.state.holder_of(card)
    if holder and holder.character == taker:
        raise Refusal(f"{taker.name} already holds {card.name}.")
    move_card(ctx, card, holder=taker)
    if holder and not holder.character.hidden:
        text = f"{holder.character.name} passes {card.name} to {taker.name}."
    else:
        text = f"{taker.name} receives the {card.kind} {card.name}."
    return logged(text, secret=taker.foe and ctx.member.referee, card=card.id)


@command(Who.REFEREE, topic="cards")
def take_card(ctx: CommandContext, args: OnCard) -> CommandResult:
    """Take a card back into the deck."""
    card = own_card(ctx, args.card)
    holder, place = ctx.state.holder_of(card), card.place
    if holder is None and place == Card.Place.DECK:
        raise Refusal(f"{card.name} is already in the deck.")
    move_card(ctx, card, holder=None)
    if holder is None:
        return logged(f"{card.name} is no longer in the {place}.", card=card.id)
    text = f"{holder.character.name} no longer has {card.name}."
    return logged(text, secret=holder.character.foe, card=card.id)


def own_card(ctx: CommandContext, key: str) -> Card:
    """Any card for a referee. To a player, one that their character does not hold is missing."""
    card = ctx.state.cards.get(key)
    if card is None or not ctx.table.viewer.runs(card.holder_id or ""):
        raise NotFound("There is no such card in your hands.")
    return card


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
    deck, picture = ctx.state.campaign.deck_id, card.picture and in_this_deck(ctx, card.picture)
    written = ("kind", "name", "text", "secret", "gold", "weight", "design")
    columns = {name: getattr(card, name) for name in written}
    return ctx.ledger.add(Card(deck_id=deck, picture=picture, **columns))
