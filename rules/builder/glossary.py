"""A design's terms: what it says of its parts, or for a roll what its dice do."""

from collections.abc import Iterable, Iterator

from rules.builder.design import Design
from rules.builder.effects import Effect
from rules.builder.named_rolls import NamedRoll
from rules.builder.validation import ROLLS, SLOTS
from rules.builder.values import TARGET
from rules.clock import format_duration
from rules.glossary import Term
from rules.toolkit.handles import spelled_out
from rules.toolkit.turns import STYLES
from rules.words import listed

_ROLLS = Term(ROLLS, "The referee says when to roll, and which of these. Each shows its chance.")


def terms(design: Design) -> tuple[Term, ...]:
    offered = (named for named in design.rolls if named.name and not named.follow_up)
    rolls = (Term(named.name, named.words or _explained(named)) for named in offered)
    fields = (Term(part.name, part.words) for part in design.fields if part.name and part.words)
    conditions = (Term(c.name, c.words) for c in design.conditions if c.name and c.words)
    slots = [Term(SLOTS, _slots(design))] if design.slots else []
    found = {term.name: term for term in (_ROLLS, *fields, *slots, *rolls, *conditions)}
    for term in _procedures(design):
        if term.name and term.text:
            found.setdefault(term.name, term)
    return tuple(found.values())


def _procedures(design: Design) -> Iterator[Term]:
    """What no field, roll or condition has words for."""
    yield Term("New characters", " ".join(_creation(design)))
    yield Term("Order of a fight", " ".join(_order(design)))
    if together := listed((named.name for named in design.rolls if named.together), "or"):
        yield Term("Ganging up", f"Several may roll {together} at one target. The highest counts.")
    if design.morale:
        when = "At their first loss, and at half their number"
        yield Term("Morale", f"{when}, foes roll {design.morale}. Those who fail flee.")
    if tags := [f"{tag.name} ({tag.summary.lower()})" for tag in design.item_tags if tag.summary]:
        yield Term(
            "Item tags", f"They follow an item’s name, in brackets. Known here: {listed(tags)}."
        )
    for rest in design.rests:
        takes = f"It takes {format_duration(rest.minutes)}. " if rest.minutes else ""
        yield Term(rest.name, takes + f"You {_steps(rest.effects)}." * bool(rest.effects))


def _creation(design: Design) -> Iterator[str]:
    if starts := [f"{f.name} {_in_words(f.start)}" for f in design.fields if f.counts and f.start]:
        yield f"They start with {listed(starts)}."
    if (swappable := [part.name for part in design.fields if part.swappable])[1:]:
        yield f"You may swap two of {listed(swappable)}."


def _order(design: Design) -> Iterator[str]:
    if design.turn_order != "none":
        yield f"{dict(STYLES)[design.turn_order]}."
    if design.first_round:
        yield f"In the first round you act only if you pass {design.first_round}."


def _slots(design: Design) -> str:
    sizes = (f"a {t.name} one {t.slots or 'none'}" for t in design.item_tags if t.slots is not None)
    takes = listed(("An item takes one", *sizes))
    return f"You have {design.slots}, and nothing goes past that. {takes}."


def _steps(effects: Iterable[Effect]) -> str:
    return listed(_in_words(effect.name[0].lower() + effect.name[1:]) for effect in effects)


def _explained(roll: NamedRoll) -> str:
    if roll.reading == "plain":
        dice = f"your weapon’s die, or {roll.dice} with none" if roll.weapon else roll.dice
        whose = " for the target" * all(effect.on_target for effect in roll.effects)
        follows = f"What follows{whose}: {_steps(roll.effects)}" if roll.effects else "That is all"
        return f"Roll {_in_words(dice)}. {follows}." if dice else f"It needs no dice. {follows}."
    ends = f"It ends in {listed((band.name for band in roll.bands), 'or')}." if roll.bands else ""
    text = {
        "bands": f". {ends}",
        "reach": f". It succeeds on {roll.target} or more.",
        "under": f". It succeeds on {roll.target} or less.",
        "opposed": f" against the opponent’s {roll.against}. {ends or 'The higher wins.'}",
    }
    return f"Roll {roll.dice}{text[roll.reading]}".replace("@", "").strip()


def _in_words(formula: str) -> str:
    return spelled_out(formula, lambda name: name.replace(TARGET, "their ").replace("_", " "))
