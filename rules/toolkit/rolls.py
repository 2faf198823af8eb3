"""`Roll`: one definition that gives a roll's throw, its log line and its exact odds."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Annotated, Any, Literal, get_type_hints

from rules.dice.source import Dice
from rules.log import Die, LogLine, Tone
from rules.moves import Id, Move, OnCharacter, Outcome, Who
from rules.refusal import Refusal
from rules.shelves import FieldSpec
from rules.toolkit.base_sheet import concerning, update_sheet
from rules.toolkit.card_scores import with_all_card_scores
from rules.toolkit.cards import roll_bonus
from rules.toolkit.fields import Score
from rules.toolkit.sheet import Figure, GameMove, GameTable, LastRoll, require_up

Edge = Annotated[
    Literal["even", "advantage", "disadvantage"],
    FieldSpec(
        "The odds",
        labels=(("even", "Even"), ("advantage", "Advantage"), ("disadvantage", "Disadvantage")),
    ),
]


class Against(OnCharacter):
    target: Id


@dataclass(frozen=True)
class Thrown:
    """Dice as they fell. `sum` spells out the total, as in "4 + 3 − 1 = 6"."""

    total: int
    dice: tuple[Die, ...]
    sum: str


@dataclass(frozen=True)
class Pool:
    """Like dice, added up after the `spare` worst are dropped, or the best if it is negative."""

    count: int
    sides: int = 6
    plus: int = 0
    spare: int = 0

    def with_edge(self, edge: str) -> "Pool":
        """One more die, of which the best or the worst are kept."""
        spare = {"advantage": 1, "disadvantage": -1}.get(edge, 0)
        return replace(self, count=self.count + abs(spare), spare=spare)

    def fall(self, faces: tuple[int, ...]) -> Thrown:
        order = sorted(range(self.count), key=faces.__getitem__, reverse=self.spare < 0)
        dropped = order[: abs(self.spare)]
        kept = [face for at, face in enumerate(faces) if at not in dropped]
        total = sum(kept) + self.plus
        spelled = " + ".join(map(str, kept))
        if self.plus:
            spelled += f" {'+' if self.plus > 0 else '−'} {abs(self.plus)}"
        if self.plus or len(kept) > 1:
            spelled += f" = {total}".replace("-", "−")
        dice = (
            Die(f, self.sides, mark="dropped" if at in dropped else "")
            for at, f in enumerate(faces)
        )
        return Thrown(total, tuple(dice), spelled)

    def throw(self, dice: Dice, label: str) -> Thrown:
        return self.fall(dice.roll(self.count, self.sides, label=label))


@lru_cache(maxsize=512)
def _ways(pool: Pool, against: Pool | None = None) -> Mapping[int, int]:
    """In how many ways each total, or each lead over the other pool, comes up."""
    if against is None:
        throws = product(range(1, pool.sides + 1), repeat=pool.count)
        return Counter(pool.fall(faces).total for faces in throws)
    leads: Counter[int] = Counter()
    for (mine, these), (theirs, those) in product(_ways(pool).items(), _ways(against).items()):
        leads[mine - theirs] += these * those
    return leads


# What follows from a roll. It is given the totals: the roller's, then any opponent's.
Effect = Callable[[GameTable, tuple[int, ...], Dice], Outcome[GameTable]]


@dataclass(frozen=True)
class Step:
    """One way that a roll can go. It runs from the step below up to `top`; the last has none."""

    top: int | None
    verdict: str
    words: str
    # The chance on a button is that of the steps that pass.
    passed: bool = False
    then: tuple[Effect, ...] = ()
    # By default, good if it passes and bad if not.
    tone: Tone | None = None


def to_reach(target: int) -> tuple[Step, ...]:
    return Step(target - 1, "Failure", "It fails."), Step(None, "Success", "It works.", True)


def to_hit(target: int, blow: Effect) -> tuple[Step, ...]:
    return Step(target - 1, "Miss", "It misses."), Step(None, "Hit", "It lands.", True, (blow,))


def to_avoid(target: int, blow: Effect) -> tuple[Step, ...]:
    return (
        Step(target - 1, "Struck", "The blow gets through.", then=(blow,)),
        Step(None, "Safe", "The blow is turned.", True),
    )


@dataclass(frozen=True)
class Roll:
    """`action` opens the sentence: "Wren attacks the troll"."""

    action: str
    pool: Pool
    # Read with the total, or in an opposed roll with the lead over `against`.
    steps: tuple[Step, ...]
    # Follows the sum: "needing 9".
    aim: str = ""
    against: Pool | None = None
    opponent: str = ""
    # Whatever the step.
    then: tuple[Effect, ...] = ()
    # A game that reads its dice in words alone leaves the sum out, unless something is added.
    sums: bool = True
    # Effects get the dice as they fell, and no bonus leads into or out of an outermost step.
    natural: bool = False
    # Stops the throw, but not the odds, which show while a form is still being filled in.
    refusal: Refusal | None = None

    def helped_by(self, bonus: int) -> "Roll":
        """Where low is good, a bonus comes off the dice."""
        plus = self.pool.plus + (-bonus if self.steps[0].passed else bonus)
        return replace(self, pool=replace(self.pool, plus=plus)) if bonus else self

    def step_at(self, score: int) -> int:
        def read(score: int) -> int:
            return next(at for at, s in enumerate(self.steps) if s.top is None or score <= s.top)

        if not self.natural or self.against:
            return read(score)
        bare, last = read(score - self.pool.plus), len(self.steps) - 1
        return bare if bare in (0, last) else max(1, min(read(score), last - 1))

    @property
    def chance(self) -> Fraction:
        ways = _ways(self.pool, self.against)
        passing = sum(n for score, n in ways.items() if self.steps[self.step_at(score)].passed)
        return Fraction(passing, sum(ways.values()))

    def throw(
        self, table: GameTable, figure: Figure, dice: Dice, seen: "Roll | None" = None
    ) -> Outcome[GameTable]:
        """`seen` is the roll as its roller believes it to be, which is what the table is told."""
        if self.refusal:
            raise self.refusal
        seen = seen or self
        sides = [(self.pool, seen.pool, figure.name)]
        sides += (
            [(self.against, seen.against or self.against, self.opponent)] if self.against else []
        )
        falls, told = [], []
        for pool, believed, name in sides:
            faces = dice.roll(pool.count, pool.sides, label=f"{name}’s roll")
            falls.append(pool.fall(faces))
            told.append(replace(pool, plus=believed.plus).fall(faces))
        totals = tuple(fall.total for fall in falls)
        at = self.step_at(totals[0] - sum(totals[1:]))
        step, shown = self.steps[at], tuple(die for fall in falls for die in fall.dice)
        sums, spelled = seen.working(told), self.sums or bool(seen.pool.plus)
        text = f"{seen.action}{f': {sums}' if spelled else ''}. {step.words}"
        tone: Tone = step.tone if step.tone is not None else "good" if step.passed else "bad"
        headline = f"{seen.action}. {step.words}" if spelled else ""
        lines = [LogLine(text, shown, step.verdict, tone, headline=headline)]
        if self.working(falls) != sums:
            lines.append(LogLine(f"In truth: {self.working(falls)}.", secret=True))
        if self.natural:
            totals = tuple(n - side[0].plus for n, side in zip(totals, sides, strict=True))
        for effect in (*step.then, *self.then):
            outcome = effect(table, totals, dice)
            table = outcome.table
            lines += outcome.lines
        return Outcome(
            table,
            tuple(replace(line, secret=line.secret or figure.hidden) for line in lines),
            {"passed": step.passed, "step": at + 1, "total": told[0].total},
        )

    def working(self, falls: list[Thrown]) -> str:
        own = ", ".join(filter(None, (falls[0].sum, self.aim)))
        return " against ".join([own, *(fall.sum for fall in falls[1:])])


@dataclass(frozen=True)
class RollMove(Move[GameTable, Any]):
    # Cards and conditions bear on it.
    cards: bool = True
    scores: tuple[Score, ...] = ()


def _opposed(table: GameTable, roll: Roll, args: OnCharacter, *, true: bool, foes: bool) -> Roll:
    """Count what helps all the target's rolls. If a foe never rolls, that hinders this one."""
    is_aimed = isinstance(args, Against) or roll.opponent
    other = table.creatures.get(getattr(args, "target", "")) if is_aimed else None
    if other is None or not (bonus := roll_bonus(table, other, (), true=true)):
        return roll
    if roll.against:
        return replace(roll, against=replace(roll.against, plus=roll.against.plus + bonus))
    return roll.helped_by(-bonus) if other.foe and not foes else roll


