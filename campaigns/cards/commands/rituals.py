"""Uncovering, performing and teaching rituals."""

from dataclasses import replace
from typing import Annotated, NoReturn

from pydantic import Field

from campaigns.cards.commands.lore import Finding, daily_check, learn, learn_or_defer, save_lore
from campaigns.cards.commands.transfer import OnCard
from campaigns.cards.selectors.rituals import RITUAL, readiness_for, with_worth
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.game_moves import save_table_changes
from campaigns.engine.purses import purse_of
from campaigns.models import Audience
from rules.cards.design import Gold
from rules.cards.hooks import Performance
from rules.cards.lore import TeachingOffer
from rules.cards.readiness import Readiness
from rules.log import LogLine
from rules.moves import Id, Who
from rules.refusal import Forbidden, NotFound, Refusal
from rules.words import listed
from sheets.designs import as_held, knows_ritual, lore_of
from sheets.models import Card, Character

_UNKNOWN = "You know of no such ritual."


class ByCharacter(OnCard):
    character: Id


def _find_ritual(ctx: CommandContext, key: str) -> Card:
    """The caller must refuse a player who knows nothing of it in the same words."""
    card = ctx.state.cards.get(key)
    if card is None or card.kind != Card.Kind.RITUAL:
        raise NotFound(_UNKNOWN)
    return card


def _in_play(ctx: CommandContext, character: str) -> Character:
    creature = ctx.table.named(character)
    if not creature.in_play:
        raise Refusal(f"{creature.name} is {creature.status}.")
    if creature.hidden:
        raise Refusal(f"Reveal {creature.name} first.")
    return ctx.state.seats[creature.id].character


def _next_stage(ctx: CommandContext, card: Card, who: Character) -> tuple[Finding, LogLine]:
    reached = lore_of(card).stages.get(who.id, 0) + 1
    if reached > len(ctx.state.design_of(card).stages):
        text = f"{who.name} uncovers the ritual {card.name}, and knows it."
    else:
        text = f"{who.name} comes upon {'a' if reached == 1 else 'another'} clue to a ritual."
    return Finding(card=card.id, character=who.id, stage=reached), LogLine(text, secret=who.foe)


def _uncover(ctx: CommandContext, card: Card, who: Character) -> LogLine:
    finding, line = _next_stage(ctx, card, who)
    learn(ctx, finding)
    return line


class Opening(OnCard):
    # With none, everyone in the party.
    character: Id | None = None


@command(Who.REFEREE)
def open_stage(ctx: CommandContext, args: Opening) -> CommandResult:
    """Uncover the next stage of a ritual. After the last, the character knows the ritual."""
    card = _find_ritual(ctx, args.card)
    named = [args.character] if args.character else [c.id for c in ctx.table.party]
    seekers = [_in_play(ctx, key) for key in named if key not in lore_of(card).learned]
    if not seekers:
        raise Refusal(f"There is no more of {card.name} for them to uncover.")
    lines = tuple(_uncover(ctx, card, who) for who in seekers)
    if not args.character:
        return CommandResult(lines, {"card": card.id})
    player = ctx.seat(args.character).member_id
    return CommandResult(lines, {"card": card.id}, Audience.PRIVATE, player)


@command(Who.OWNER, roll=True)
def follow_clue(ctx: CommandContext, args: ByCharacter) -> CommandResult:
    """Roll the check that leads from a ritual's latest clue to what comes next."""
    card, who = _find_ritual(ctx, args.card), args.character
    lore = lore_of(card)
    uncovered = ctx.state.design_of(card).stages[: lore.stages.get(who, 0)]
    if not uncovered:
        raise NotFound(_UNKNOWN)
    seeker = _in_play(ctx, who)
    if who in lore.learned or not uncovered[-1].trait:
        raise Refusal("No check leads on from here.")
    passed, rolled = daily_check(ctx, card, who, uncovered[-1].trait, RITUAL)
    if not passed:
        stuck = LogLine(f"{seeker.name} can make no more of the clue today.")
        return CommandResult((*rolled, stuck, *_progress(ctx, card, seeker)), {"passed": False})
    finding, line = _next_stage(ctx, card, seeker)
    pending, deferred = learn_or_defer(ctx, finding)
    lines = (*rolled, line, *(pending or _progress(ctx, card, seeker)))
    return CommandResult(lines, {"passed": True, **deferred})


