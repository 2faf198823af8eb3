"""The forms and buttons that roll dice, each with its chance."""

from dataclasses import replace
from fractions import Fraction

from rules.controls import Form, Input, Tap, primary, tap
from rules.games.brimstone.content import MAX_VIGOUR, Spell, sides
from rules.games.brimstone.engine.card_bonuses import equipped
from rules.games.brimstone.engine.card_powers import Power, card_weapons
from rules.games.brimstone.engine.play import foes_in_sight
from rules.games.brimstone.moves.attacks import Style, arms, attack, skill_with
from rules.games.brimstone.moves.checks import check
from rules.games.brimstone.moves.defenses import brace_reduction, defend
from rules.games.brimstone.moves.rests import rest
from rules.games.brimstone.moves.spells import LOCKS_AT, aims_at_foes, cast, takes_several
from rules.games.brimstone.state import DIFFICULTIES, NORMAL, Blow, Figure, GameTable
from rules.games.brimstone.views.inputs import (
    MODIFIER,
    any_of,
    attribute_field,
    by_id,
    die_field,
    skill_field,
    with_odds,
)
from rules.inputs import number, one_of
from rules.words import counted, listed, minus, percent

# Label, small print, style, and how many skill dice go on the hit roll.
_STYLES: tuple[tuple[str, str, Style, int], ...] = (
    ("Aim to hit", "skill die on the hit roll", "tactical", 1),
    ("Aim to hurt", "skill die on the damage", "tactical", 0),
    ("Defensive", "skill die on your defenses", "defensive", 0),
    ("Multi-attack", "skill die hurts a second foe", "multi-attack", 0),
    ("All-in to hit", "two dice on the hit, no defense", "all-in", 2),
    ("All-in to hurt", "two dice on damage, no defense", "all-in", 0),
    ("All-in, split", "a die on each, no defense", "all-in", 1),
)


def check_form(table: GameTable, who: Figure, skill: str = "") -> Form:
    """With a skill named, the form for that skill alone."""
    fields = (
        attribute_field(equipped(table, who)),
        Input("skill", "", "hidden", skill) if skill else skill_field(table, who),
        MODIFIER,
    )
    taps = (
        replace(
            with_odds(table, word.title(), check, fields, character=who.id, difficulty=needs),
            hint=f"reach {needs}",
            primary=needs == NORMAL,
        )
        for word, needs in DIFFICULTIES.items()
    )
    return Form("Check", fields, tuple(taps), title=f"Check with {skill}" if skill else "")


def _weapon_field(table: GameTable, who: Figure, first: str) -> Input:
    """Unless one is named, a card that costs no charge is the likeliest to be wanted."""
    powers = card_weapons(table, who)
    free = (power.name for power in powers if not power.charged)
    costs = {power.name: ", for a charge" for power in powers if power.charged}
    pairs = (
        (
            w.name,
            f"{w.name} {w.die}{costs.get(w.name, '')}"
            + ("" if skill_with(who.sheet, w) else ", no skill"),
        )
        for w in arms(table, who)
    )
    return one_of("weapon", "Weapon", pairs, first or next(free, None))


def _out_of_turn(table: GameTable, who: Figure) -> str:
    fight = table.scene.fight
    waits = fight and fight.holds(who.id) and not (fight.is_due(who.id) or who.id in fight.extra)
    return f"It is not {who.name}’s turn." if waits else ""


def _attack_taps(
    table: GameTable, who: Figure, fields: list[Input], *, lone_foe: bool
) -> tuple[Tap, ...]:
    """With no weaponry skill there is no die to spend, and every style comes to the same."""
    if not any(skill_with(who.sheet, weapon) for weapon in arms(table, who)):
        return (primary(with_odds(table, "Roll the attack", attack, fields, character=who.id)),)
    first, *rest = (
        replace(
            with_odds(table, label, attack, fields, character=who.id, style=style, to_hit=on_hit),
            hint=hint,
            folded=style != "tactical",
        )
        for label, hint, style, on_hit in _STYLES
        if not (lone_foe and style == "multi-attack")
    )
    return primary(first), *rest


def attack_form(table: GameTable, who: Figure, weapon: str = "") -> Form:
    foes = by_id(foes_in_sight(table))
    fields = [_weapon_field(table, who, weapon)]
    if foes:
        fields.append(one_of("target", "Target", foes))
    else:
        fields.append(number("defense", "Number to hit", NORMAL, 1, 99))
    if len(foes) > 2:
        others = (("", "The next foe"), *foes)
        fields.append(one_of("second_target", "A multi-attack’s second", others, folded=True))
    ways = (("fortitude", "Fortitude"), ("finesse", "Finesse"), ("wits", "Wits, if creative"))
    fields += [
        one_of("attribute", "Attribute", (("", "The weapon’s"), *ways), folded=True),
        MODIFIER,
    ]
    taps = _attack_taps(table, who, fields, lone_foe=len(foes) == 1)
    title, hint = f"{who.name} attacks", _out_of_turn(table, who)
    if taps[1:] and not hint:
        hint = "All-in and the other styles are under More."
    return Form("Attack", tuple(fields), taps, title, hint, primary=not weapon)


