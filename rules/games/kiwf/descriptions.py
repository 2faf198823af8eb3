"""Readable descriptions of abilities, effects and conditions, generated from their data."""

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.effects import BOOSTED, SCALES, Boost, Effect
from rules.games.kiwf.state import Condition
from rules.words import counted, listed, signed

_BOOSTED = {
    to: label if to in ("dodge", "wits", "toughness") else label.lower() for to, label in BOOSTED
}
_SIZED = {
    "damage": "{} damage",
    "followup": "{} follow-up damage",
    "direct": "{} damage past armor",
    "hazard": "{} hazard damage",
    "remove_dice": "removes {} hit dice",
    "heal": "gives back {} lost hit dice",
    "temporary_dice": "gives {} temporary hit dice",
    "break_armor": "removes {} armor dice",
    "mend_armor": "gives back {} armor dice",
}


def duration_text(minutes: int) -> str:
    days, rest = divmod(minutes, 24 * 60)
    parts = zip((days, *divmod(rest, 60)), ("day", "hour", "minute"), strict=True)
    return listed(counted(count, unit) for count, unit in parts if count) or "no time"


def boost_text(boost: Boost) -> str:
    what = boost.trait if boost.to == "trait" else _BOOSTED[boost.to]
    size = signed(boost.amount)
    if boost.plus_trait:
        size = f"{size if boost.amount else ''}+{boost.plus_trait}"
    elif abs(boost.amount) == 1 and boost.to != "hit_dice":
        what = what.replace(" dice", " die")
    parts = (
        f"{size} {what}",
        boost.to == "check_dice" and boost.trait and f"on {boost.trait}",
        boost.subject and f"for {boost.subject}",
        boost.keyword and f"({boost.keyword})",
        boost.target_keyword and f"against {boost.target_keyword} targets",
        boost.target_under is not None and f"against under {boost.target_under} HD",
        boost.own_at_least is not None and f"at {boost.own_at_least}+ HD",
        boost.own_under is not None and f"while under {boost.own_under} HD",
        boost.out_of_turn and "out of turn",
    )
    return " ".join(part for part in parts if part)


def condition_of(effect: Effect, ends: int = 0) -> Condition:
    boost = None
    if effect.changes != "nothing" and effect.by:
        boost = Boost(effect.changes, effect.by, trait=effect.trait)
    name = effect.name or (boost_text(boost) if boost else "Afflicted")
    return Condition(name, boost, effect.state, effect.each_round, effect.lasts, ends)


def _condition_text(condition: Condition, duration: str) -> str:
    parts = (
        condition.boost and boost_text(condition.boost),
        condition.state != "free" and condition.state,
        condition.each_round and f"{condition.each_round} damage each round",
    )
    told = [part for part in parts if isinstance(part, str) and part != condition.name]
    until = {"fight": "until the fight ends", "rest": "until a rest", "cured": "until cured"}
    return f"{listed(told)} {until.get(condition.lasts, duration)}".strip()


def condition_text(condition: Condition, clock: int) -> str:
    if condition.lasts == "rounds":
        return _condition_text(condition, f"through round {condition.ends}")
    return _condition_text(condition, f"for {duration_text(max(0, condition.ends - clock))}")


def _what_happens(effect: Effect) -> str:
    match effect.kind:
        case "kill":
            return "kills outright"
        case "cure":
            return f"ends {effect.name or 'every condition'}"
        case "condition":
            length = effect.length
            duration = (
                counted(length, "round") if effect.lasts == "rounds" else duration_text(length)
            )
            condition = condition_of(effect)
            return f"{condition.name} ({_condition_text(condition, f'for {duration}')})"
        case "raise_trait":
            return f"{signed(effect.amount)} {effect.trait} for good"
    dice = f"{effect.dice}d6" if effect.dice else ""
    flat = (signed(effect.amount) if effect.amount else "") if dice else str(effect.amount)
    text = _SIZED[effect.kind].format(dice + flat)
    if dice + flat == "1":
        text = text.replace(" dice", " die")
    if effect.per == "trait":
        return f"{text} for each pip of {effect.trait}"
    return text if effect.per == "once" else f"{text} {dict(SCALES)[effect.per].lower()}"


def effect_text(effect: Effect) -> str:
    parts = (
        effect.on == "self" and "for oneself,",
        _what_happens(effect),
        effect.target_keyword and f"against {effect.target_keyword} targets",
        effect.target_under is not None and f"if the target is under {effect.target_under} HD",
        effect.target_at_least is not None and f"if the target has {effect.target_at_least}+ HD",
        effect.own_at_least is not None and f"at {effect.own_at_least}+ HD",
    )
    return " ".join(part for part in parts if part)


def ability_brief(ability: Ability) -> str:
    return ability_text(ability) or ability.text[:160]


def ability_text(ability: Ability) -> str:
    """What an ability does by the numbers, in one sentence."""
    parts: list[str] = []
    if ability.use == "attack":
        against = listed(defense.title() for defense in ability.defenses or ("dodge",))
        trait = f", {ability.trait}" if ability.trait else ""
        automatic = ability.reach == "automatic"
        parts.append("always hits" if automatic else f"{ability.reach}{trait} against {against}")
        if ability.damage_dice:
            parts.append(f"{ability.damage_dice}d6 damage")
    if ability.use != "passive":
        parts += map(effect_text, ability.effects)
    parts += map(boost_text, ability.boosts)
    if ability.targets > 1 and ability.use in ("attack", "action"):
        parts.append(f"up to {ability.targets} targets")
    if ability.uses and ability.use != "passive":
        times = {1: "once", 2: "twice"}.get(ability.uses, f"{ability.uses} times")
        parts.append(f"{times} a {ability.per}")
    text = ("on three 6s: " if ability.use == "bonus" and parts else "") + "; ".join(parts)
    return f"{text[0].upper()}{text[1:]}." if text else ""
