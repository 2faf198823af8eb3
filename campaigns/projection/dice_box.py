"""The dice box that is on every page of a campaign."""

from dataclasses import dataclass, replace

from campaigns.models import Audience
from campaigns.projection.characters import own_characters
from campaigns.projection.sight import Sight
from rules.controls import Form, Input, Tap, primary, tap
from rules.dice.notation import Expression, parse
from rules.dice.odds import Odds, odds
from rules.game import AnyGame, AnyTable
from rules.refusal import Refusal
from rules.words import percent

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
    values = game.values(table, table.run_by_viewer(character)) if character else None
    return parse(text, values)


def odds_in_brief(found: Odds, target: int | None = None) -> str:
    if found.maximum is None:
        span = "any total" if found.minimum is None else f"{found.minimum} or more"
    else:
        span = f"{'up' if found.minimum is None else found.minimum} to {found.maximum}"
    mean = f"{float(found.mean):,.2f}".rstrip("0").removesuffix(".")
    if found.exact:
        return f"{span}, average {mean}".replace("-", "−")
    chance = "" if target is None else f", {percent(found.at_least(target))} to reach it"
    return f"estimate: average {mean}{chance}".replace("-", "−")


def whose_values(sight: Sight, open_sheet: str = "") -> str | None:
    """`@body` is that of the open sheet if the viewer runs it, or else a player's own."""
    if open_sheet in sight.table.creatures and sight.table.viewer.runs(open_sheet):
        return open_sheet
    own = [] if sight.member.referee else own_characters(sight)
    return own[0].id if own else None


def dice_box(sight: Sight, open_sheet: str | None) -> DiceBox:
    member, table, character = sight.member, sight.table, whose_values(sight, open_sheet or "")
    who = {"character": character} if character else {}
    names = sight.game.values(table, table.creatures[character]) if character else {}
    example = "2d6+3, 4d6kh3, d20 adv"
    hint = f"{example}. Also {', '.join(f'@{name}' for name in names)}." if names else example

    def rolls(text: str) -> Tap:
        button = tap(text, "roll", expression=text, **who)
        try:
            expression = expression_for(sight.game, table, text, character)
        except Refusal:
            return replace(button, hint="needs another sheet")
        label = expression.comment or text
        return replace(button, label=label, hint=odds_in_brief(odds(expression)))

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
    return DiceBox(
        form=form,
        quick=tuple(tap(text, "roll", expression=text, **who) for text in QUICK),
        recent=tuple(
            rolls(text) for text in member.recent_rolls if text not in (*QUICK, *member.saved_rolls)
        ),
        saved=tuple(
            (rolls(text), tap(f"Forget {text}", "forget_roll", expression=text))
            for text in member.saved_rolls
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
