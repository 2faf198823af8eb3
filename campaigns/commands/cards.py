"""Writing cards and handing them out."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, Field, JsonValue

from campaigns.cards.designing import starter_card, stored_design, writing_on
from campaigns.cards.finding import OnCard, own_card
from campaigns.cards.moving import copy_card, move_card
from campaigns.gate.command import Act, Done, command, said
from rules.cards.design import Gold
from rules.cards.lore import Lore
from rules.cards.starter import starter_pack
from rules.moves import Args, Id, Name, Prose, Who
from rules.refusal import Refusal, refuse_if_stale, version_of
from rules.words import counted
from sheets.designs import lore_columns
from sheets.models import Card
from sheets.pictures import picture_from

Kind = Literal["item", "ritual", "handout"]
Pounds = Annotated[float, Field(ge=0, le=100_000, allow_inf_nan=False)]


class Face(Args):
    kind: Kind
    name: Name
    text: Prose = ""
    secret: Prose = ""
    gold: Gold = 0
    weight: Pounds = 0
    design: dict[str, JsonValue] | None = None


class Rewrite(OnCard):
    kind: Kind | None = None
    name: Name | None = None
    text: Prose | None = None
    secret: Prose | None = None
    gold: Gold | None = None
    weight: Pounds | None = None
    design: dict[str, JsonValue] | None = None
    version: Id | None = None


class FromThePack(Args):
    cards: Annotated[tuple[Id, ...], Field(min_length=1, max_length=100)]


class Illustration(OnCard):
    picture: Base64Bytes | None = None


class Gift(OnCard):
    character: Id


@command(Who.REFEREE)
def create_card(act: Act, args: Face) -> Done:
    """Write an item, a ritual or a handout into the deck, where no player sees it."""
    design = stored_design(act.state, args.design) if args.design else {}
    face = args.model_dump(exclude={"design"})
    card = act.ledger.add(Card(deck_id=act.state.campaign.deck_id, design=design, **face))
    return said(f"The {card.kind} {card.name} goes into the deck.", secret=True, card=card.id)


@command(Who.REFEREE)
def edit_card(act: Act, args: Rewrite) -> Done:
    """Change a card. What is left out stays as it is, in its design too."""
    card = own_card(act, args.card)
    # An edit may have begun from the whole card, or from its face alone.
    if args.version != version_of(*writing_on(act.state, card)):
        refuse_if_stale(args.version, card.kind, card.name, card.text, card.secret)
    changes = args.model_dump(exclude={"card", "version", "design"}, exclude_none=True)
    if args.design is not None:
        changes["design"] = stored_design(act.state, args.design, act.state.design_of(card))
    if args.kind not in (None, card.kind):
        changes |= {**lore_columns(Lore()), "attuned_to_id": None, "wielded_by_id": None}
    act.ledger.set(card, **changes)
    return said(f"The card {card.name} is rewritten.", secret=True, card=card.id)


@command(Who.REFEREE)
def duplicate_card(act: Act, args: OnCard) -> Done:
    """Put a fresh copy of a card into the deck."""
    card = copy_card(act, own_card(act, args.card))
    return said(f"A copy of {card.name} goes into the deck.", secret=True, card=card.id)


@command(Who.REFEREE)
def add_starter_cards(act: Act, args: FromThePack) -> Done:
    """Put cards of the starter pack into the deck, by their keys."""
    if unknown := [key for key in args.cards if key not in starter_pack()]:
        raise Refusal(f"The starter pack has no card “{unknown[0]}”.", field="cards")
    cards = [act.ledger.add(starter_card(act.state, key)) for key in args.cards]
    what = cards[0].name if len(cards) == 1 else counted(len(cards), "card")
    text = f"From the starter pack into the deck: {what}."
    return said(text, secret=True, cards=[card.id for card in cards])


@command(Who.REFEREE)
def set_card_picture(act: Act, args: Illustration) -> Done:
    """Give a card a picture: a PNG, JPEG, GIF or WebP file in base 64. With none, take it off."""
    card = own_card(act, args.card)
    if args.picture is None:
        if card.picture_id is None:
            raise Refusal(f"{card.name} has no picture.", field="picture")
        act.ledger.set(card, picture_id=None)
        return said(f"The card {card.name} loses its picture.", secret=True, card=card.id)
    picture = act.ledger.add(picture_from(args.picture, card.deck_id))
    act.ledger.set(card, picture_id=picture.id)
    return said(f"The card {card.name} has a new picture.", secret=True, card=card.id)


@command(Who.ANYONE)
def give_card(act: Act, args: Gift) -> Done:
    """Hand a card to a character. A player can pass on one that they hold."""
    card = own_card(act, args.card)
    taker = act.seat(args.character).character
    holder = act.state.holder_of(card)
    if holder and holder.character == taker:
        raise Refusal(f"{taker.name} already holds {card.name}.")
    move_card(act, card, holder=taker)
    if holder and not holder.character.hidden:
        text = f"{holder.character.name} passes {card.name} to {taker.name}."
    else:
        text = f"{taker.name} receives the {card.kind} {card.name}."
    return said(text, secret=taker.foe and act.member.referee, card=card.id)


@command(Who.REFEREE)
def take_card(act: Act, args: OnCard) -> Done:
    """Take a card back into the deck."""
    card = own_card(act, args.card)
    holder, place = act.state.holder_of(card), card.place
    if holder is None and place == Card.Place.DECK:
        raise Refusal(f"{card.name} is already in the deck.")
    move_card(act, card, holder=None)
    if holder is None:
        return said(f"{card.name} is no longer in the {place}.", card=card.id)
    text = f"{holder.character.name} no longer has {card.name}."
    return said(text, secret=holder.character.foe, card=card.id)


@command(Who.REFEREE)
def discard_card(act: Act, args: OnCard) -> Done:
    """Take a card out of the campaign. Undo brings it back."""
    card = own_card(act, args.card)
    unseen = not act.state.in_the_open(card)
    act.ledger.remove(card)
    return said(f"The card {card.name} is discarded.", secret=unseen, card=card.id)
