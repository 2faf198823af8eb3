"""Damage on its way through armor to the highest hit die."""

from typing import Literal, NamedTuple

from rules.games.kiwf.armor import Piece
from rules.games.kiwf.engine.fighter import NO_KEYWORDS, Fighter
from rules.games.kiwf.engine.hit_dice import drop, hit_die, join, lose_die
from rules.games.kiwf.engine.play import Play, tone_for
from rules.log import Die
from rules.words import counted, listed

Harm = Literal["attack", "followup", "hazard", "direct"]
_NAMES = {
    "attack": "damage",
    "followup": "follow-up damage",
    "hazard": "hazard damage",
    "direct": "direct damage",
}


class HiddenDamage(NamedTuple):
    """What a card's hidden or false properties add to a blow, and the blow's real keywords."""

    amount: int
    keywords: frozenset[str]


def spend_armor_die(fighter: Fighter, wanted: int | None = None) -> int:
    """Spend a die of the pips wanted, or else the highest. Gives its pips, or 0 if none is left."""
    piece = _spend_from(fighter, wanted)
    return piece.pips if piece else 0


def _spend_from(fighter: Fighter, wanted: int | None) -> Piece | None:
    spent = fighter.spent_armor
    chosen = None
    for piece in fighter.worn:
        if spent.get(piece.id, 0) < piece.dice and (chosen is None or piece.pips == wanted):
            chosen = piece
    if chosen:
        spent[chosen.id] = spent.get(chosen.id, 0) + 1
    return chosen


def mend_armor_die(fighter: Fighter, wanted: int | None = None) -> int:
    for piece in fighter.worn:
        if (spent := fighter.spent_armor.get(piece.id, 0)) and wanted in (None, piece.pips):
            fighter.spent_armor[piece.id] = min(spent, piece.dice) - 1
            return piece.pips
    return 0


def take_damage(
    play: Play,
    target: Fighter,
    amount: int,
    kind: Harm,
    keywords: frozenset[str] = NO_KEYWORDS,
    by: Fighter | None = None,
    hidden_damage: HiddenDamage | None = None,
) -> bool:
    """Deal one packet of damage. True if it got through to someone who was already dying."""
    faces = target.faces if target.faces is not None else join(play, target)
    felt = amount
    if "damage_taken" in target.boosts:
        felt = max(0, amount + target.boost("damage_taken", keywords))
    piece = None
    if felt > 0 and target.worn:
        if kind == "attack":
            piece = _spend_from(target, target.armor_picked or target.sheet.armor_first)
        elif kind == "hazard":
            piece = next((p for p in target.worn if p.pips == target.armor_pips), None)
    pips = piece.pips if piece else target.armor_pips if felt > 0 and kind == "hazard" else 0
    through = seen = felt - pips if felt > pips else 0
    if hidden_damage or target.cards.truth is not None:
        more, keywords = hidden_damage or (0, keywords)
        through = max(0, amount + more) + target.actual().boost("damage_taken", keywords)
        through = max(0, through - (0 if piece and piece.id in target.cards.fakes else pips))
    highest = faces[0] if faces else 0
    if play.narrating:
        # The sum is told as it seems unless the die itself shows otherwise.
        alike = min(seen, highest or 1) == min(through, highest or 1)
        harm = "more" if through > seen else "less"
        clue = "" if alike else f" That is {harm} harm than it should be."
        _narrate(play, target, kind, amount, felt, pips, highest, seen if alike else through, clue)
        if through != seen:
            play.tell_referee(f"a card lets {through} damage through, not {seen}")
    if not through:
        return False
    if not highest:
        return True
    if through < highest:
        faces[0] -= through
        faces.sort(reverse=True)
    else:
        lose_die(target, highest)
        if not faces:
            drop(play, target, by)
    return False


def _narrate(
    play: Play,
    target: Fighter,
    kind: Harm,
    amount: int,
    felt: int,
    pips: int,
    highest: int,
    through: int,
    clue: str,
) -> None:
    parts, dice = [], []
    if felt != amount:
        parts.append(f"{'a weakness' if felt > amount else 'resistance'} makes it {felt}")
    if pips:
        stopped = pips if felt > pips else "it all"
        parts.append(f"{'an armor die' if kind == 'attack' else 'armor'} stops {stopped}")
        dice.append(Die(pips, look="armor", mark="lost" if kind == "attack" else ""))
    if through and through < highest:
        parts.append(f"the {highest} drops to {highest - through}")
        dice.append(hit_die(target, highest - through))
    elif through and highest:
        parts.append(f"the {highest} is lost")
        dice.append(hit_die(target, highest, "lost"))
    elif through and target.spared:
        parts.append("it is part of the same blow, and does no more")
    elif through:
        parts.append("there is no hit die left to take it")
    taken = f"{through} after armor" if through and pips else through or amount
    play.say(
        f"{target.name} takes {amount} {_NAMES[kind]}{': ' if parts else ''}{', '.join(parts)}."
        + clue,
        target,
        dice=dice,
        verdict=f"−{through}" if through else "Stopped",
        tone=tone_for(target, good=not through),
        headline=f"{target.name} takes {taken}: {parts[-1]}.{clue}" if parts[1:] else "",
    )


def remove_dice(play: Play, target: Fighter, count: int, by: Fighter | None = None) -> bool:
    """Take whole dice, highest first. True if the target was already dying."""
    faces = join(play, target)
    if not faces:
        return count > 0
    gone = faces[:count]
    for face in gone:
        lose_die(target, face)
    if gone and play.narrating:
        play.say(
            f"{target.name} loses {counted(len(gone), 'whole hit die')}: the {listed(gone)}.",
            target,
            dice=(hit_die(target, face, "lost") for face in gone),
            verdict=f"−{len(gone)} HD",
            tone=tone_for(target, good=False),
        )
    if not faces:
        drop(play, target, by)
    return False
