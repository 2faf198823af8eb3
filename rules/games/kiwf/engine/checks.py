"""Checks: roll low, and one passing die is enough."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.games.kiwf.engine.boosts import casefolded
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play, overturn_clue, tone_for
from rules.games.kiwf.odds import check_chance
from rules.log import Die
from rules.words import counted, listed

MAX_DICE = 30


@dataclass(frozen=True, slots=True)
class Pool:
    """A trait made ready to roll: the mark to roll under, and the dice beyond the usual."""

    name: str
    mark: int
    extra: int
    penalty: int = 0
    # The sheet lacks the trait, and an average one stands in.
    assumed: bool = False
    # What really counts, where a card lies about it.
    truth: "Pool | None" = None

    @property
    def check_dice(self) -> int:
        return max(1, min(MAX_DICE, 1 + self.extra))

    @property
    def contest_dice(self) -> int:
        return max(1, min(MAX_DICE, self.mark + self.extra)) if self.mark > 0 else 0

    @property
    def chance(self) -> Fraction:
        return check_chance(self.mark, self.check_dice)

    def marked(self, faces: Iterable[int]) -> list[Die]:
        return [Die(face, mark="good" if face <= self.mark else "") for face in faces]

    def __str__(self) -> str:
        armor = " in armor" if self.penalty else ""
        return f"{self.name} {self.mark}{' (assumed)' * self.assumed}{armor}"


def subjects(fighter: Fighter) -> list[str]:
    """What this creature's abilities give check dice for."""
    boosts = fighter.boosts.get("check_dice", ())
    return list({b.subject.casefold(): b.subject for _, b in boosts if b.subject}.values())


def pool_for(
    fighter: Fighter,
    name: str,
    extra: int = 0,
    *,
    armor: bool = False,
    about: Iterable[str] = (),
    initiative: bool = False,
) -> Pool:
    about = tuple(about)
    pool = _pool(fighter, name, extra, armor, about, initiative)
    if fighter.cards.truth is None:
        return pool
    truth = _pool(fighter.actual(), name, extra, armor, about, initiative)
    return pool if truth == pool else replace(pool, truth=truth)


def _pool(
    fighter: Fighter, name: str, extra: int, armor: bool, about: Iterable[str], initiative: bool
) -> Pool:
    trait = fighter.trait(name)
    extra += trait.marks + (fighter.boost("initiative_dice") if initiative else 0)
    if "check_dice" in fighter.boosts:
        topics = casefolded(("", *about))
        extra += sum(
            fighter.boost_value(boost)
            for _, boost in fighter.boosts["check_dice"]
            if boost.subject.casefold() in topics
            and (not boost.trait or fighter.key_for(boost.trait) == trait.key)
        )
    penalty = fighter.penalty if armor else 0
    assumed = trait.pips > 0 and not fighter.has(name)
    return Pool(trait.name, max(0, fighter.score(name) - penalty), extra, penalty, assumed)


@dataclass(frozen=True, slots=True)
class CheckResult:
    passed: bool
    successes: int = 0
    margin: int | None = None


def roll_check(play: Play, fighter: Fighter, pool: Pool, purpose: str = "") -> CheckResult:
    """`purpose` completes "checks Brains 3 …"."""
    faces: Sequence[int] = ()
    if 0 < pool.mark < 6:
        faces = play.roll(fighter, pool.check_dice, f"{pool.name} check")
        successes = sum(face <= pool.mark for face in faces)
        checked = CheckResult(successes > 0, successes, pool.mark - min(faces))
    else:
        checked = CheckResult(pool.mark > 0)
    passed, truth = checked.passed, pool.truth
    counting: Sequence[int] = ()
    if truth:
        if 0 < truth.mark < 6:
            counting = play.true_faces(fighter, faces, truth.check_dice, f"{pool.name} check")
        passed = min(counting) <= truth.mark if counting else truth.mark > 0
    if play.narrating:
        if checked.margin is None:
            how = ": no roll is needed" if checked.passed else ": no roll could pass"
        elif checked.passed:
            passes = counted(checked.successes, "success", "successes")
            how = f" and rolls {listed(faces)}: {passes}, by a margin of {checked.margin}"
        else:
            how = f" and rolls {listed(faces)}: {-checked.margin} too high"
        why = f" {purpose}" if purpose else ""
        clue = overturn_clue(checked.passed, passed, "it works", "it fails")
        play.say(
            f"{fighter.name} checks {pool}{why}{how}.{clue}",
            fighter,
            dice=pool.marked(faces),
            verdict="Pass" if passed else "Fail",
            tone=tone_for(fighter, good=passed),
            headline=f"{fighter.name} checks {pool.name}{why}.{clue}",
        )
        if truth:
            rolled = f"{listed(counting)} on" if counting else "no roll at"
            play.tell_referee(f"a card makes it {rolled} {truth}", truth.marked(counting))
    return replace(checked, passed=passed) if truth else checked
