"""This game's card hooks: requirements, checks, uses and rituals."""

from dataclasses import replace
from fractions import Fraction

from rules.cards.design import Requirement
from rules.cards.hooks import CardRules, Checks, Performance
from rules.cards.lore import HeldCard
from rules.codec import Codec
from rules.controls import Control
from rules.dice.source import Dice
from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.engine.blows import applicable, land, take_effect
from rules.games.kiwf.engine.boosts import Power, casefolded
from rules.games.kiwf.engine.card_effects import id_of, magic_in
from rules.games.kiwf.engine.checks import pool_for, roll_check
from rules.games.kiwf.engine.play import Play, ReadOnlyRoster
from rules.games.kiwf.items import KiwfDesign, Magic
from rules.games.kiwf.moves.arguments import refuse_needless, trait_key
from rules.games.kiwf.state import KiwfTable
from rules.games.kiwf.views.combat import action_control
from rules.moves import Outcome


def _meets(table: KiwfTable, who: str, need: Requirement) -> bool | None:
    fighter = ReadOnlyRoster(table).named(who)
    sheet = fighter.sheet
    match need.kind:
        case "trait":
            had = (name for name in need.choices if fighter.has(name))
            return any(fighter.score(name) >= need.amount for name in had)
        case "ability":
            names = casefolded(ability.name for ability in fighter.abilities.values())
        case "race" | "class":
            origin = sheet.race if need.kind == "race" else sheet.character_class
            names = fighter.keywords | casefolded((origin.id, origin.name) if origin else ())
        case _:
            # No sheet records a morality, but a keyword such as "holy" settles one.
            return not fighter.keywords.isdisjoint(need.choices) or None
    return not names.isdisjoint(need.choices)


def _check(table: KiwfTable, who: str, trait: str, about: str, dice: Dice) -> Outcome[KiwfTable]:
    play = Play(table, dice)
    fighter = play.active(who)
    pool = pool_for(fighter, trait_key(fighter, trait), about=(about,))
    play.answer(passed=roll_check(play, fighter, pool, f"for {about}").passed)
    return play.outcome()


def _chance(table: KiwfTable, who: str, trait: str, about: str) -> Fraction:
    return pool_for(ReadOnlyRoster(table).named(who), trait, about=(about,)).chance


def _uses(table: KiwfTable, who: str, held: HeldCard) -> tuple[Control, ...] | None:
    roster = ReadOnlyRoster(table)
    fighter = roster.named(who)
    keys = {id_of(held, one): one for one in magic_in(held.believed)}
    actions = [key for key in fighter.usable("action") if key in keys]
    if not actions and fighter.cards.charged.keys().isdisjoint(keys):
        return None
    return tuple(
        action_control(roster, fighter, key, keys[key].name if len(actions) > 1 else "Use")
        for key in actions
    )


def _perform(table: KiwfTable, rite: Performance, dice: Dice) -> Outcome[KiwfTable]:
    play, ritual = Play(table, dice), rite.ritual
    performer, target = play.active(rite.performer), play.active(rite.target)
    plain = Power(ritual.id, Ability(ritual.name, use="action"), "", (), frozenset(), {})
    believed = magic_in(ritual.believed)
    if all(one.use == "action" and one.effects for one in believed):
        effects = [effect for one in believed for effect in one.effects]
        refuse_needless(ritual.name, effects, performer, [target])
    if not rite.passed:
        backlash = rite.design.backlash if isinstance(rite.design, KiwfDesign) else ()
        performer.spared = performer.spared and not backlash
        take_effect(play, performer, performer, applicable(backlash, performer, performer), plain)
        return play.outcome()
    for one in magic_in(dict.fromkeys((*ritual.believed, *ritual.true))):
        if one.use != "action":
            continue
        power = replace(plain, keywords=casefolded(one.keywords), fake=one not in ritual.true)
        if one in ritual.believed:
            power = replace(power, ability=replace(plain.ability, effects=one.effects))
        else:
            power = replace(power, riders=one.effects)
        land(play, performer, power, target)
    return play.outcome()


CARD_RULES: CardRules[KiwfTable] = CardRules(
    design=Codec(KiwfDesign),
    numbers=Magic.numbers,
    meets=_meets,
    checks=Checks("Brains", _check, _chance),
    uses=_uses,
    perform=_perform,
)
