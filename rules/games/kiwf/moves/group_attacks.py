"""Several foes attacking as one command."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pydantic import Field

from rules import foe_groups
from rules.dice.source import Dice
from rules.games.kiwf.engine.attacks import attack_ids
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.melee import chances_to_strike
from rules.games.kiwf.engine.play import Roster
from rules.games.kiwf.moves import attacks
from rules.games.kiwf.state import KiwfTable
from rules.log import LogLine, folded
from rules.moves import Outcome, Who, move
from rules.refusal import Refusal
from rules.words import counted, listed

# What the entry says without being unfolded, besides its own summary.
_NEWS = ("Dying", "Dead", "Out")


class GroupAttack(foe_groups.GroupAttack):
    spare_fallen: bool = Field(
        False, description="Those whose target falls hold their attack, and may make it later."
    )


def targets_for_foes(roster: Roster) -> list[Fighter]:
    return [fighter for fighter in roster.able_to_fight() if not fighter.foe]


def proposed_targets(roster: Roster, foes: Sequence[str]) -> dict[str, str]:
    """The dying, and those who have kept out of the fight, only where there is nobody else."""
    party = targets_for_foes(roster)
    fighting = [fighter for fighter in party if fighter.faces is not None] or party
    standing = [fighter for fighter in fighting if fighter.hit_dice] or fighting
    targets = [fighter.id for fighter in standing]
    chosen = {
        f: t for f, t in roster.turns.aims if f in foes and t in (*targets, foe_groups.NOBODY)
    }
    return foe_groups.spread(foes, targets, lambda foe: roster.named(foe).melee) | chosen


def _players_chances(table: KiwfTable) -> set[tuple[str, str, str]]:
    roster = Roster(table)
    return {
        (fighter.id, target.id, timing)
        for fighter in roster.party()
        for target, timing in chances_to_strike(roster, fighter)
        if target.foe
    }


@move(Who.REFEREE)
def group_attack(table: KiwfTable, args: GroupAttack, dice: Dice) -> Outcome[KiwfTable]:
    """Have foes make their usual attacks, one after another, as one entry in the open.

    It stops when an attack gives a player a chance to strike. The answer has `attacked`, the foes
    that did, `hits`, one for each of those, and `waiting`, the foes that did not.
    """
    start = Roster(table)
    aims = args.aims(partial(proposed_targets, start))
    for foe, target in aims:
        start.active(target)
        if not start.active(foe).foe:
            raise Refusal(f"{start.named(foe).name} is not a foe.", field="characters")
    lines: list[LogLine] = []
    hits: dict[str, bool] = {}
    chances, strikers = _players_chances(table), set[str]()
    for foe, target in aims:
        attacker, victim = map(Roster(table).named, (foe, target))
        has_fallen = args.spare_fallen and victim.status is not start.named(target).status
        if strikers or has_fallen or not (attacker.in_play and victim.in_play):
            continue
        order = attacks.Attack(character=foe, target=target, ability=attack_ids(attacker)[0])
        outcome = attacks.attack(table, order, dice)
        table, hits[foe] = outcome.table, bool(outcome.answer["hit"])
        lines += folded(outcome.lines, unless=lambda line: line.verdict in _NEWS)
        strikers = {who for who, *_ in _players_chances(table) - chances}
    end = Roster(table)
    waiting = [end.named(foe) for foe, _ in aims if foe not in hits]
    asked = dict.fromkeys(args.characters, foe_groups.NOBODY) | dict(aims) if waiting else {}
    turns = replace(end.turns, aims=tuple(aim for aim in asked.items() if aim[0] not in hits))
    table = replace(table, scene=replace(table.scene, turns=turns))
    story = (*_summary(start, end, aims, hits), *lines, *_held_back(end, waiting, strikers))
    return Outcome(
        table,
        story,
        {"attacked": [*hits], "hits": [*hits.values()], "waiting": [foe.id for foe in waiting]},
    )


def _summary(
    start: Roster, end: Roster, aims: list[tuple[str, str]], hits: dict[str, bool]
) -> Iterator[LogLine]:
    foes = [end.named(foe) for foe in hits]
    name, landed = foe_groups.name_of([foe.creature for foe in foes]), sum(hits.values())
    yield LogLine(
        f"{name} attack{'s' * (len(foes) == 1)}.",
        verdict=f"{landed} of {len(foes)} hit",
        tone="bad" if landed else "good",
    )
    for target, count in Counter(target for foe, target in aims if hits.get(foe)).items():
        victim = end.named(target)
        lost = start.named(target).hit_dice - victim.hit_dice
        toll = f"loses {counted(lost, 'hit die')}" if lost > 0 else "loses no hit die"
        yield LogLine(f"{victim.name} takes {counted(count, 'hit')} and {toll}.")


def _held_back(end: Roster, waiting: list[Fighter], strikers: set[str]) -> Iterator[LogLine]:
    players = listed(fighter.name for fighter in end.party() if fighter.id in strikers)
    why = f"{players} may strike first" if players else "a target has fallen"
    for hidden in (False, True):
        if names := listed(foe.name for foe in waiting if foe.hidden == hidden):
            yield LogLine(f"Yet to attack, since {why}: {names}.", secret=hidden)