def _progress(ctx: CommandContext, card: Card, seeker: Character) -> tuple[LogLine, ...]:
    """For the referee, since what the table reads does not say which ritual it is."""
    lore, stages = lore_of(card), ctx.state.design_of(card).stages
    if seeker.id in lore.learned:
        return ()
    at = lore.stages[seeker.id]
    text = f"{seeker.name} is at clue {min(at, len(stages))} of {len(stages)} to {card.name}."
    hint = "" if stages[:at][-1].trait else " No check leads on: the next step is yours to give."
    return (LogLine(text + hint, secret=True),)


class Rite(ByCharacter):
    # With none, the performer.
    target: Id = ""
    # The performer's word for the requirements that no sheet can tell.
    vouched: bool = False
    # A referee lets it go ahead whatever is missing.
    waive: bool = False
    # The item cards that may be destroyed as materials, where the gear has too few.
    cards: Annotated[tuple[Id, ...], Field(max_length=500)] = ()


@command(Who.OWNER, roll=True, topic="cards")
def perform_ritual(ctx: CommandContext, args: Rite) -> CommandResult:
    """Use up a ritual's materials, roll its checks, and let it take effect."""
    card = _find_ritual(ctx, args.card)
    if not knows_ritual(card, args.character):
        raise NotFound(_UNKNOWN)
    performer = _in_play(ctx, args.character)
    target = _in_play(ctx, args.target or performer.id)
    ready = readiness_for(ctx.state, ctx.table, card, performer.id, only=args.cards)
    if ready.which("missing") and not args.waive:
        _refuse_missing(ctx, readiness_for(ctx.state, ctx.table, card, performer.id))
    _refuse_unready(ctx, ready, args)
    destroyed = [ctx.state.cards[key] for key in ready.cards_used]
    for material in destroyed:
        ctx.ledger.remove(material)
    creature = ctx.table.creatures[performer.id]
    table = ctx.table.with_creature(replace(creature, gold=ready.gold, gear=ready.gear))
    upon = "" if target == performer else f" on {target.name}"
    lines = [LogLine(f"{performer.name} performs {card.name}{upon}.{_footnotes(ready)}")]
    if destroyed:
        lines.append(LogLine(f"This destroys {_card_names(destroyed)}.", secret=performer.foe))

    design, rules, passed = ctx.state.design_of(card), ctx.state.game.cards, True
    for trait in design.checks:
        if rules.checks and passed:
            outcome = rules.checks.roll(table, performer.id, trait, RITUAL, ctx.dice)
            table, passed = outcome.table, bool(outcome.answer["passed"])
            lines += outcome.lines
    unrolled = bool(design.checks) and rules.checks is None
    if unrolled:
        lines.append(LogLine(f"It calls for a roll on {listed(design.checks)}."))
    elif passed:
        lines.append(LogLine("The ritual takes hold.", verdict="Works", tone="good"))
    else:
        lines.append(LogLine("The ritual comes apart.", verdict="Fails", tone="bad"))
    held = as_held(card, design, performer.id)
    performance = Performance(held, design, performer.id, target.id, passed)
    outcome = rules.perform(table, performance, ctx.dice)
    save_table_changes(ctx, outcome.table)
    return CommandResult((*lines, *outcome.lines), {"passed": None if unrolled else passed})


def _card_names(cards: list[Card]) -> str:
    return f"the card{'s' if cards[1:] else ''} {listed(map(with_worth, cards))}"


def _refuse_missing(ctx: CommandContext, with_every_card: Readiness) -> NoReturn:
    if missing := with_every_card.which("missing"):
        raise Refusal(f"Still missing: {listed(missing)}.")
    cards = [ctx.state.cards[key] for key in with_every_card.cards_used]
    sentence = f"This would destroy {_card_names(cards)}. Tick what may be used up."
    raise Refusal(sentence, field="cards")


def _refuse_unready(ctx: CommandContext, ready: Readiness, args: Rite) -> None:
    if args.waive:
        if not ctx.member.referee:
            raise Forbidden("Only the referee can waive a requirement.", field="waive")
    elif (unsure := ready.which("ask")) and not args.vouched:
        raise Refusal(
            f"First vouch for what the sheet cannot tell: {listed(unsure)}.", field="vouched"
        )