def roll_move(
    *, again: bool = False, foes: bool = False, cards: bool = True, scores: tuple[Score, ...] = ()
) -> Callable[[Callable[[GameTable, Figure, Any], Roll]], GameMove]:
    """Make a move of `def name(table, me, args) -> Roll`.

    With `again` it may be rerolled. With `foes`, a foe may make it too. Without `cards`, no
    card or condition bears on it. `scores` are its game's, which cards may change for the roll.
    """

    def make(define: Callable[[GameTable, Figure, Any], Roll]) -> GameMove:
        def roller(table: GameTable, args: OnCharacter) -> Figure:
            figure = require_up(table, args.character)
            if figure.foe and not foes:
                raise Refusal(f"{figure.name} is a foe, and only characters make this roll.")
            return figure

        def defined(table: GameTable, args: OnCharacter, *, true: bool) -> Roll:
            figure = roller(table, args)
            if not cards:
                return define(table, figure, args)
            bonus = roll_bonus(table, figure, {name}, true=true)
            table = with_all_card_scores(table, scores, true=true)
            roll = define(table, table.creatures[figure.id], args).helped_by(bonus)
            return _opposed(table, roll, args, true=true, foes=foes)

        def run(table: GameTable, args: OnCharacter, dice: Dice) -> Outcome[GameTable]:
            figure = roller(table, args)
            seen = defined(table, args, true=False) if table.hands else None
            outcome = defined(table, args, true=True).throw(table, figure, dice, seen)
            if figure.foe and isinstance(args, Against):
                outcome = replace(outcome, lines=concerning(args.target, outcome.lines))
            # An answered call or an offer to reroll would give away the referee's secret roll.
            if table.private and table.viewer.referee:
                return outcome
            if figure.sheet.call and figure.sheet.call.key == name:
                outcome = replace(outcome, table=update_sheet(outcome.table, figure.id, call=None))
            if not again or figure.foe:
                return outcome
            return replace(outcome, table=_save_for_reroll(table, outcome.table, name, args))

        def chance(table: GameTable, args: OnCharacter) -> Fraction:
            return defined(table, args, true=True).chance

        name, run.__doc__ = define.__name__, define.__doc__
        return RollMove(
            name,
            get_type_hints(define)["args"],
            run,
            Who.OWNER,
            True,
            chance,
            cards=cards,
            scores=scores,
        )

    return make


def _save_for_reroll(
    before: GameTable, after: GameTable, move: str, args: OnCharacter
) -> GameTable:
    """A roll that has changed somebody else's sheet cannot be rerolled.

    Nor can a private roll against anyone, or the offer to reroll would reveal how it went.
    """
    me = args.character
    cost = before.creatures[me].sheet.hits.left - after.creatures[me].sheet.hits.left
    final = before.without(me).creatures != after.without(me).creatures
    final |= before.private and bool(getattr(args, "target", None))
    last = LastRoll(move, args.model_dump(mode="json", exclude={"character"}), cost)
    return update_sheet(after, me, last=None if final else last, fresh=cost)
