"""Cards in the open: shown, dropped, claimed, stashed, or taken from the dead."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from campaigns.cards.commands.transfer import OnCard, move_card, own_card
from campaigns.cards.selectors.places import PLACE_NAMES, cards_in, lies_in
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.packs import pack_of
from campaigns.engine.purses import purse_of
from campaigns.gear.commands import in_words
from campaigns.treasure.commands.lookup import card_lying_in, in_the_party, refuse_unless_in_party
from campaigns.treasure.piles import PILES, Body, bodies, pile_pack, pile_purse
from campaigns.treasure.settings import save_shop, settings_of, shop_stock
from rules.gear.rows import Gear
from rules.log import LogLine
from rules.moves import Args, Id, OnCharacter, Who
from rules.refusal import Forbidden, Refusal
from rules.words import counted, listed
from sheets.models import Card

Place = Literal["loot", "stash", "shop"]
_MAX_NAMED = 12


class Showing(OnCard):
    shown: bool = True


@command(Who.ANYONE, topic="cards")
def show_card(ctx: CommandContext, args: Showing) -> CommandResult:
    """Show the whole table the face of a card that you hold, until `shown` is false."""
    card = own_card(ctx, args.card)
    if card.shown == args.shown:
        raise Refusal(f"{card.name} is {'already' if card.shown else 'not'} on show.")
    ctx.ledger.set(card, shown=args.shown)
    if not args.shown:
        return logged(f"{card.name} is put away.", card=card.id)
    who = "The referee" if ctx.member.referee else _holder_name(ctx, card)
    return logged(f"{who} shows the table the {card.kind} {card.name}.", card=card.id)


class Putting(OnCard):
    place: Place


@command(Who.ANYONE, topic="cards")
def put_card(ctx: CommandContext, args: Putting) -> CommandResult:
    """Put a card that you hold in the `loot` or the `stash`. A referee may stock the `shop`."""
    card = own_card(ctx, args.card)
    if args.place == "shop" and not ctx.member.referee:
        raise Forbidden("Only the referee stocks the shop. You can sell to it while it is open.")
    return CommandResult(_put(ctx, [card], args.place), {"card": card.id})


class PuttingMany(Args):
    cards: Annotated[tuple[Id, ...], Field(max_length=500)]
    place: Place


@command(Who.REFEREE, topic="cards")
def put_cards(ctx: CommandContext, args: PuttingMany) -> CommandResult:
    """Put several cards in the `loot`, the `stash` or the `shop` at once."""
    if not args.cards:
        raise Refusal("Tick at least one card.", field="cards")
    cards = [own_card(ctx, key) for key in dict.fromkeys(args.cards)]
    return CommandResult(_put(ctx, cards, args.place))


def _put(ctx: CommandContext, cards: list[Card], place: str) -> tuple[LogLine, ...]:
    where = PLACE_NAMES[place]
    there = shop_stock(ctx.state) if place == Card.Place.SHOP else cards_in(ctx.state, place)
    if already := [card for card in cards if card in there]:
        raise Refusal(f"{already[0].name} is already in {where}.")
    if place == Card.Place.SHOP and not settings_of(ctx.state).shop.open:
        return _set_aside(ctx, cards)
    lines = [
        LogLine(f"{who} puts {c.name} in {where}.") for c in cards if (who := _holder_name(ctx, c))
    ]
    if unheld := [card for card in cards if not _holder_name(ctx, card)]:
        lines.append(LogLine(f"{_in_words(unheld)} {'go' if unheld[1:] else 'goes'} into {where}."))
    for card in cards:
        move_card(ctx, card, holder=None, place=place)
    return tuple(lines)


def _set_aside(ctx: CommandContext, cards: list[Card]) -> tuple[LogLine, ...]:
    """Players are told only of what they see go."""
    lines = []
    for card in cards:
        if owner := _holder_name(ctx, card):
            lines.append(LogLine(f"{owner} no longer has {card.name}."))
        elif (was := lies_in(ctx.state, card)) in PILES:
            lines.append(LogLine(f"{card.name} is gone from {PLACE_NAMES[was]}."))
    shop = settings_of(ctx.state).shop.with_only([*shop_stock(ctx.state), *cards])
    save_shop(ctx.ledger, ctx.state, shop)
    for card in cards:
        move_card(ctx, card, holder=None)
    return (*lines, LogLine(f"Set aside for the shop: {_in_words(cards)}.", secret=True))


class Claim(OnCharacter):
    card: Id


@command(Who.OWNER, topic="cards")
def claim_card(ctx: CommandContext, args: Claim) -> CommandResult:
    """Take a card from the loot pile or the stash."""
    taker = in_the_party(ctx, args.character)
    card = card_lying_in(ctx, args.card, PILES, gone="That card is not there to take.")
    text = f"{taker.name} takes {card.name} from {PLACE_NAMES[card.place]}."
    move_card(ctx, card, holder=taker)
    return logged(text, card=card.id)


@command(Who.ANYONE, topic="cards")
def stash_loot(ctx: CommandContext, args: Args) -> CommandResult:
    """Sweep all that is left in the loot pile into the party stash."""
    refuse_unless_in_party(ctx)
    things, gold = _empty_the_pile(ctx, Card.Place.STASH)
    pile_purse(ctx.state, "stash").change(ctx.ledger, gold)
    return logged(f"The party stashes the loot: {things}.")


@command(Who.REFEREE, topic="cards")
def leave_loot(ctx: CommandContext, args: Args) -> CommandResult:
    """Empty the loot pile. Its cards go back to the deck, and the rest is gone."""
    things, _ = _empty_the_pile(ctx, Card.Place.DECK)
    return logged(f"The party leaves behind {things}.")


def _empty_the_pile(ctx: CommandContext, place: str) -> tuple[str, int]:
    cards, pile = cards_in(ctx.state, Card.Place.LOOT), pile_purse(ctx.state, "loot")
    gold, pack = pile.gold, pile_pack(ctx.state, "loot")
    gear = pack.gear.rows
    if not (cards or gold or gear):
        raise Refusal("The loot pile is empty.")
    for card in cards:
        move_card(ctx, card, holder=None, place=place)
    pile.change(ctx.ledger, -gold)
    pack.empty_into(ctx.ledger, pile_pack(ctx.state, place) if place in PILES else None)
    return _in_words(cards, gold, gear), gold


class OnBodies(Args):
    body: Id | None = None


class Looting(OnBodies):
    gear: bool = False


@command(Who.ANYONE, topic="cards")
def loot_dead(ctx: CommandContext, args: Looting) -> CommandResult:
    """Put a dead character's cards and gold in the loot pile. A referee may loot foes too.

    With no `body`, it is every fallen foe. With `gear`, a character's gear goes too.
    """
    refuse_unless_in_party(ctx)
    lines = []
    for body in _bodies(ctx, args.body):
        dead = body.character
        gear = body.gear if args.gear else ()
        things = _in_words(body.cards, dead.gold, gear)
        if gear:
            pack_of(dead).empty_into(ctx.ledger, pile_pack(ctx.state, "loot"))
        for card in body.cards:
            move_card(ctx, card, holder=None, place=Card.Place.LOOT)
        purse_of(dead).pay(ctx.ledger, pile_purse(ctx.state, "loot"), dead.gold)
        source = "" if dead.hidden else f" from {dead.name}’s body"
        lines.append(LogLine(f"Into the loot pile{source}: {things}."))
    return CommandResult(tuple(lines))


@command(Who.REFEREE)
def leave_dead(ctx: CommandContext, args: OnBodies) -> CommandResult:
    """Leave a fallen foe unsearched, or with no `body` all of them. Cards go back to the deck."""
    lines = []
    for body in _bodies(ctx, args.body):
        dead = body.character
        if not dead.foe:
            raise Refusal(f"{dead.name}’s things stay on their sheet until they are looted.")
        things = _in_words(body.cards, dead.gold)
        for card in body.cards:
            move_card(ctx, card, holder=None)
        purse_of(dead).change(ctx.ledger, -dead.gold)
        lines.append(LogLine(f"Left unfound on {dead.name}: {things}.", secret=True))
    return CommandResult(tuple(lines))


def _bodies(ctx: CommandContext, key: str | None) -> list[Body]:
    found = [
        body
        for body in bodies(ctx.state, foes=ctx.member.referee)
        if body.character.id == key or (key is None and body.character.foe)
    ]
    if not found:
        raise Refusal("There is nothing there to loot.", field="body")
    return found


def _holder_name(ctx: CommandContext, card: Card) -> str:
    """The name of its holder, unless that is the referee's secret."""
    seat = ctx.state.holder_of(card)
    return seat.character.name if seat and not seat.character.foe else ""


def _in_words(cards: Sequence[Card], gold: int = 0, gear: Sequence[Gear] = ()) -> str:
    names = [c.name for c in cards] if len(cards) <= _MAX_NAMED else [counted(len(cards), "card")]
    names += [row.whole for row in gear] if len(gear) <= _MAX_NAMED else [in_words(gear)]
    return listed([*names, *([f"{gold:,} gold"] if gold else [])])
