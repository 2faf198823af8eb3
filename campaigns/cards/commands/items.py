"""An item in someone's hands: attuning, wielding, charges, secrets and curses.

Whatever a player can do with an item reads and is refused alike, cursed or not.
"""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from campaigns.cards.commands.lore import Finding, daily_check, learn_or_defer, save_lore
from campaigns.cards.commands.transfer import OnCard, own_card
from campaigns.cards.selectors.controls import STUDY
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.models import Audience, Seat
from rules.cards.design import Curse, Requirement
from rules.cards.lore import CURE, EVERYONE, TRUE_NAME, Knowledge
from rules.log import LogLine
from rules.moves import Id, Who
from rules.refusal import Refusal
from rules.words import counted
from sheets.designs import charges_left, lore_of
from sheets.models import Card


def item_in_hand(ctx: CommandContext, key: str) -> tuple[Card, Seat]:
    card = own_card(ctx, key)
    seat = ctx.state.holder_of(card)
    if card.kind != Card.Kind.ITEM:
        raise Refusal(f"{card.name} is not an item.")
    if seat is None:
        raise Refusal(f"Nobody holds {card.name}.")
    if not ctx.table.creatures[seat.character_id].in_play:
        raise Refusal(f"{seat.character.name} is {seat.character.status}.")
    return card, seat


@command(Who.ANYONE, topic="cards")
def attune_card(ctx: CommandContext, args: OnCard) -> CommandResult:
    """Hold an item for a few minutes, which wakes it and shows what is learned by holding."""
    card, seat = item_in_hand(ctx, args.card)
    holder = seat.character
    if card.attuned:
        raise Refusal(f"{holder.name} is attuned to {card.name} already.")
    board = None if ctx.member.referee else ctx.state.game.board(ctx.viewer.table)
    if board and board.urgent:
        raise Refusal("Attuning takes a few quiet minutes. In a fight, ask the referee.")
    ctx.ledger.set(card, attuned_to_id=holder.id)
    save_lore(ctx, card, lore_of(card).learned_by(holder.id))
    text = f"{holder.name} holds {card.name} for a while, and is attuned to it."
    return logged(text, secret=holder.foe, card=card.id)


@command(Who.ANYONE)
def lose_hold(ctx: CommandContext, args: OnCard) -> CommandResult:
    """An item leaves its holder's hands. They keep the card, but must attune to it again."""
    card, seat = item_in_hand(ctx, args.card)
    if not (card.attuned or card.wielded):
        raise Refusal(f"{seat.character.name} has no hold on {card.name} to lose.")
    ctx.ledger.set(card, attuned_to_id=None, wielded_by_id=None)
    text = f"{seat.character.name} loses hold of {card.name}."
    return logged(text, secret=seat.character.foe, card=card.id)


class Wielding(OnCard):
    wielded: bool = True


@command(Who.ANYONE, topic="cards")
def wield_card(ctx: CommandContext, args: Wielding) -> CommandResult:
    """Wield or wear an item, or put it away."""
    card, seat = item_in_hand(ctx, args.card)
    grip, holder = ctx.state.design_of(card).grip, seat.character
    if grip == "carried":
        raise Refusal(f"{card.name} only needs to be carried.")
    if card.wielded == args.wielded:
        raise Refusal(f"{card.name} is {'already' if card.wielded else 'not'} {grip}.")
    ctx.ledger.set(card, wielded_by_id=holder.id if args.wielded else None)
    verbs = {"wielded": ("puts away", "wields"), "worn": ("takes off", "puts on")}
    text = f"{holder.name} {verbs[grip][args.wielded]} {card.name}."
    return logged(text, secret=holder.foe, card=card.id)


@command(Who.ANYONE, topic="cards")
def use_card(ctx: CommandContext, args: OnCard) -> CommandResult:
    """Spend one of an item's charges. What comes of it is for the table to say."""
    card, seat = item_in_hand(ctx, args.card)
    design = ctx.state.design_of(card)
    left = charges_left(card, design)
    if not left:
        raise Refusal(f"{card.name} has no charges{' left' if left == 0 else ''}.")
    if ctx.state.awake(card) is None:
        first = "attuned to" if design.grip == "carried" or card.wielded else design.grip
        raise Refusal(f"{card.name} must be {first} first.")
    ctx.ledger.set(card, spent=card.spent + 1)
    text = f"{seat.character.name} uses {card.name}: {counted(left - 1, 'charge')} left."
    return logged(text, secret=seat.character.foe, card=card.id, charges=left - 1)


class Recharge(OnCard):
    # With none, all that it can hold.
    charges: Annotated[int, Field(ge=0, le=999)] | None = None


