"""Whether an ability that only heals has anything to heal."""

from collections.abc import Sequence

from rules.games.kiwf.effects import Effect
from rules.games.kiwf.engine.fighter import Fighter
from rules.refusal import Refusal
from rules.words import listed


def refuse_needless(
    name: str, effects: Sequence[Effect], user: Fighter, targets: Sequence[Fighter]
) -> None:
    """Judged by the effects that its user believes in, so that a refusal reveals no secret."""
    # A cure alone may be meant for an ailment that was never written on the sheet.
    if not any(effect.kind in ("heal", "mend_armor") for effect in effects):
        return
    reached = [(e, who) for e in effects for who in ([user] if e.on == "self" else targets)]
    if not any(_does_something(effect, who) for effect, who in reached):
        unhurt = dict.fromkeys(who for _, who in reached)
        verb = "have" if len(unhurt) > 1 else "has"
        raise Refusal(f"{listed(who.name for who in unhurt)} {verb} no need of {name}.")


def _does_something(effect: Effect, who: Fighter) -> bool:
    match effect.kind:
        case "heal":
            return who.hit_dice < who.max_hit_dice
        case "mend_armor":
            return any(who.spent_armor.get(piece.id) for piece in who.worn)
        case "cure":
            return any(effect.name.casefold() in ("", c.name.casefold()) for c in who.conditions)
    return True