def defense_taps(
    table: GameTable, who: Figure, blow: Blow | None, fields: tuple[Input, ...] = ()
) -> tuple[Tap, Tap]:
    which = {"character": who.id} | ({"blow": blow.id} if blow else {})
    brace = with_odds(table, "Brace", defend, fields, how="brace", **which)
    dodge = with_odds(table, "Dodge", defend, fields, how="dodge", **which)
    held, failed = (brace_reduction(table, who, held=held) for held in (True, False))
    cuts = (
        f"stops {minus(held)}, or {minus(failed)} if it fails"
        if held or failed
        else "stops nothing"
    )
    return replace(brace, hint=cuts), replace(dodge, hint="all or nothing")


def defend_form(table: GameTable, who: Figure) -> Form:
    fields = (
        number("number", "Number to defend against", NORMAL, 1, 99),
        die_field("die", "Its damage die", "d6"),
        number("amount", "Set damage, in place of the die", None, 1, MAX_VIGOUR, folded=True),
        MODIFIER,
    )
    hint = "For an attack that the referee has spoken. One that is sent shows by itself."
    return Form("Defend", fields, defense_taps(table, who, None, fields), hint=hint)


def cast_form(table: GameTable, who: Figure, spell: Spell | None = None) -> Form:
    """With a spell named, the form for that spell alone."""
    spells = (spell,) if spell else who.sheet.spells
    foes = by_id(foes_in_sight(table)) if any(map(aims_at_foes, spells)) else []
    fields = [
        Input("spell", "", "hidden", spell.name)
        if spell
        else one_of("spell", "Spell", ((known.name, known.name) for known in spells))
    ]
    if foes:
        fields.append(one_of("target", "Foe", foes))
    if any(known.effect == "heal" for known in spells):
        fields.append(one_of("ally", "Whom it heals", by_id(table.party), who.id))
    wide = listed((known.name for known in spells if takes_several(known)), "or")
    if wide and len(foes) > 1:
        fields += any_of("more_targets", f"More foes, for {wide}", foes, folded=spell is None)
    if any(known.check != "none" for known in spells):
        fields += [number("difficulty", "Difficulty, with no foe", NORMAL, 1, 99, folded=True)]
        fields += [MODIFIER]
    stays = Fraction(LOCKS_AT - 1, sides(table.options.magic_die))
    taps = tuple(
        replace(
            with_odds(table, counted(count, "die"), cast, fields, character=who.id, dice=count),
            group=f"Magic dice, which lock on {LOCKS_AT} or more",
            hint=f"{percent(1 - stays**count)} that one locks. It works:",
        )
        for count in range(1, equipped(table, who).magic.unlocked + 1)
    )
    title = f"Cast {spell.name}" if spell else "Cast a spell"
    return Form("Cast", tuple(fields), taps, title, hint=str(spell or ""))


def rest_form(table: GameTable, who: Figure) -> Form:
    sheet, options = who.sheet, table.options
    night = replace(
        with_odds(table, "Rest a night", rest, character=who.id),
        hint=f"beat {minus(sheet.vigour.now)}",
    )
    lodging = replace(tap("Recover", "recover", character=who.id), hint="paid lodging")
    price = number("price", "Price of lodging, in gold", options.recovery_price, 0, 1_000_000)
    hint = (
        f"A rest unlocks {counted(options.rest_unlocks, 'magic die')}, and restores "
        f"{sheet.vigour_die} + {sheet.level} if a Fortitude check beats your vigour. "
        "A recovery brings everything back."
    )
    fields = (price, replace(skill_field(table, who), folded=True))
    return Form("Rest", fields, (night, lodging), "Rest or recover", hint)


def card_healing_form(table: GameTable, who: Figure, power: Power) -> Form:
    whom = one_of("ally", "Whom it heals", by_id(table.party), who.id)
    use = primary(tap(f"Roll the {power.source.die}", "heal", character=who.id, card=power.name))
    return Form("Use", (whom,), (use,), power.name, power.source.numbers())


def plain_harm_form(who: str) -> Form:
    pad = (tap(str(amount), "damage", character=who, amount=amount) for amount in range(1, 13))
    typed = (
        primary(tap("That much damage", "damage", character=who)),
        tap("That much healing", "heal", character=who),
    )
    amount = number("amount", "Another amount", None, 1, MAX_VIGOUR)
    return Form("Take damage", (amount,), (*pad, *typed))


def harm_form(table: GameTable, who: Figure) -> Form:
    form = replace(plain_harm_form(who.id), title=f"{who.name} takes damage")
    if who.foe and not who.hidden:
        dealer = one_of("by", "Dealt by", (("", "Nobody"), *by_id(table.party)), folded=True)
        return replace(form, inputs=(*form.inputs, dealer))
    return form
