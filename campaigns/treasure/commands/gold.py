"""Gold that changes hands: dealt, passed, taken from a pile, split."""

from typing import Annotated

from pydantic import Field

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.purses import MAX_GOLD, Amount, Purse, purse_of
from campaigns.engine.selectors.log import lines_for, may_read
from campaigns.models import Change
from campaigns.treasure.commands.lookup import in_the_party, refuse_unless_in_party
from campaigns.treasure.piles import PILES, Pile, pile_purse
from rules.dice import roller
from rules.dice.notation import parse
from rules.log import LogLine
from rules.moves import Args, Id, Line, OnCharacter, Who
from rules.refusal import Refusal
from rules.words import listed


class Windfall(Args):
    amount: Annotated[int, Field(ge=-MAX_GOLD, le=MAX_GOLD)]
    to: Id = "loot"


@command(Who.REFEREE, topic="gold")
def deal_gold(ctx: CommandContext, args: Windfall) -> CommandResult:
    """Put gold in the `loot`, the `stash` or a character's purse. A negative amount removes it."""
    if args.amount == 0:
        raise Refusal("Name an amount other than 0.", field="amount")
    purse = pile_purse(ctx.state, args.to) if args.to in PILES else _purse(ctx, args.to)
    purse.change(ctx.ledger, args.amount)
    verb = "gains" if args.amount > 0 else "loses"
    text = f"{purse.subject} {verb} {abs(args.amount):,} gold and has {purse.gold:,}."
    return logged(text, secret=purse.secret)


class GoldDice(Args):
    expression: Line


@command(Who.REFEREE, topic="gold")
def roll_gold(ctx: CommandContext, args: GoldDice) -> CommandResult:
    """Roll a sum of gold in secret. The entry then offers to drop it as loot."""
    expression = parse(args.expression)
    rolled = roller.roll(expression, ctx.dice)
    gold = min(max(0, rolled.total), MAX_GOLD)
    text = f"{expression.text} gold comes to {gold:,}."
    line = LogLine(text, rolled.dice, f"{gold:,}", secret=True, gold=gold)
    return CommandResult((line,), {"total": gold})


class Payment(OnCharacter):
    amount: Amount
    to: Id


@command(Who.OWNER, topic="gold")
def pass_gold(ctx: CommandContext, args: Payment) -> CommandResult:
    """Pass gold to another character, or `to` the `stash` or the `loot`."""
    giver = _purse(ctx, args.character)
    if args.to == args.character:
        raise Refusal(f"That gold is {giver.name}’s already.", field="to")
    if args.to in PILES:
        taker = pile_purse(ctx.state, args.to)
        text = f"{giver.name} puts {args.amount:,} gold in {taker.name}."
    else:
        taker = purse_of(in_the_party(ctx, args.to))
        text = f"{giver.name} passes {args.amount:,} gold to {taker.name}."
    giver.pay(ctx.ledger, taker, args.amount)
    if ctx.table.named(args.character).hidden:
        text = f"{taker.subject} gains {args.amount:,} gold and has {taker.gold:,}."
    return logged(text)


class Withdrawal(OnCharacter):
    pile: Pile = "loot"
    amount: Amount | None = None


@command(Who.OWNER, topic="gold")
def take_gold(ctx: CommandContext, args: Withdrawal) -> CommandResult:
    """Take gold from the loot pile or the stash: all of it, unless an amount is named."""
    taker, pile = purse_of(in_the_party(ctx, args.character)), pile_purse(ctx.state, args.pile)
    amount = _available(ctx, pile, args.amount)
    pile.pay(ctx.ledger, taker, amount)
    return logged(f"{taker.name} takes {amount:,} gold from {pile.name}.", amount=amount)


class Split(Args):
    source: Id = "loot"
    amount: Amount | None = None
    among: Annotated[tuple[Id, ...], Field(max_length=500)] | None = None


@command(Who.ANYONE, topic="gold")
def split_gold(ctx: CommandContext, args: Split) -> CommandResult:
    """Share out gold from the `loot`, the `stash` or a character of yours.

    It is all of the gold, among the whole party, unless `amount` or `among` says otherwise.
    What does not divide stays, but the last coins of the loot go to the stash.
    """
    refuse_unless_in_party(ctx)
    if piled := args.source in PILES:
        source = pile_purse(ctx.state, args.source)
    else:
        source = purse_of(in_the_party(ctx, ctx.table.run_by_viewer(args.source).id))
    among = [c.id for c in ctx.table.party] if args.among is None else dict.fromkeys(args.among)
    takers = [purse_of(in_the_party(ctx, key)) for key in among]
    if not takers:
        raise Refusal("There is nobody to split it among.", field="among")
    amount = _available(ctx, source, args.amount)
    share, remainder = divmod(amount, len(takers))
    if share == 0:
        raise Refusal(f"{amount:,} gold does not go round {len(takers)}.", field="amount")
    source.change(ctx.ledger, remainder - amount)
    for taker in takers:
        taker.change(ctx.ledger, share)
    gets = "each get" if len(takers) > 1 else "gets"
    text = (
        f"{amount:,} gold from {source.name} is split: "
        f"{listed(taker.name for taker in takers)} {gets} {share:,}."
    )
    if remainder and args.source == "loot" and source.gold == remainder:
        # Left there, they would keep the loot's banner on every screen.
        stash = pile_purse(ctx.state, "stash")
        source.pay(ctx.ledger, stash, remainder)
        text += f" The odd {remainder:,} goes to {stash.name}."
    elif remainder:
        text += f" The odd {remainder:,} stays {'in' if piled else 'with'} {source.name}."
    return logged(text, share=share, remainder=remainder)


def _purse(ctx: CommandContext, character: str) -> Purse:
    return purse_of(ctx.seat(character).character)


def _available(ctx: CommandContext, purse: Purse, wanted: int | None) -> int:
    """Whoever comes too late is told where the gold went."""
    amount = wanted or purse.gold
    if 0 < amount <= purse.gold:
        return amount
    text = f"{purse.subject} has {f'only {purse.gold:,}' if purse.gold else 'no'} gold."
    changes = Change.objects.filter(
        row=purse.row.pk, field=purse.column, entry__undone=False, entry__is_undo=False
    )
    last = changes.select_related("entry").order_by("id").last()
    if last and last.images[1] < last.images[0] and may_read(last.entry, ctx.member):
        text += f" {lines_for(last.entry, ctx.member)[0].text}"
    raise Refusal(text, field="amount")