@command(Who.REFEREE, topic="cards")
def recharge_card(ctx: CommandContext, args: Recharge) -> CommandResult:
    """Set how many charges an item has left."""
    card = own_card(ctx, args.card)
    most = ctx.state.design_of(card).charges
    charges = most if args.charges is None else args.charges
    if not most or charges > most:
        raise Refusal(f"{card.name} holds {counted(most, 'charge')} at most.", field="charges")
    ctx.ledger.set(card, spent=most - charges)
    text = f"{card.name} now has {counted(charges, 'charge')}."
    return logged(text, secret=not ctx.state.in_the_open(card), card=card.id)


class Revelation(OnCard):
    # The id of a property, "true_name" or "cure".
    what: Id
    # With none, everyone.
    character: Id | None = None


@command(Who.REFEREE, topic="cards")
def reveal_on_card(ctx: CommandContext, args: Revelation) -> CommandResult:
    """Reveal one property, the true name or the cure. A false property is shown to be false."""
    card = own_card(ctx, args.card)
    secret, lore = _secret_in_words(ctx, card, args.what), lore_of(card)
    seat = ctx.seat(args.character) if args.character else None
    if args.what in Knowledge.of(lore, {seat.character_id} if seat else set()).told:
        raise Refusal("That has been revealed to them already.", field="what")
    save_lore(ctx, card, lore.told_to(seat.character_id if seat else EVERYONE, args.what))
    if seat is None:
        return logged(f"Everyone learns {secret}", card=card.id)
    line = LogLine(f"{seat.character.name} learns {secret}")
    return CommandResult((line,), {"card": card.id}, Audience.PRIVATE, seat.member_id)


def _secret_in_words(ctx: CommandContext, card: Card, what: str) -> str:
    design = ctx.state.design_of(card)
    if what == TRUE_NAME and design.true_name:
        return f"the true name of {card.name}: {design.true_name}."
    if what == CURE and design.curse:
        return f"how to lift the curse on {card.name}. {design.curse.cure}".strip()
    for one in design.properties:
        if one.id == what and one.shows != "open" and one.part != "freed":
            if one.shows == "false":
                return f"that {card.name} lies: {one.name} is false."
            return f"more of {card.name}: {one.name}. {one.text}".strip()
    raise Refusal(f"{card.name} has no such secret.", field="what")


@command(Who.ANYONE, roll=True, topic="cards")
def study_card(ctx: CommandContext, args: OnCard) -> CommandResult:
    """Its holder checks an item for a curse. A pass by a suitable class finds the cure."""
    card, seat = item_in_hand(ctx, args.card)
    rules, holder = ctx.state.game.cards, seat.character
    trait = rules.checks.study if rules.checks else ""
    passed, rolled = daily_check(ctx, card, holder.id, trait, STUDY)
    curse = ctx.state.design_of(card).curse
    found = bool(passed and curse and _class_suits(ctx, holder.id, curse))
    cure = Finding(card=card.id, character=holder.id)
    pending, deferred = learn_or_defer(ctx, cure) if found else ((), {})
    finding = "finds a curse on it, and how to lift it" if found else "finds nothing amiss"
    lines = (*rolled, LogLine(f"{holder.name} studies {card.name}, and {finding}."), *pending)
    if holder.foe:
        lines = tuple(replace(line, secret=True) for line in lines)
    return CommandResult(lines, {"card": card.id, "passed": passed, "found": found, **deferred})


def _class_suits(ctx: CommandContext, who: str, curse: Curse) -> bool:
    needs = (Requirement("class", name) for name in curse.classes if name)
    verdicts = [ctx.state.game.cards.meets(ctx.table, who, need) for need in needs]
    return any(verdicts) or not verdicts


@command(Who.REFEREE)
def lift_curse(ctx: CommandContext, args: OnCard) -> CommandResult:
    """Lift an item's curse, which destroys it or leaves it useful or valuable."""
    card = own_card(ctx, args.card)
    design, unseen = ctx.state.design_of(card), not ctx.state.in_the_open(card)
    if not design.cursed:
        raise Refusal(f"{card.name} is not cursed.")
    curse = design.curse or Curse("")
    if curse.leaves == "destroyed":
        ctx.ledger.remove(card)
        ending = "it is destroyed"
    else:
        ctx.ledger.set(card, design=ctx.state.game.cards.design.dump(design.lifted()))
        ending = "it can be trusted now"
    if curse.leaves == "valuable":
        ctx.ledger.set(card, gold=curse.worth or card.gold)
        ending = f"what is left is worth {card.gold:,} gold"
    text = f"The curse on {card.name} is lifted, and {ending}."
    line = LogLine(text, verdict="Lifted", tone="good", secret=unseen)
    return CommandResult((line,), {"card": card.id})
