"""A Monte Carlo forecast of a fight, simulated many times through the real rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import sqrt
from random import Random
from statistics import fmean, stdev

from rules.dice.source import Dice
from rules.forecasts import CharacterForecast, Estimate, Foes, Forecast, Forecaster
from rules.games.kiwf.bestiary import Group
from rules.games.kiwf.engine.checks import Pool
from rules.games.kiwf.engine.contests import Scoring, initiative_pool
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.foes import sheet_of
from rules.games.kiwf.engine.hit_dice import join
from rules.games.kiwf.engine.play import Play, Roster
from rules.games.kiwf.engine.recovery import survives
from rules.games.kiwf.engine.rounds import new_round
from rules.games.kiwf.engine.tactics import TACTICS, Plan, plan_for, take_turn
from rules.games.kiwf.library import FIGHTS, MONSTERS
from rules.games.kiwf.state import KiwfTable
from rules.refusal import Forbidden, NotFound, Refusal
from rules.table import Creature, Status
from rules.words import counted, listed

MAX_ROUNDS = 40
# A huge fight is played fewer times, and says so, so that no forecast runs for long.
MAX_TURNS = 400_000
_Z = 1.96
_TO_FACES = bytes(byte % 6 + 1 for byte in range(256))
_UNEVEN = bytes(range(252, 256))


def _chance(outcomes: Sequence[bool]) -> Estimate:
    """Wilson's interval, which stays honest when something never or always happened."""
    runs, seen = len(outcomes), fmean(outcomes)
    scale = 1 + _Z**2 / runs
    middle = (seen + _Z**2 / (2 * runs)) / scale
    half = _Z * sqrt(seen * (1 - seen) / runs + _Z**2 / (4 * runs**2)) / scale
    return Estimate(seen, max(0.0, min(seen, middle - half)), min(1.0, max(seen, middle + half)))


def _average(values: Sequence[int]) -> Estimate:
    mean, half = fmean(values), _Z * stdev(values) / sqrt(len(values))
    return Estimate(mean, max(0.0, mean - half), mean + half)


class _Simulation(Play):
    """Play with no log and no record of throws, and with its d6s drawn in bulk."""

    narrating = False

    def __init__(self, table: KiwfTable, generator: Random) -> None:
        super().__init__(table, Dice(generator))
        self._generator = generator
        self._faces = b""
        self._used = 0

    def roll(self, roller: Fighter, count: int, what: str, sides: int = 6) -> Sequence[int]:
        if sides != 6:
            return [self._generator.randint(1, sides) for _ in range(count)]
        start = self._used
        while start + count > len(self._faces):
            self._faces = self._generator.randbytes(8192).translate(_TO_FACES, _UNEVEN)
            start = 0
        self._used = start + count
        return self._faces[start : start + count]

    def everyone(self) -> list[Fighter]:
        return list(self.fighters.values())

    def get(self, creature_id: str) -> Fighter | None:
        return self.fighters.get(creature_id)


@dataclass(frozen=True)
class _Entrant:
    fighter: Fighter
    arrives: int
    plan: Plan
    initiative: Pool


def _set_up(table: KiwfTable, fight: Foes) -> tuple[KiwfTable, dict[str, int]]:
    """The table with just this fight's combatants, and the round in which latecomers arrive."""
    groups: tuple[Group, ...] = table.scene.reserves
    creatures = {i: c for i, c in table.creatures.items() if c.in_play and not (fight and c.foe)}
    if isinstance(fight, tuple):
        groups = tuple(Group(one.id, one.count or 1) for one in fight)
    elif fight:
        if fight not in table.shelf(FIGHTS):
            raise NotFound("That fight is not in the library.")
        groups = table.shelf(FIGHTS)[fight].groups
    began = table.scene.turns.round if fight else 0
    ids, arrivals = (f"forecast:{n}" for n in count()), {}
    for group in groups:
        if monster := table.shelf(MONSTERS).get(group.monster):
            for _ in range(group.count):
                foe = Creature(next(ids), monster.name, sheet_of(monster), foe=True)
                creatures[foe.id] = foe
                arrivals[foe.id] = began + group.arrives
    return replace(table, creatures=creatures, private=False), arrivals


def _entrants(table: KiwfTable, arrivals: dict[str, int]) -> list[_Entrant]:
    roster = Roster(table)
    everyone = roster.able_to_fight()
    party = [fighter for fighter in everyone if not fighter.foe]
    foes = [fighter for fighter in everyone if fighter.foe and not fighter.trap]
    if not party:
        raise Refusal("A forecast needs at least one character in the party.")
    if not foes:
        raise Refusal("A forecast needs at least one foe that is not a trap.")
    for fighter in everyone:
        fighter.hidden = False
        fighter.melee = [i for i in fighter.melee if i in table.creatures]
    return [
        _Entrant(
            f,
            arrivals.get(f.id, 0),
            plan_for(roster, f, party if f.foe else foes),
            initiative_pool(f),
        )
        for f in everyone
    ]