def _footnotes(ready: Readiness) -> str:
    used = [need for need in ready.which("met") if need.kind in ("material", "gold")]
    notes = {
        "Used up": used,
        "Taken on trust": ready.which("ask"),
        "Waived": ready.which("missing"),
    }
    return "".join(f" {label}: {listed(needs)}." for label, needs in notes.items() if needs)


class Lesson(ByCharacter):
    # A referee may leave it out, for a teacher who has no sheet.
    teacher: Id | None = None
    fee: Gold = 0


@command(Who.ANYONE, topic="cards")
def teach_ritual(ctx: CommandContext, args: Lesson) -> CommandResult:
    """Teach a ritual to `character`. With a fee it is an offer, which they may take up."""
    card = _find_ritual(ctx, args.card)
    theirs = args.teacher and ctx.table.viewer.runs(args.teacher)
    if not (knows_ritual(card, args.teacher or "") if theirs else ctx.member.referee):
        raise NotFound(_UNKNOWN)
    teacher = _in_play(ctx, args.teacher) if args.teacher else None
    pupil, lore = _in_play(ctx, args.character), lore_of(card)
    if pupil == teacher or (pupil.id in lore.learned and ctx.table.viewer.runs(pupil.id)):
        raise Refusal(f"{pupil.name} knows {card.name} already.", field="character")
    if not args.fee:
        return _complete_lesson(ctx, card, pupil, teacher, 0)
    # To refuse here would tell a player what another has learned in private.
    if pupil.id not in lore.learned:
        offers = {**lore.offers, pupil.id: TeachingOffer(args.fee, args.teacher or None)}
        save_lore(ctx, card, replace(lore, offers=offers))
    who = teacher.name if teacher else "Someone"
    text = f"{who} offers to teach {pupil.name} the ritual {card.name} for {args.fee:,} gold."
    return logged(text, secret=pupil.foe and ctx.member.referee)


def _complete_lesson(
    ctx: CommandContext, card: Card, pupil: Character, teacher: Character | None, fee: int
) -> CommandResult:
    save_lore(ctx, card, lore_of(card).learned_by(pupil.id))
    terms = (f" by {teacher.name}" if teacher else "") + (f", for {fee:,} gold" if fee else "")
    text = f"{pupil.name} is taught the ritual {card.name}{terms}."
    return logged(text, secret=pupil.foe and ctx.member.referee)


def _find_offer(ctx: CommandContext, args: ByCharacter) -> tuple[Card, TeachingOffer]:
    card = _find_ritual(ctx, args.card)
    offer = lore_of(card).offers.get(args.character)
    if offer is None:
        raise NotFound(_UNKNOWN)
    return card, offer


class Acceptance(ByCharacter):
    # What the pupil expects to pay, lest it have changed since they looked.
    fee: Gold | None = None


@command(Who.OWNER, topic="cards")
def learn_ritual(ctx: CommandContext, args: Acceptance) -> CommandResult:
    """Take up an offer of teaching, and pay its fee."""
    card, offer = _find_offer(ctx, args)
    pupil = _in_play(ctx, args.character)
    if args.fee not in (None, offer.fee):
        raise Refusal(f"The fee is now {offer.fee:,} gold.", field="fee")
    teacher = None
    if offer.teacher:
        there = ctx.table.creatures.get(offer.teacher)
        if not (there and there.in_play and not there.hidden and knows_ritual(card, there.id)):
            raise Refusal("Whoever offered can no longer teach it.")
        teacher = ctx.state.seats[there.id].character
        purse_of(teacher).change(ctx.ledger, offer.fee)
    purse_of(pupil).change(ctx.ledger, -offer.fee)
    return _complete_lesson(ctx, card, pupil, teacher, offer.fee)


@command(Who.OWNER, topic="cards")
def decline_ritual(ctx: CommandContext, args: ByCharacter) -> CommandResult:
    """Turn down an offer of teaching."""
    card, _ = _find_offer(ctx, args)
    pupil = ctx.seat(args.character).character
    save_lore(ctx, card, lore_of(card).without_offer(pupil.id))
    return logged(f"{pupil.name} will not pay to learn {card.name}.", secret=pupil.foe)
