"""Contests and initiative: a die for each pip, and those tied for the lead roll again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from rules.games.kiwf.engine.checks import Pool, pool_for
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.odds import successes_chances
from rules.log import Die
from rules.words import counted, listed

# After this many ties a plain die decides, and after as many again the first side does.
MAX_TIES = 20


class Score(NamedTuple):
    """What the table sees, and what counts. They differ only where a card lies."""

    seen: int
    true: int


@dataclass(frozen=True, slots=True)
class Scoring:
    """How a contest is scored: by most successes, or by the highest passing die."""

    what: str
    by_successes: bool = True
    secret: bool = False

    def _throw(self, play: Play, fighter: Fighter, count: int) -> Sequence[int]:
        if self.secret and play.narrating:
            return play.dice.roll_hidden(count, label=f"{fighter.name}’s {self.what}")
        return play.roll(fighter, count, self.what)

    def _count(self, faces: Sequence[int], mark: int) -> int:
        passing = [face for face in faces if face <= mark]
        return len(passing) if self.by_successes else max(passing) if passing else 0

    def score(self, play: Play, fighter: Fighter, pool: Pool) -> Score:
        faces = self._throw(play, fighter, pool.contest_dice)
        score = self._count(faces, pool.mark)
        if play.narrating:
            result = counted(score, "success", "successes")
            if not self.by_successes:
                result = f"the best that passes is {score}"
            rolled = f"rolls {listed(faces)} on {pool}" if faces else f"has no dice at {pool}"
            play.say(
                f"{fighter.name} {rolled}: {result if score else 'nothing passes'}.",
                fighter,
                dice=pool.marked(faces),
                verdict=str(score),
                secret=self.secret,
                headline=f"{fighter.name} rolls {pool.name}.",
            )
        if (truth := pool.truth) is None:
            return Score(score, score)
        faces = play.true_faces(fighter, faces, truth.contest_dice, self.what)
        true_score = self._count(faces, truth.mark)
        if play.narrating:
            play.tell_referee(f"a card makes it {true_score} on {truth}", truth.marked(faces))
        return Score(score, true_score)

    def _plain(self, play: Play, fighter: Fighter) -> Score:
        (face,) = self._throw(play, fighter, 1)
        if play.narrating:
            text = f"{fighter.name} rolls a plain die: {face}."
            play.say(text, fighter, dice=(Die(face),), secret=self.secret)
        return Score(face, face)

    def _deadlocked(self, pools: Sequence[Pool]) -> bool:
        """Nobody can pass, or every die must and all have as many."""
        if all(pool.mark <= 0 for pool in pools):
            return True
        certain = self.by_successes and all(pool.mark >= 6 for pool in pools)
        return certain and len({pool.contest_dice for pool in pools}) == 1

    def winner(
        self, play: Play, pools: Mapping[Fighter, Pool], scores: Mapping[Fighter, Score]
    ) -> Fighter:
        """Settle a contest from everyone's first roll."""
        for ties in range(2 * MAX_TIES):
            leaders = _leaders({fighter: score.true for fighter, score in scores.items()})
            if play.narrating and leaders != _leaders({f: s.seen for f, s in scores.items()}):
                play.say("And yet it turns out otherwise.", *scores, secret=self.secret)
            if len(leaders) == 1:
                break
            if play.narrating:
                names = listed(fighter.name for fighter in leaders)
                play.say(f"{names} are tied, and roll again.", *leaders, secret=self.secret)
            if ties >= MAX_TIES or self._deadlocked([pools[fighter] for fighter in leaders]):
                scores = {fighter: self._plain(play, fighter) for fighter in leaders}
            else:
                scores = {f: self.score(play, f, pools[f]) for f in leaders}
        return max(scores, key=lambda fighter: scores[fighter].true)


def _leaders(scores: Mapping[Fighter, int]) -> list[Fighter]:
    best = max(scores.values())
    return [fighter for fighter, score in scores.items() if score == best]


def initiative_pool(fighter: Fighter) -> Pool:
    """On the trait that the player has chosen, or else on their best."""
    allowed = [fighter.key_for(name) for name in fighter.trait_list.initiative]
    if fighter.sheet.initiative_trait in allowed:
        allowed = [fighter.sheet.initiative_trait]
    about = ("initiative",)
    pools = (pool_for(fighter, key, armor=True, about=about, initiative=True) for key in allowed)
    return max(pools, key=lambda pool: (pool.mark, pool.extra))


@lru_cache(maxsize=512)
def chance_to_win(pools: tuple[Pool, ...], rolled: tuple[int | None, ...]) -> Fraction | None:
    """The first side's chance in a contest of successes, given those who have rolled already.

    None for a crowd, where the ways to tie are too many to be worth adding up.
    """
    count = len(pools)
    if count == 1:
        return Fraction(1)
    if count > 6:
        return None
    fresh = all(score is None for score in rolled)
    tables = [
        dict(enumerate(successes_chances(pool.mark, pool.contest_dice)))
        if score is None
        else {score: Fraction(1)}
        for pool, score in zip(pools, rolled, strict=True)
    ]
    below = {
        score: [sum(p for s, p in table.items() if s < score) for table in tables]
        for score in tables[0]
    }
    win = all_tie = Fraction(0)
    for mask in range(1, 2**count, 2):
        tied = [i for i in range(count) if mask >> i & 1]
        chance = sum(
            prod(tables[i].get(score, 0) if i in tied else below[score][i] for i in range(count))
            for score in tables[0]
        )
        if fresh and len(tied) == count:
            all_tie = Fraction(chance)
        elif chance:
            win += chance * (chance_to_win(tuple(pools[i] for i in tied), (None,) * len(tied)) or 0)
    return Fraction(1, count) if all_tie == 1 else win / (1 - all_tie)
