"""The dice box that is on every page of a campaign."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import isinf

from campaigns.engine.selectors.characters import own_characters
from campaigns.engine.viewer import Viewer
from campaigns.models import Audience
from campaigns.models.table import SavedRoll
from rules.cache import cached
from rules.controls import Form, Input, Tap, primary, tap
from rules.dice.bounds import bounds
from rules.dice.notation import parse
from rules.dice.odds import quick_odds
from rules.dice.terms import Expression
from rules.game import AnyGame, AnyTable
from rules.refusal import Refusal
from rules.words import minus, percent

QUICK = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6")


@dataclass(frozen=True)
class Setting:
    tap: Tap
    chosen: bool


@dataclass(frozen=True)
class DiceBox:
    form: Form
    quick: tuple[Tap, ...]
    recent: tuple[Tap, ...]
    # Each saved roll, with the tap that forgets it.
    saved: tuple[tuple[Tap, Tap], ...]
    audiences: tuple[Setting, ...]
    sources: tuple[Setting, ...]
    # How rolls are being made, unless that is on screen and for the whole table.
    reminder: str


def expression_for(game: AnyGame, table: AnyTable, text: str, character: str | None) -> Expression:
    values = game.values(table, table.run_by_viewer(character)) if character else {}
    return _parsed(text, tuple(values.items()))


@cached(megabytes=4)
def _parsed(text: str, values: tuple[tuple[str, int], ...]) -> Expression:
    return parse(text, dict(values))


def chance_to_reach(expression: Expression, target: int | None) -> Fraction | None:
    found = None if target is None else quick_odds(expression)
    return found.at_least(target) if found and found.exact and target is not None else None


def odds_summary(expression: Expression, target: int | None = None) -> str:
    if (found := quick_odds(expression)) is None:
        low, high = (None if isinf(end) else int(end) for end in bounds(expression.term))
        return f"{_range(low, high)}, chances under Odds"
    mean = f"{float(found.mean):,.2f}".rstrip("0").removesuffix(".").replace("-", "−")
    if found.exact:
        return f"{_range(found.minimum, found.maximum)}, average {mean}"
    chance = "" if target is None else f", {percent(found.at_least(target))} to reach it"
    return f"estimate: average {mean}{chance}"


def _range(low: int | None, high: int | None) -> str:
    if high is None:
        return "any total" if low is None else f"{minus(low)} or more"
    return f"{'up' if low is None else minus(low)} to {minus(high)}"


def rolling_character(viewer: Viewer, open_sheet: str | None = None) -> str | None:
    """`@body` is that of the open sheet if the viewer runs it, or else a player's own."""
    if open_sheet and open_sheet in viewer.table.creatures and viewer.runs(open_sheet):
        return open_sheet
    own = [] if viewer.referee else own_characters(viewer)
    return own[0].id if own else None


def dice_settings(viewer: Viewer) -> str:
    """The dice box's own input."""
    member = viewer.member
    return str((member.real_dice, member.rolls_for, member.saved_rolls, member.recent_rolls))


def dice_box(viewer: Viewer, character: str | None) -> DiceBox:
    """`character` is the viewer's `rolling_character`."""
    member, table = viewer.member, viewer.table
    who = {"character": character} if character else {}
    names = viewer.game.values(table, table.creatures[character]) if character else {}
    example = "2d6+3, 4d6kh3, d20 adv"
    hint = f"{example}. Also {', '.join(f'@{name}' for name in names)}." if names else example

    def rolls(saved: SavedRoll) -> Tap:
        button = tap(_label(saved), "roll", **_arguments(saved), **who)
        try:
            expression = expression_for(viewer.game, table, saved.expression, character)
        except Refusal:
            cause = "another sheet" if "@" in saved.expression else "rewriting"
            return replace(button, hint=f"needs {cause}")
        return replace(
            button,
            label=_label(saved, expression.comment),
            hint=odds_summary(expression, saved.target),
            chance=chance_to_reach(expression, saved.target),
        )

    form = Form(
        "Dice",
        (
            Input("expression", "Dice to roll", hint=hint),
            Input("target", "Total to reach, for your chance", "number", folded=True),
        ),
        (primary(tap("Roll", "roll", **who)), tap("Save", "save_roll", **who)),
    )
    audiences = [a for a in Audience if member.referee == (a is Audience.SECRET) or a == "table"]
    reminders = ["real dice"] if member.real_dice else []
    if member.rolls_for != Audience.TABLE:
        reminders.append(member.rolls_for)
    offered = {*member.saved, *(SavedRoll(text, None) for text in QUICK)}
    return DiceBox(
        form=form,
        quick=tuple(tap(text, "roll", expression=text, **who) for text in QUICK),
        recent=tuple(rolls(one) for one in member.recent if one not in offered),
        saved=tuple(
            (rolls(one), tap(f"Forget {_label(one)}", "forget_roll", **_arguments(one)))
            for one in member.saved
        ),
        audiences=tuple(
            Setting(tap(str(a.label), "set_dice", rolls_for=a.value), a == member.rolls_for)
            for a in audiences
        ),
        sources=tuple(
            Setting(tap(label, "set_dice", real_dice=real), real == member.real_dice)
            for label, real in (("Roll on screen", False), ("Type in real dice", True))
        ),
        reminder=", ".join(reminders).capitalize(),
    )


def _label(saved: SavedRoll, name: str = "") -> str:
    aim = "" if saved.target is None else f", to reach {minus(saved.target)}"
    return (name or saved.expression) + aim


def _arguments(saved: SavedRoll) -> dict[str, str]:
    return {name: str(value) for name, value in saved._asdict().items() if value is not None}
