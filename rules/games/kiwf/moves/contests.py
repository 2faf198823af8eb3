"""A contest that the referee calls. Foes roll at once, and each player in their own time."""

from dataclasses import replace
from fractions import Fraction

from rules.games.kiwf.engine.checks import Pool, pool_for
from rules.games.kiwf.engine.contests import Score, Scoring, chance_to_win
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play, Roster, tone_for
from rules.games.kiwf.moves.arguments import ExtraDice, all_named, none_if_refused, trait_key
from rules.games.kiwf.state import Contest, KiwfTable, Side
from rules.moves import Args, Id, Ids, OnCharacter, Who, Word, play_move
from rules.refusal import Refusal
from rules.words import listed

_SCORING = Scoring("side of the contest")


def sides_of(roster: Roster, contest: Contest) -> dict[Fighter, Side]:
    found = ((roster.get(side.creature), side) for side in contest.sides)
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


def _roll(play: Play, contest: Contest, rollers: list[Fighter]) -> None:
    sides = sides_of(play, contest)
    pools = {fighter: side_pool(fighter, side, contest) for fighter, side in sides.items()}
    for fighter in rollers:
        seen, true = _SCORING.score(play, fighter, pools[fighter])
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
    winner = _SCORING.winner(play, pools, scores)
    text = f"{winner.name} wins the contest{f' of {contest.subject}' if contest.subject else ''}."
    play.say(text, winner, verdict="Wins", tone=tone_for(winner, good=True))
    play.lines[-1] = replace(play.lines[-1], concerns=tuple(fighter.id for fighter in sides))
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


@play_move(Who.REFEREE)
def call_contest(play: Play, args: CallContest) -> None:
    """Set two or more against each other. The most successes wins."""
    if play.table.scene.contest:
        raise Refusal("A contest is under way. Settle it or call it off first.")
    rivals = all_named(play, filter(None, (args.challenger, *args.characters)))
    if len(rivals) < 2:
        raise Refusal("A contest needs at least two sides.", field="characters")
    if hidden := [fighter.name for fighter in rivals if fighter.hidden]:
        sentence = f"A contest is rolled in the open: reveal {listed(hidden)} first."
        raise Refusal(sentence, field="characters")
    sides = tuple(
        Side(f.id, trait_key(f, args.challenger_trait or args.trait), args.challenger_dice)
        if f.id == args.challenger
        else Side(f.id, trait_key(f, args.trait))
        for f in rivals
    )
    contest = Contest(args.subject, sides, args.armor)
    names = listed(
        f"{f.name} ({f.trait(s.trait).name})" for f, s in sides_of(play, contest).items()
    )
    subject = f" of {args.subject}" if args.subject else ""
    play.say(f"The referee calls a contest{subject} between {names}.")
    _roll(play, contest, [fighter for fighter in rivals if fighter.foe])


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
    _roll(play, _contest(play), [_yet_to_roll(play, args.character)])


@play_move(Who.REFEREE)
def settle_contest(play: Play, args: Args) -> None:
    """Roll for every side that has not rolled."""
    contest = _contest(play)
    late = [f for f, side in sides_of(play, contest).items() if side.successes is None]
    _roll(play, contest, late)


@play_move(Who.REFEREE)
def call_off_contest(play: Play, args: Args) -> None:
    """End the contest with no winner."""
    _contest(play)
    play.scene = replace(play.scene, contest=None)
    play.say("The referee calls the contest off.")
