"""The referee's deck: writing, editing, copying and discarding cards."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, Field, JsonValue

from campaigns.cards.commands.transfer import OnCard, copy_card, move_card, own_card
from campaigns.cards.designs import editable_fields, starter_card, stored_design
from campaigns.cards.selectors.rituals import knowers, names_of
from campaigns.engine.command import (
    CommandContext,
    CommandResult,
    command,
    logged,
    two_step_command,
)
from campaigns.engine.pictures import convert_picture
from campaigns.engine.viewer import Viewer
from campaigns.models import Audience
from rules.cards.design import Gold
from rules.cards.lore import Lore
from rules.cards.starter import starter_pack
from rules.log import LogLine
from rules.moves import Args, Id, Name, Prose, Who
from rules.refusal import Refusal, refuse_if_stale, version_of
from rules.words import counted
from sheets.designs import lore_columns
from sheets.models import Card, Picture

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


@command(Who.REFEREE, topic="cards")
def create_card(ctx: CommandContext, args: Face) -> CommandResult:
    """Write an item, a ritual or a handout into the deck, where no player sees it."""
    design = stored_design(ctx.state, args.design) if args.design else {}
    face = args.model_dump(exclude={"design"})
    card = ctx.ledger.add(Card(deck_id=ctx.state.campaign.deck_id, design=design, **face))
    return logged(f"The {card.kind} {card.name} goes into the deck.", secret=True, card=card.id)


@command(Who.REFEREE, topic="cards")
def edit_card(ctx: CommandContext, args: Rewrite) -> CommandResult:
    """Change a card. What is left out stays as it is, in its design too."""
    card = own_card(ctx, args.card)
    # An edit may have begun from the whole card, or from its face alone.
    if args.version != version_of(*editable_fields(ctx.state, card)):
        refuse_if_stale(args.version, card.kind, card.name, card.text, card.secret)
    changes = args.model_dump(exclude={"card", "version", "design"}, exclude_none=True)
    if args.design is not None:
        changes["design"] = stored_design(ctx.state, args.design, ctx.state.design_of(card))
    if args.kind not in (None, card.kind):
        if knowing := knowers(ctx.state, card):
            lost = f"{names_of(knowing)} would forget {card.name} if it were no longer a ritual."
            raise Refusal(f"{lost} Make a copy, and change that.", field="kind")
        changes |= {**lore_columns(Lore()), "attuned_to_id": None, "wielded_by_id": None}
    ctx.ledger.set(card, **changes)
    return logged(f"The card {card.name} is rewritten.", secret=True, card=card.id)


@command(Who.REFEREE, topic="cards")
def duplicate_card(ctx: CommandContext, args: OnCard) -> CommandResult:
    """Put a fresh copy of a card into the deck."""
    card = copy_card(ctx, own_card(ctx, args.card))
    return logged(f"A copy of {card.name} goes into the deck.", secret=True, card=card.id)


@command(Who.REFEREE, topic="cards")
def add_starter_cards(ctx: CommandContext, args: FromThePack) -> CommandResult:
    """Put cards of the starter pack into the deck, by their keys."""
    if unknown := [key for key in args.cards if key not in starter_pack()]:
        raise Refusal(f"The starter pack has no card “{unknown[0]}”.", field="cards")
    cards = [ctx.ledger.add(starter_card(ctx.state, key)) for key in args.cards]
    what = cards[0].name if len(cards) == 1 else counted(len(cards), "card")
    text = f"From the starter pack into the deck: {what}."
    return logged(text, secret=True, cards=[card.id for card in cards])


def _convert_upload(viewer: Viewer, args: Illustration) -> Picture | None:
    return None if args.picture is None else convert_picture(viewer, args.picture)


@two_step_command(Who.REFEREE, _convert_upload, topic="cards")
def set_card_picture(
    ctx: CommandContext, args: Illustration, picture: Picture | None
) -> CommandResult:
    """Give a card a picture: a file in base 64. With none, take it off."""
    card = own_card(ctx, args.card)
    if picture is None:
        if card.picture_id is None:
            raise Refusal(f"{card.name} has no picture.", field="picture")
        ctx.ledger.set(card, picture_id=None)
        return logged(f"The card {card.name} loses its picture.", secret=True, card=card.id)
    ctx.ledger.add(picture)
    ctx.ledger.set(card, picture_id=picture.id)
    return logged(f"The card {card.name} has a new picture.", secret=True, card=card.id)


class Discarding(OnCard):
    # Erase a ritual from the minds of those who know it, too.
    forget: bool = False


@command(Who.REFEREE, topic="cards")
def discard_card(ctx: CommandContext, args: Discarding) -> CommandResult:
    """Take a card out of the campaign. Undo brings it back.

    A ritual that anyone has learned or has a clue to goes back to the deck and stays known,
    unless they are to `forget` it.
    """
    card = own_card(ctx, args.card)
    knowing, unseen = knowers(ctx.state, card), not ctx.state.in_the_open(card)
    line = LogLine(f"The card {card.name} is discarded.", secret=unseen)
    if knowing and not args.forget:
        return CommandResult((line, _keep_known(ctx, card, names_of(knowing))), {"card": card.id})
    ctx.ledger.remove(card)
    if not knowing:
        return CommandResult((line,), {"card": card.id})
    # Who knew it may be private, and a mere clue never told its name.
    readers = {seat.member_id for seat in knowing if not seat.character.foe}
    lines = (
        line,
        LogLine("A ritual fades from the memory of all who knew of it.", secret=not readers),
        LogLine(f"It is lost to {names_of(knowing)}.", secret=True),
    )
    if unseen and len(readers) == 1 and not any(seat.lent_to_id for seat in knowing):
        return CommandResult(lines, {"card": card.id}, Audience.PRIVATE, readers.pop())
    return CommandResult(lines, {"card": card.id})


def _keep_known(ctx: CommandContext, card: Card, names: str) -> LogLine:
    if not (ctx.state.holder_of(card) or ctx.state.in_the_open(card)):
        lost = f"{card.name} is in the deck, and {names} would forget it."
        raise Refusal(f"{lost} Erase the ritual if they should.", field="forget")
    move_card(ctx, card, holder=None)
    ctx.ledger.set(card, shown=False)
    return LogLine(f"The ritual stays in the deck, for {names} to remember.", secret=True)
