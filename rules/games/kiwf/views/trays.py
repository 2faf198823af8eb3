"""The trays of hit dice and armor dice, and the damage form."""

from functools import lru_cache

from rules.controls import Choice, Control, Form, Input, Tap, tap
from rules.games.kiwf.armor import Piece
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.hit_dice import hit_die
from rules.games.kiwf.engine.play import Roster
from rules.inputs import number
from rules.log import Die
from rules.view_model import replace
from rules.widgets import Tray, TrayDie

_KINDS = (
    Choice("attack", "Attack"),
    Choice("followup", "Follow-up"),
    Choice("hazard", "Swarm or hazard"),
    Choice("direct", "Past armor"),
)
_KINDS_EXPLAINED = "An attack spends an armor die. Follow-up, from the same blow, ignores armor."


# These forms stay the same while the dice change, and are most of a sheet's buttons.
@lru_cache(maxsize=512)
def _held_die(who: str, sides: int, face: int | None) -> Form:
    spare = tap("Add a temporary die", "regain_hit_die", character=who, temporary=True)
    if face is None:
        lose = tap("Lose this die", "lose_hit_die", character=who)
        return Form("Hit die", (), (lose,), hint="Hit dice are rolled when a fight starts.")
    turns = (
        replace(
            tap(f"Turn to {to}", "set_hit_die", character=who, face=face, to=to),
            die=Die(to, sides, look="hit"),
            group="Turn it to",
        )
        for to in range(1, sides + 1)
        if to != face
    )
    lose = tap("Lose this die", "lose_hit_die", character=who, face=face)
    return Form(f"Hit die showing {face}", (), (*turns, lose, spare))


def _lost_die(fighter: Fighter) -> Form:
    back = tap("Give it back", "regain_hit_die", character=fighter.id)
    if fighter.faces is None:
        return Form("Lost hit die", (), (back,))
    faces = (
        replace(
            tap(f"Give back a {face}", "regain_hit_die", character=fighter.id, face=face),
            die=hit_die(fighter, face),
            group="Give it back showing",
        )
        for face in range(1, fighter.sides + 1)
    )
    return Form("Lost hit die", (), (*faces, replace(back, label="Give it back and roll it")))


def hit_tray(roster: Roster, fighter: Fighter, *, live: bool) -> Tray:
    """A `live` tray has controls."""
    faces: list[int | None] = [*fighter.faces] if fighter.faces else [None] * fighter.hit_dice
    forms = (
        {face: _held_die(fighter.id, fighter.sides, face) for face in set(faces)} if live else {}
    )
    held = (TrayDie(hit_die(fighter, face), forms.get(face)) for face in faces)
    missing = max(0, fighter.max_hit_dice - fighter.hit_dice)
    lost = TrayDie(hit_die(fighter, None, "lost"), _lost_die(fighter) if live and missing else None)
    control: Control | None = None
    if live and fighter.faces is None:
        if roster.fight_is_on:
            control = tap("Join the fight", "join_fight", character=fighter.id)
        elif missing:
            control = tap("Rest", "rest", character=fighter.id)
    count = f"{fighter.hit_dice} of {fighter.max_hit_dice}"
    about = (
        "life, rolled when a fight starts" if fighter.faces is None else "life: hits wear them down"
    )
    dice = (*held, *[lost] * missing)
    return Tray("Hit dice", "hit", dice, count, control=control, about=about if live else "")


def _armor_die(fighter: Fighter, piece: Piece) -> Form:
    who, pips = fighter.id, piece.pips
    taps = [tap("Lose this die", "lose_armor_die", character=who, face=pips)]
    if fighter.sheet.armor_first and pips == fighter.worn[0].pips:
        taps.append(tap("Spend the highest first", "spend_armor_first", character=who))
    elif pips != (fighter.sheet.armor_first or fighter.worn[0].pips):
        taps.append(tap("Spend these first", "spend_armor_first", character=who, face=pips))
    taps += (
        replace(
            tap(f"Turn to {to}", "correct_armor", character=who, piece=piece.id, pips=to),
            die=Die(to, look="armor"),
            group=f"Change every die of {piece.name} to",
        )
        for to in range(1, 7)
        if to != pips and piece in fighter.sheet.armor
    )
    return Form(f"Armor die showing {pips}", (), tuple(taps), title=piece.name)


def armor_tray(roster: Roster, fighter: Fighter, *, live: bool) -> Tray:
    held: list[TrayDie] = []
    lost: list[TrayDie] = []
    for piece in fighter.worn:
        spent = min(piece.dice, fighter.spent_armor.get(piece.id, 0))
        die = Die(piece.pips, look="armor")
        held += [TrayDie(die, _armor_die(fighter, piece) if live else None)] * (piece.dice - spent)
        back = tap("Give it back", "regain_armor_die", character=fighter.id, face=piece.pips)
        form = Form("Spent armor die", (), (back,), title=piece.name) if live else None
        lost += [TrayDie(replace(die, mark="lost"), form)] * spent
    may_repair = live and lost and (roster.referee or not roster.fight_is_on)
    return Tray(
        "Armor dice",
        "armor",
        (*held, *lost),
        f"{len(held)} of {len(held) + len(lost)}" if fighter.worn else "",
        "No armor",
        tap("Repair", "repair", character=fighter.id) if may_repair else None,
        "each softens one hit" if live and fighter.worn else "",
    )


def damage_form(fighter: Fighter, label: str) -> Form:
    plain, inputs = plain_damage_form(fighter.id), []
    pips = sorted({piece.pips for piece in fighter.worn}, reverse=True)
    if len(pips) > 1:
        picks = (Choice("", "As usual"), *(Choice(str(p), f"A {p}") for p in pips))
        inputs.append(Input("armor_die", "Armor die to use", "one", "", picks, folded=True))
    if "damage_taken" in fighter.boosts:
        inputs.append(Input("keywords", "Its keywords", hint="fire, poison…", folded=True))
    return Form(label, (*plain.inputs, *inputs), plain.taps, title=f"Damage to {fighter.name}")


@lru_cache(maxsize=512)
def plain_damage_form(character: str) -> Form:
    who = (("character", character),)
    inputs = (
        Input("kind", "Kind", "one", "attack", _KINDS, hint=_KINDS_EXPLAINED),
        number("amount", "Another amount", None, 1, 9999),
    )
    amounts = (
        Tap(str(amount), "damage", (*who, ("amount", str(amount))), group="Tap how much")
        for amount in range(1, 13)
    )
    return Form("Damage", inputs, (*amounts, Tap("That much damage", "damage", who, primary=True)))
