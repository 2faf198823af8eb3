"""A shop: the referee stocks and opens it, and the party buys and sells."""

from dataclasses import asdict, replace
from typing import Annotated

from pydantic import Field

from campaigns.cards.commands.transfer import OnCard, copy_card, move_card, own_card
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.purses import MAX_GOLD, purse_of
from campaigns.treasure.commands.lookup import card_lying_in, in_the_party
from campaigns.treasure.settings import Shop, Ware, save_shop, settings_of, shop_stock
from rules.cards.starter import general_store
from rules.moves import Args, Id, Name, OnCharacter, Who
from rules.refusal import NotFound, Refusal
from rules.words import counted
from sheets.models import Card, Character

Price = Annotated[int, Field(ge=0, le=MAX_GOLD)]


class Terms(Args):
    open: bool | None = None
    name: Name | None = None
    rate: Annotated[int, Field(ge=0, le=100)] | None = None


@command(Who.REFEREE)
def set_shop(ctx: CommandContext, args: Terms) -> CommandResult:
    """Open or close the shop, name it, or set the percent of a card's worth that it pays."""
    was = settings_of(ctx.state).shop
    shop = replace(was, **args.model_dump(exclude_none=True))
    if shop == was:
        return CommandResult(())
    cards = shop_stock(ctx.state)
    save_shop(ctx.ledger, ctx.state, shop.with_only(cards))
    for card in cards:
        move_card(ctx, card, holder=None, place=Card.Place.SHOP if shop.open else Card.Place.DECK)
    if was.open and not shop.open:
        return logged(f"{was.name} closes.")
    verb = "opens, with" if shop.open and not was.open else "has"
    buys = f"pays {shop.rate}% of what a thing is worth" if shop.rate else "buys nothing"
    text = f"{shop.name} {verb} {counted(len(cards), 'thing')} for sale, and {buys}."
    return logged(text, secret=not shop.open)


@command(Who.REFEREE)
def stock_general_store(ctx: CommandContext, args: Args) -> CommandResult:
    """Add everyday goods to the shop, with prices. They never run out."""
    shop, stock = settings_of(ctx.state).shop, shop_stock(ctx.state)
    have = {card.name for card in stock}
    place = Card.Place.SHOP if shop.open else Card.Place.DECK
    columns = {"deck_id": ctx.state.campaign.deck_id, "kind": "item", "place": place.value}
    cards = [
        ctx.ledger.add(Card(**columns, **asdict(ware)))
        for ware in general_store()
        if ware.name not in have
    ]
    if not cards:
        raise Refusal("The shop has all of the general store’s wares already.")
    wares = {**shop.with_only(stock).wares, **{card.id: Ware(endless=True) for card in cards}}
    name = "The general store" if shop.name == Shop().name else shop.name
    save_shop(ctx.ledger, ctx.state, replace(shop, name=name, wares=wares))
    return logged(f"{name} takes in {counted(len(cards), 'everyday ware')}.", secret=not shop.open)


class Pricing(OnCard):
    price: Price | None = None
    endless: bool = False


@command(Who.REFEREE, topic="cards")
def price_card(ctx: CommandContext, args: Pricing) -> CommandResult:
    """Set what a card in the shop costs; by default, its worth. An `endless` one sells copies."""
    card, was = _card_in_shop(ctx, args.card), settings_of(ctx.state).shop
    shop = replace(was, wares={**was.wares, card.id: Ware(args.price, args.endless)})
    if (shop.price_of(card), args.endless) == (was.price_of(card), was.ware(card).endless):
        return CommandResult(())
    save_shop(ctx.ledger, ctx.state, shop)
    supply = ", and does not run out" if args.endless else ""
    text = f"{card.name} costs {shop.price_of(card):,} gold{supply}."
    return logged(text, secret=not shop.open, card=card.id)


class Withdrawn(Args):
    card: Id | None = None