def _party_goes_first(play: _Simulation, entrants: dict[str, _Entrant], scoring: Scoring) -> bool:
    pools = {}
    for fighter in play.fighters.values():
        if fighter.in_play and not fighter.helpless:
            entrant = entrants[fighter.id]
            unchanged = fighter.boosts is entrant.fighter.boosts
            pools[fighter] = entrant.initiative if unchanged else initiative_pool(fighter)
    scores = {fighter: scoring.score(play, fighter, pool) for fighter, pool in pools.items()}
    return not scores or not scoring.winner(play, pools, scores).foe


def _fight(play: _Simulation, entrants: dict[str, _Entrant]) -> tuple[bool, int]:
    """Play once, and give whether the party won and in how many rounds."""
    play.fighters, play.turns = {}, play.table.scene.turns
    party: list[Fighter] = []
    foes: list[Fighter] = []
    to_defeat: list[Fighter] = []
    coming = sorted(entrants.values(), key=lambda entrant: -entrant.arrives)
    scoring = Scoring("initiative", play.options.most_successes)
    party_first = False
    for rounds in range(1, MAX_ROUNDS + 1):
        while coming and (
            coming[-1].arrives <= play.turns.round + 1 or not any(f.in_play for f in to_defeat)
        ):
            fighter = coming.pop().fighter.copy()
            play.fighters[fighter.id] = fighter
            join(play, fighter)
            (foes if fighter.foe else party).append(fighter)
            if fighter.foe and not fighter.trap:
                to_defeat.append(fighter)
        new_round(play)
        if rounds == 1 or not play.options.roll_initiative_once:
            party_first = _party_goes_first(play, entrants, scoring)
        else:
            party_first = not party_first
        sides = ((party, to_defeat), (foes, party))
        for allies, opponents in sides if party_first else reversed(sides):
            for fighter in allies:
                if fighter.in_play and not fighter.helpless:
                    if not (standing := [other for other in opponents if other.in_play]):
                        break
                    take_turn(play, fighter, entrants[fighter.id].plan, allies, standing)
            if not any(fighter.in_play for fighter in party):
                return False, rounds
            if not coming and not any(foe.in_play for foe in to_defeat):
                return True, rounds
    return False, MAX_ROUNDS


def _foes_text(entrants: list[_Entrant]) -> str:
    foes = (entrant.fighter for entrant in entrants if entrant.fighter.foe)
    kinds = [foe.sheet.stats.kind if foe.sheet.stats else foe.name for foe in foes]
    return listed(f"{kinds.count(kind)} × {kind}" for kind in dict.fromkeys(kinds))


def forecast(table: KiwfTable, fight: Foes, generator: Random, runs: int = 1000) -> Forecast:
    """Forecast a fight against the party.

    It counts hidden foes and reads the bestiary, so it is for referees alone.
    """
    if not table.viewer.referee:
        raise Forbidden("Only a referee can forecast a fight.")
    if runs < 2:
        raise Refusal("A forecast needs at least two runs.")
    table, arrivals = _set_up(table, fight)
    entrants = _entrants(table, arrivals)
    by_id = {entrant.fighter.id: entrant for entrant in entrants}
    party = [entrant.fighter for entrant in entrants if not entrant.fighter.foe]
    play = _Simulation(table, generator)
    wins: list[bool] = []
    lengths: list[int] = []
    deaths: list[list[bool]] = []
    losses: list[list[int]] = []
    turns = 0
    while len(wins) < runs and (turns < MAX_TURNS or len(wins) < 2):
        won, rounds = _fight(play, by_id)
        turns += rounds * len(entrants)
        after = [play.fighters[fighter.id] for fighter in party]
        wins.append(won)
        lengths.append(rounds)
        losses.append([max(0, b.hit_dice - a.hit_dice) for b, a in zip(party, after, strict=True)])
        deaths.append(
            [not f.in_play or (f.status is Status.DYING and not survives(play, f)) for f in after]
        )
    undecided = f"A fight still open after {counted(MAX_ROUNDS, 'round')} is not a win."
    return Forecast(
        foes=_foes_text(entrants),
        runs=len(wins),
        win=_chance(wins),
        anyone_dies=_chance([any(run) for run in deaths]),
        rounds=_average(lengths),
        dice_lost=_average([sum(run) for run in losses]),
        characters=tuple(
            CharacterForecast(
                f.id, f.name, _chance([d[n] for d in deaths]), _average([x[n] for x in losses])
            )
            for n, f in enumerate(party)
        ),
        tactics=(*TACTICS, undecided),
    )


FORECASTER: Forecaster[KiwfTable] = Forecaster(
    lambda table: {key: fight.name for key, fight in table.shelf(FIGHTS).items()}, forecast
)
