"""A contest that the referee calls. Foes roll at once, and each player in their own time."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.games.kiwf.engine.checks import Pool, pool_for
from rules.games.kiwf.engine.contests import Score, Scoring, chance_to_win
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play, Roster, tone_for
from rules.games.kiwf.moves.arguments import ExtraDice, all_named, none_if_refused, trait_key
from rules.games.kiwf.state import Contest, KiwfTable, Sheet, Side, Stranger
from rules.games.kiwf.traits import MAX_PIPS, Trait
from rules.moves import Args, Id, Ids, OnCharacter, Who, Word, play_move
from rules.refusal import Refusal
from rules.table import Creature
from rules.words import listed

_SCORING = Scoring("side of the contest")
# The id of the side that has no sheet.
STRANGER = "stranger"


def sides_of(roster: Roster, contest: Contest) -> dict[Fighter, Side]:
    def roller(side: Side) -> Fighter | None:
        if contest.stranger and side.creature == STRANGER:
            sheet = Sheet(traits=(contest.stranger.trait,))
            return roster.of(Creature(STRANGER, contest.stranger.name, sheet, foe=True))
        return roster.get(side.creature)

    found = ((roller(side), side) for side in contest.sides)
    return {fighter: side for fighter, side in found if fighter and fighter.in_play}


def side_pool(fighter: Fighter, side: Side, contest: Contest) -> Pool:
    about = (contest.subject,)
    return pool_for(fighter, side.trait, side.extra_dice, armor=contest.armor, about=about)


def contest_chance(roster: Roster, contest: Contest, fighter: Fighter) -> Fraction | None:
    sides = sorted(sides_of(roster, contest).items(), key=lambda item: item[0] is not fighter)
    pools = tuple(side_pool(each, side, contest) for each, side in sides)
    return chance_to_win(pools, tuple(side.successes for _, side in sides))


def _contest(roster: Roster) -> Contest:
    if roster.scene.contest is None:
        raise Refusal("No contest is under way.")
    return roster.scene.contest


def _roll(
    play: Play, contest: Contest, rolls: Callable[[Fighter], bool], scoring: Scoring = _SCORING
) -> None:
    """Roll for the sides that have not, where `rolls` says so. The last roll settles it."""
    sides = sides_of(play, contest)
    pools = {fighter: side_pool(fighter, side, contest) for fighter, side in sides.items()}
    for fighter in [f for f, side in sides.items() if side.successes is None and rolls(f)]:
        seen, true = scoring.score(play, fighter, pools[fighter])
        sides[fighter] = replace(sides[fighter], successes=seen, unseen=true - seen)
    scores = {
        fighter: Score(side.successes, side.successes + side.unseen)
        for fighter, side in sides.items()
        if side.successes is not None
    }
    play.answer(winner=None)
    if len(scores) < len(sides):
        play.scene = replace(play.scene, contest=replace(contest, sides=tuple(sides.values())))
        return
    play.scene = replace(play.scene, contest=None)
    if not scores:
        play.say("Nobody is left to finish the contest.")
        return
    winner = scoring.winner(play, pools, scores)
    text = f"{winner.name} wins the contest{f' of {contest.subject}' if contest.subject else ''}."
    play.say(text, winner, verdict="Wins", tone=tone_for(winner, good=True))
    concerned = tuple(fighter.id for fighter in sides if fighter.id != STRANGER)
    play.lines[-1] = replace(play.lines[-1], concerns=concerned)
    play.answer(winner=winner.id)


class CallContest(Args):
    characters: Ids
    trait: Id
    subject: Word = ""
    armor: bool = False
    # One side may roll another trait, or more dice.
    challenger: Id = ""
    challenger_trait: Id = ""
    challenger_dice: ExtraDice = 0
    stranger: Word = Field("", description="The name of one more side, which has no sheet.")
    stranger_pips: Annotated[int, Field(ge=1, le=MAX_PIPS)] = 3
    secret: bool = Field(
        False, description="Roll every side at once, for referees only. A hidden foe implies this."
    )


@play_move(Who.REFEREE)
def call_contest(play: Play, args: CallContest) -> None:
    """Set two or more against each other. The most successes wins."""
    rivals = all_named(play, filter(None, (args.challenger, *args.characters)))
    secret, waiting = args.secret or any(f.hidden for f in rivals), play.scene.contest
    if waiting and not secret:
        raise Refusal("A contest is under way. Settle it or call it off first.")
    if not rivals or len(rivals) + bool(args.stranger) < 2:
        raise Refusal("A contest needs at least two sides.", field="characters")
    sides = tuple(
        Side(f.id, trait_key(f, args.challenger_trait or args.trait), args.challenger_dice)
        if f.id == args.challenger
        else Side(f.id, trait_key(f, args.trait))
        for f in rivals
    )
    contest = Contest(args.subject, sides, args.armor)
    if args.stranger:
        trait = Trait(rivals[0].trait(args.trait).name, args.stranger_pips)
        sides += (Side(STRANGER, trait.key),)
        contest = replace(contest, sides=sides, stranger=Stranger(args.stranger, trait))
    names = listed(
        f"{f.name} ({f.trait(s.trait).name})" for f, s in sides_of(play, contest).items()
    )
    subject = f" of {args.subject}" if args.subject else ""
    play.say(f"The referee calls a contest{subject} between {names}.")
    _roll(play, contest, lambda fighter: fighter.foe or secret, replace(_SCORING, secret=secret))
    if secret:
        play.scene = replace(play.scene, contest=waiting)
        play.lines = [replace(line, secret=True) for line in play.lines]


def _yet_to_roll(roster: Roster, creature_id: str) -> Fighter:
    fighter = roster.active(creature_id)
    side = sides_of(roster, _contest(roster)).get(fighter)
    if side is None or side.successes is not None:
        raise Refusal(f"{fighter.name} has no roll to make in this contest.")
    return fighter


@none_if_refused
def _chance(table: KiwfTable, args: OnCharacter) -> Fraction | None:
    roster = Roster(table)
    return contest_chance(roster, _contest(roster), _yet_to_roll(roster, args.character))


@play_move(chance=_chance)
def answer_contest(play: Play, args: OnCharacter) -> None:
    """Roll one's side of the contest. The last roll settles it, ties and all."""
    roller = _yet_to_roll(play, args.character)
    _roll(play, _contest(play), lambda fighter: fighter is roller)


@play_move(Who.REFEREE)
def settle_contest(play: Play, args: Args) -> None:
    """Roll for every side that has not rolled."""
    _roll(play, _contest(play), lambda fighter: True)


@play_move(Who.REFEREE)
def call_off_contest(play: Play, args: Args) -> None:
    """End the contest with no winner."""
    _contest(play)
    play.scene = replace(play.scene, contest=None)
    play.say("The referee calls the contest off.")