@command(Who.REFEREE)
def unstock_shop(ctx: CommandContext, args: Withdrawn) -> CommandResult:
    """Take a `card` out of the shop and back into the deck, or with none, all of them."""
    cards, shop = shop_stock(ctx.state), settings_of(ctx.state).shop
    gone = cards if args.card is None else [_card_in_shop(ctx, args.card)]
    if not gone:
        raise Refusal("The shelves are already bare.")
    for card in gone:
        move_card(ctx, card, holder=None)
    save_shop(ctx.ledger, ctx.state, shop.with_only(card for card in cards if card not in gone))
    verb = "clears its shelves" if args.card is None else f"no longer sells {gone[0].name}"
    return logged(f"{shop.name} {verb}.", secret=not shop.open)


class Purchase(OnCharacter):
    card: Id
    price: Price | None = None


@command(Who.OWNER, topic="cards")
def buy_card(ctx: CommandContext, args: Purchase) -> CommandResult:
    """Buy a card from the open shop. With a `price`, any other price is refused."""
    buyer, shop = in_the_party(ctx, args.character), open_shop(ctx)
    card = card_lying_in(ctx, args.card, (Card.Place.SHOP,), gone="That card is not for sale.")
    price = pay_for(ctx, buyer, shop, card, expected=args.price)
    if shop.ware(card).endless:
        card = copy_card(ctx, card)
    move_card(ctx, card, holder=buyer)
    text = f"{buyer.name} buys {card.name} for {price:,} gold and has {buyer.gold:,}."
    return logged(text, card=card.id, price=price)


def pay_for(
    ctx: CommandContext,
    buyer: Character,
    shop: Shop,
    card: Card,
    *,
    expected: int | None,
    count: int = 1,
) -> int:
    """What was paid in all."""
    if expected not in (None, price := shop.price_of(card)):
        raise Refusal(f"{card.name} now costs {price:,} gold.")
    if (total := price * count) > buyer.gold:
        what = card.name if count == 1 else f"{card.name} ×{count:,}"
        raise Refusal(f"{what} costs {total:,} gold, and {buyer.name} has {buyer.gold:,}.")
    purse_of(buyer).change(ctx.ledger, -total)
    return total


class Sale(OnCard):
    price: Price | None = None


@command(Who.ANYONE, topic="cards")
def sell_card(ctx: CommandContext, args: Sale) -> CommandResult:
    """Sell a card that you hold to the open shop. With a `price`, any other price is refused."""
    card, shop = own_card(ctx, args.card), open_shop(ctx)
    seat = ctx.state.holder_of(card)
    if seat is None:
        raise Refusal(f"Nobody holds {card.name}.")
    seller, offer = in_the_party(ctx, seat.character_id), shop.offer_for(card)
    if offer == 0:
        raise Refusal(f"{shop.name} will pay nothing for {card.name}.")
    if args.price not in (None, offer):
        raise Refusal(f"{shop.name} now offers {offer:,} gold for {card.name}.")
    purse_of(seller).change(ctx.ledger, offer)
    move_card(ctx, card, holder=None, place=Card.Place.SHOP)
    # It may once have been an endless ware, but this is the one thing that was sold.
    if shop.ware(card).endless:
        save_shop(ctx.ledger, ctx.state, replace(shop, wares={**shop.wares, card.id: Ware()}))
    text = f"{seller.name} sells {card.name} for {offer:,} gold and has {seller.gold:,}."
    return logged(text, card=card.id, price=offer)


def open_shop(ctx: CommandContext) -> Shop:
    shop = settings_of(ctx.state).shop
    if not shop.open:
        raise Refusal("The shop is closed.")
    return shop


def _card_in_shop(ctx: CommandContext, key: str) -> Card:
    for card in shop_stock(ctx.state):
        if card.id == key:
            return card
    raise NotFound("That card is not in the shop.")


def remove_from_wares(ctx: CommandContext, card: Card) -> None:
    """A card dealt from a closed shop must not rejoin its stock when it returns to the deck."""
    shop = settings_of(ctx.state).shop
    if not shop.open and card.id in shop.wares:
        wares = {key: ware for key, ware in shop.wares.items() if key != card.id}
        save_shop(ctx.ledger, ctx.state, replace(shop, wares=wares))
