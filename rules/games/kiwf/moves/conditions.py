"""Conditions put on and taken off by hand."""

from typing import Annotated

from pydantic import Field

from rules.games.kiwf.effects import Changed, Effect, Lasts, State
from rules.games.kiwf.engine.conditions import MAX_CONDITIONS, afflict, end_conditions
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.engine.rounds import suffer
from rules.games.kiwf.moves.arguments import trait_key
from rules.moves import Line, OnCharacter, Word, play_move
from rules.refusal import Refusal
from rules.several import for_several


class NewCondition(OnCharacter):
    name: Annotated[Word, Field(min_length=1)]
    changes: Changed = "nothing"
    amount: Annotated[int, Field(ge=-30, le=30)] = 0
    trait: Word = ""
    state: State = "free"
    each_round: Annotated[int, Field(ge=0, le=99)] = 0
    lasts: Lasts = "fight"
    length: Annotated[int, Field(ge=1, le=100_000)] = 1


@play_move()
def add_condition(play: Play, args: NewCondition) -> None:
    """Put someone under a condition or a temporary change, for a time."""
    fighter = play.active(args.character)
    if args.changes == "trait" and not args.trait:
        raise Refusal("Pick the trait that changes.", field="trait")
    if args.changes != "nothing" and not args.amount:
        raise Refusal("Say by how much it changes.", field="amount")
    of_a_trait = args.trait and args.changes in ("trait", "check_dice")
    effect = Effect(
        "condition",
        name=args.name,
        changes=args.changes,
        by=args.amount,
        trait=fighter.trait(trait_key(fighter, args.trait)).name[:40] if of_a_trait else "",
        state=args.state,
        each_round=args.each_round,
        lasts=args.lasts,
        length=args.length,
    )
    if not afflict(play, fighter, effect):
        raise Refusal(f"A sheet has room for {MAX_CONDITIONS} conditions. End one first.")


group_add_condition = for_several(add_condition)


class OnCondition(OnCharacter):
    name: Line


@play_move()
def end_condition(play: Play, args: OnCondition) -> None:
    """End a condition before its time."""
    fighter = play.active(args.character)
    if not end_conditions(play, fighter, lambda condition: condition.name == args.name):
        raise Refusal(f"{fighter.name} is not under {args.name}.", field="name")


@play_move()
def suffer_conditions(play: Play, args: OnCharacter) -> None:
    """Take a round's worth of lingering damage while no rounds are being counted."""
    fighter = play.active(args.character)
    if not any(condition.each_round for condition in fighter.conditions):
        raise Refusal(f"Nothing lingers on {fighter.name}.")
    suffer(play, fighter)
