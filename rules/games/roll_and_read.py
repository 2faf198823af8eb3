"""Roll and Read: say what you expect, roll, and read how it really goes."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.dice.source import Dice
from rules.game import chapter
from rules.glossary import term
from rules.log import Tone
from rules.moves import Args, Id, Line, OnCharacter
from rules.refusal import Refusal
from rules.shelves import FieldSpec
from rules.table import Table
from rules.toolkit.fields import Score
from rules.toolkit.game import Extras, GameSpec
from rules.toolkit.health import Health
from rules.toolkit.reserve import Rerolls
from rules.toolkit.rolls import Effect, Pool, Roll, Step, roll_move
from rules.toolkit.sheet import Count, Figure, Sheet, full, rival
from rules.toolkit.turns import Turns

CHAPTERS = (
    chapter(
        "Rolling",
        """Before the die is thrown, player and referee settle what would normally happen. That goes
        into the log beside the roll. Nothing is ever added to the die.""",
        "Ours: A card or a condition may add to it after all, if the referee gives one a number.",
        """A d10 is read in pairs: 1–2 awful, 3–4 unlucky, 5–6 expected, 7–8 lucky, 9–10
        advantageous. A great advantage throws a second die and reads the higher.""",
        "Option: A table may read 2d6 instead: from 6 up things go as expected, from 9 up better.",
        """Ours: On 2d6 the five steps are 2–3, 4–5, 6–8, 9–10 and 11–12, and an advantage reads the
        best two of three dice. The chance on the Roll button is that of the expected step or
        better, or in a fight that of hurting the foe.""",
    ),
    chapter(
        "Res",
        """Res is the only number on the sheet, and begins at 3. A point buys a reroll, and comes
        back if that lands on the best step. Each wound takes a point. With none left a character
        sits out the scene, after which their player decides whether they go on.""",
        "Option: Res may begin at 1 instead, and grow with experience.",
    ),
    chapter(
        "Foes and hazards",
        """They stand on the same five steps, from poor to exceptional, with Res of their own or one
        pool for a group. For a fight the referee names the step that hurts the foe and the step
        that hurts the character.""",
        """Ours: A roll wounds whoever it hurts. A reroll gives the character that point back, but a
        roll that has wounded a foe on the table stands.""",
    ),
)
TERMS = (
    term(
        "Res",
        """It is your only number: a wound takes a point, and a point buys a reroll. With none left
        you sit out the scene.""",
    ),
    term(
        "Expected",
        """Before you roll, agree with the referee on what would normally happen. The die says
        whether it goes worse, that way, or better.""",
    ),
)


@dataclass(frozen=True)
class Options:
    growing: Annotated[bool, FieldSpec("Res starts at 1 and grows with experience")] = False
    two_dice: Annotated[bool, FieldSpec("Read 2d6 instead of a d10")] = False


GameTable = Table[Sheet, Turns, Options]
STEPS = ("Awful", "Unlucky", "Expected", "Lucky", "Advantageous")
GOES = ("far worse", "worse", "as expected", "better", "far better")
RANKS = ("Poor", "Weak", "Middling", "Strong", "Exceptional")
EXPECTED = 3
RES = Health("Res", "Res", "Res")
Rung = Annotated[int, Field(ge=1, le=5)]
SCORES = (Score("rank", "Rank", 1, 5),)


def _numbered(words: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    return tuple((str(step), word) for step, word in enumerate(words, 1))


def new_character(table: GameTable, args: Args, dice: Dice) -> Sheet:
    return Sheet(full(1 if table.options.growing else 3))


class NewFoe(Args):
    rank: Annotated[Rung, FieldSpec("Rank", labels=_numbered(RANKS))] = EXPECTED
    res: Annotated[Count, FieldSpec("Res, its own or the group’s")] = 1


def new_foe(table: GameTable, args: NewFoe, dice: Dice) -> Sheet:
    return Sheet(full(args.res), scores={"rank": args.rank})


def _in_a_fight(label: str) -> FieldSpec:
    return FieldSpec(label, labels=(("", "Not a fight"), *_numbered(STEPS)), group="Fight")


class Reading(OnCharacter):
    expected: Annotated[Line, FieldSpec("What do you expect to happen?")] = ""
    advantage: Annotated[bool, FieldSpec("With a great advantage")] = False
    hurts_at: Annotated[Rung | None, _in_a_fight("The foe is hurt at this or better")] = None
    hurt_at: Annotated[Rung | None, _in_a_fight("You are hurt at this or worse")] = None
    target: Annotated[Id, FieldSpec("The foe", group="Fight")] = ""


@roll_move(again=True, scores=SCORES)
def read(table: GameTable, me: Figure, args: Reading) -> Roll:
    """Roll against an outcome that was agreed beforehand. The answer's `step` runs from 1 to 5."""
    two = table.options.two_dice
    pool, tops = (Pool(2), (3, 5, 8, 10, None)) if two else (Pool(1, 10), (2, 4, 6, 8, None))
    foe = rival(table, me, args.target) if args.target and args.hurts_at else None
    steps = []
    for step, (top, verdict, goes) in enumerate(zip(tops, STEPS, GOES, strict=True), 1):
        words = f"It goes {goes}."
        blows: list[Effect] = []
        if args.hurts_at and step >= args.hurts_at:
            words += f" {foe.name if foe else 'The foe'} is hurt."
            blows += [RES.blow(foe)] if foe else []
        if args.hurt_at and step <= args.hurt_at:
            words += f" {me.name} is hurt."
            blows.append(RES.blow(me))
        tone: Tone = "good" if step >= EXPECTED else "bad"
        passed = step >= (args.hurts_at or EXPECTED)
        steps.append(Step(top, verdict, words, passed, tuple(blows), tone))
    unagreed = Refusal("Agree what you expect to happen before you roll.", field="expected")
    return Roll(
        f"{me.name} expects “{args.expected}”",
        pool.with_edge("advantage" if args.advantage else "even"),
        tuple(steps),
        opponent=foe.name if foe else "",
        sums=False,
        refusal=None if args.expected else unagreed,
    )


GAME = GameSpec(
    key="roll-and-read",
    name="Roll and Read",
    pitch="One die, one score and no modifiers: say what you expect, then read the roll.",
    credit="Roll and Read is from The Tinkerage (rpg-tinker.blogspot.com).",
    chapters=CHAPTERS,
    terms=TERMS,
    options=Options,
    health=RES,
    rerolls=Rerolls(RES, (read,), free=lambda answer: answer["step"] == len(STEPS)),
    scores=SCORES,
    new_character=new_character,
    new_foe=new_foe,
    weak_foe={"rank": 1},
    strong_foe={"rank": 4},
    moves=(read,),
    character_extras=lambda buttons: Extras(actions=(buttons.form(read, "Roll", "Roll and read"),)),
    foe_extras=lambda buttons: Extras(RANKS[buttons.me.sheet.scores["rank"] - 1]),
).game()
