"""Blade & Haversack: 2d6 against three numbers, and stress for foes and locks alike."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.dice.source import Dice
from rules.game import chapter
from rules.glossary import term
from rules.moves import Args, OnCharacter
from rules.shelves import FieldSpec
from rules.table import Table
from rules.toolkit.buttons import RollButtons
from rules.toolkit.fields import Score, TextField
from rules.toolkit.game import Extras, GameSpec
from rules.toolkit.health import Health
from rules.toolkit.ideas import DESCRIPTION, ideas
from rules.toolkit.reserve import Reserve
from rules.toolkit.rolls import Against, Pool, Roll, Step, roll_move, to_avoid, to_reach
from rules.toolkit.sheet import Count, Figure, Sheet, full, rival
from rules.toolkit.turns import Turns
from rules.widgets import Strip

CHAPTERS = (
    chapter(
        "Rolling",
        """Roll 2d6 and reach 6 for an average task, 9 for a hard one, or 11 for one that is nigh
        impossible. Within your profession throw three dice and keep the best two. When hindered,
        keep the worst two.""",
        "Ours: A professional who is hindered throws the plain two dice.",
    ),
    chapter(
        "Stress",
        """Stress points count the hits that someone can take, and also the successes that an
        obstacle needs, as a hard lock might. Each success deals 1. Gear may absorb some.""",
        """Ours: A character starts with 6. A foe or an obstacle has one of the three difficulties;
        characters roll against it to wear it down, and to escape its attacks. Gear has points of
        its own, which go first and return with recovery.""",
    ),
)
TERMS = (
    term(
        "Stress",
        """It counts the hits that you can take, and each one costs a point. At 0 you make no rolls
        until you are healed.""",
    ),
    term(
        "Rolls in your profession|profession",
        """When a task fits your profession, throw three dice and keep the best two. Tap the row
        that says so.""",
    ),
    term(
        "Rolls",
        """Throw 2d6 and add them. An average task needs 6, a hard one 9, and a nigh impossible one
        11.""",
    ),
    term(
        "Gear soak",
        "These points take harm before your stress does. They come back when you recover.",
    ),
)


@dataclass(frozen=True)
class Options:
    stress: Annotated[Count, FieldSpec("Stress points of a new character")] = 6


GameTable = Table[Sheet, Turns, Options]
DIFFICULTIES = {6: "Average", 9: "Hard", 11: "Nigh impossible"}
Difficulty = Annotated[
    int,
    Field(ge=2, le=12),
    FieldSpec(
        "Difficulty", labels=tuple((str(n), f"{word}, {n}") for n, word in DIFFICULTIES.items())
    ),
]
STRESS = Health("Stress", "stress point", shielded=True)
PROFESSION = TextField(
    "profession",
    "Profession",
    ideas("Sellsword; Burglar; Hedge witch; Poacher; Barber-surgeon; Smuggler; Friar; Sapper"),
)
SCORES = (Score("difficulty", "Difficulty", 2, 12),)


class NewCharacter(Args):
    gear: Annotated[int, FieldSpec("Stress that their gear can absorb"), Field(ge=0, le=6)] = 0


def new_character(table: GameTable, args: NewCharacter, dice: Dice) -> Sheet:
    return Sheet(full(table.options.stress), full(args.gear))


class NewFoe(Args):
    difficulty: Difficulty = 6
    stress: Annotated[
        Count, FieldSpec("Stress", "For an obstacle, the successes that it takes.")
    ] = 3


def new_foe(table: GameTable, args: NewFoe, dice: Dice) -> Sheet:
    return Sheet(full(args.stress), scores={"difficulty": args.difficulty})


class Effort(OnCharacter):
    profession: Annotated[bool, FieldSpec("Within my profession")] = False
    hindered: Annotated[bool, FieldSpec("Hindered")] = False

    @property
    def pool(self) -> Pool:
        spare = self.profession - self.hindered
        return Pool(2 + abs(spare), spare=spare)


class Trial(Effort):
    difficulty: Difficulty = 6


class Clash(Effort, Against):
    pass


@roll_move(scores=SCORES)
def check(table: GameTable, me: Figure, args: Trial) -> Roll:
    """Roll against a difficulty."""
    return Roll(
        f"{me.name} tries", args.pool, to_reach(args.difficulty), f"needing {args.difficulty}"
    )


@roll_move(scores=SCORES)
def attack(table: GameTable, me: Figure, args: Clash) -> Roll:
    """Deal 1 stress to a foe or an obstacle."""
    foe = rival(table, me, args.target)
    need = foe.sheet.scores["difficulty"]
    steps = (
        Step(need - 1, "Failure", "It holds."),
        Step(None, "Success", "It tells.", True, (STRESS.blow(foe),)),
    )
    return Roll(f"{me.name} takes on {foe.name}", args.pool, steps, f"needing {need}")


@roll_move(scores=SCORES)
def defend(table: GameTable, me: Figure, args: Clash) -> Roll:
    """Escape a foe's attack, or take 1 stress."""
    foe = rival(table, me, args.target)
    need = foe.sheet.scores["difficulty"]
    steps = to_avoid(need, STRESS.blow(me))
    return Roll(f"{me.name} defends against {foe.name}", args.pool, steps, f"needing {need}")


def character_extras(buttons: RollButtons) -> Extras:
    def strip(label: str, note: str, profession: bool) -> Strip:
        cells = (
            buttons.cell(check, word, f"{n}+", note, difficulty=n, profession=profession)
            for n, word in DIFFICULTIES.items()
        )
        return Strip(label, tuple(cells))

    fighting = buttons.versus(attack, "Take on"), buttons.versus(defend, "Defend")
    return Extras(
        buttons.me.sheet.words["profession"],
        (*fighting, buttons.form(check, "Roll")),
        (strip("Rolls", "2d6", False), strip("Rolls in your profession", "In profession", True)),
    )


def foe_extras(buttons: RollButtons) -> Extras:
    need = buttons.me.sheet.scores["difficulty"]
    return Extras(DIFFICULTIES.get(need, f"Needs {need}"), (buttons.foe_attack(defend, "Attack"),))


GAME = GameSpec(
    key="blade-and-haversack",
    name="Blade & Haversack",
    pitch="A profession and 2d6 against 6, 9 or 11. Foes and locks alike are worn down by stress.",
    credit="Blade & Haversack is from msjx.org.",
    chapters=CHAPTERS,
    terms=TERMS,
    options=Options,
    health=STRESS,
    reserve=Reserve("Gear soak", "point of gear", "points of gear"),
    words=(PROFESSION, DESCRIPTION),
    scores=SCORES,
    new_character=new_character,
    new_foe=new_foe,
    strong_foe={"difficulty": 9},
    moves=(check, attack, defend),
    character_extras=character_extras,
    foe_extras=foe_extras,
).game()
