"""Gear that goes to and from the loot pile, the party stash and the shop."""

from dataclasses import replace

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.packs import GONE, pack_in, pack_of
from campaigns.engine.purses import purse_of
from campaigns.gear.commands import NewThings, SomeGear, in_words, own_gear
from campaigns.treasure.commands.lookup import in_the_party
from campaigns.treasure.commands.shop import Price, Purchase, open_shop, pay_for
from campaigns.treasure.piles import PILES, Pile, pile_pack
from campaigns.treasure.settings import shop_stock
from campaigns.treasure.wares import as_gear, offer_for_gear
from rules.gear.catalogue import reader_for
from rules.gear.rows import Count
from rules.moves import OnCharacter, Who
from rules.refusal import NotFound, Refusal


class Find(NewThings):
    to: Pile = "loot"


@command(Who.REFEREE)
def deal_gear(ctx: CommandContext, args: Find) -> CommandResult:
    """Put new gear in the `loot` or the `stash`. It is written as for `add_gear`."""
    pile, things = pile_pack(ctx.state, args.to), args.things(reader_for(ctx.table.options))
    first, *_ = pile.add(ctx.ledger, things)
    return logged(f"Into {pile.name}: {in_words(things)}.", gear=first)


class Stowing(SomeGear):
    place: Pile = "stash"


@command(Who.ANYONE)
def put_gear(ctx: CommandContext, args: Stowing) -> CommandResult:
    """Put one of a row of your gear, or `count` of them, in the `stash` or the `loot`."""
    (pack, row), pile = own_gear(ctx, args.gear), pile_pack(ctx.state, args.place)
    moved = pack.take(ctx.ledger, row, args.count)
    [key] = pile.add(ctx.ledger, [moved])
    if pack.secret:
        return logged(f"Into {pile.name}: {moved.whole}.", gear=key)
    return logged(f"{pack.name} puts {row.some(args.count)} in {pile.name}.", gear=key)


class Helping(SomeGear, OnCharacter):
    pass


@command(Who.OWNER)
def take_gear(ctx: CommandContext, args: Helping) -> CommandResult:
    """Take one of a row of gear, or `count` of them, from the loot pile or the stash."""
    taker = pack_of(in_the_party(ctx, args.character))
    if (place := pack_in(args.gear)) not in PILES:
        raise NotFound(GONE)
    pile = pile_pack(ctx.state, place)
    row = pile.find(args.gear)
    [key] = taker.add(ctx.ledger, [pile.take(ctx.ledger, row, args.count)])
    return logged(f"{taker.name} takes {row.some(args.count)} from {pile.name}.", gear=key)


class GearPurchase(Purchase):
    count: Count = 1


@command(Who.OWNER, topic="gold")
def buy_gear(ctx: CommandContext, args: GearPurchase) -> CommandResult:
    """Buy an everyday ware as gear, `count` times over. `price` is what you expect one to cost."""
    buyer, shop = in_the_party(ctx, args.character), open_shop(ctx)
    card = next((card for card in shop_stock(ctx.state) if card.id == args.card), None)
    if card is None:
        raise NotFound("That is not for sale.")
    if (ware := as_gear(ctx.state, card)) is None:
        raise Refusal(f"{card.name} is sold as a card.")
    price = pay_for(ctx, buyer, shop, card, expected=args.price, count=args.count)
    bought = replace(ware, count=ware.count * args.count)
    [key] = pack_of(buyer).add(ctx.ledger, [bought])
    text = f"{buyer.name} buys {bought.whole} for {price:,} gold and has {buyer.gold:,}."
    return logged(text, gear=key, price=price)


class GearSale(SomeGear):
    rate: Price | None = None


@command(Who.ANYONE, topic="gold")
def sell_gear(ctx: CommandContext, args: GearSale) -> CommandResult:
    """Sell gear of yours to the open shop. With a `rate`, any other percent is refused."""
    (pack, row), shop = own_gear(ctx, args.gear), open_shop(ctx)
    seller = in_the_party(ctx, pack.key)
    if args.rate not in (None, shop.rate):
        raise Refusal(f"{shop.name} now pays {shop.rate}% of what a thing is worth.")
    pack.take(ctx.ledger, row, args.count)
    if (offer := offer_for_gear(ctx.state, row, args.count)) == 0:
        raise Refusal(f"{shop.name} will pay nothing for {row.some(args.count)}.", field="count")
    purse_of(seller).change(ctx.ledger, offer)
    text = f"{seller.name} sells {row.some(args.count)} for {offer:,} gold and has {seller.gold:,}."
    return logged(text, price=offer)
