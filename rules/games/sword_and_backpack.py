"""Sword & Backpack: a job, a d20, and a number that the referee finds fair."""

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
from rules.toolkit.ideas import DESCRIPTION
from rules.toolkit.rolls import Against, Pool, Roll, roll_move, to_avoid, to_hit, to_reach
from rules.toolkit.sheet import Count, Figure, Sheet, full, rival
from rules.toolkit.turns import Turns
from rules.widgets import Strip

CHAPTERS = (
    chapter(
        "Playing",
        """You are a Warrior, a Rogue or a Sorcerer. To do something uncertain, roll a d20 against
        whatever number the referee finds fair, and add 5 if the task is your job.""",
        """Ours: Reaching the number succeeds. The sheet has 5, 10, 15 and 20 ready to tap, and Roll
        takes any other.""",
    ),
    chapter(
        "Fights",
        """Ours: Three strikes put a character out. A foe has a number and strikes of its own.
        Characters roll against the number to land a strike, and again to escape one.""",
    ),
)
TERMS = (
    term(
        "Strikes",
        "Each one that you fail to escape empties a box. With none left you are out.",
    ),
    term(
        "Job",
        "You are a Warrior, a Rogue or a Sorcerer. Add 5 to the d20 when the task is your job.",
    ),
    term(
        "Rolls",
        "Throw a d20 against the number that the referee names. Reaching it succeeds.",
    ),
)


@dataclass(frozen=True)
class Options:
    strikes: Annotated[Count, FieldSpec("Strikes that put a new character out")] = 3


GameTable = Table[Sheet, Turns, Options]
Fair = Annotated[int, FieldSpec("The number to reach"), Field(ge=1, le=30)]
STRIKES = Health("Strikes", "strike")
JOB = TextField("job", "Job", ("Warrior", "Rogue", "Sorcerer"), fixed=True)
READY = {5: "Easy", 10: "Fair", 15: "Hard", 20: "Heroic"}
SCORES = (Score("number", "Number", 1, 30),)


def new_character(table: GameTable, args: Args, dice: Dice) -> Sheet:
    return Sheet(full(table.options.strikes))


class NewFoe(Args):
    number: Fair = 10
    strikes: Annotated[Count, FieldSpec("Strikes")] = 3


def new_foe(table: GameTable, args: NewFoe, dice: Dice) -> Sheet:
    return Sheet(full(args.strikes), scores={"number": args.number})


class Effort(OnCharacter):
    job: Annotated[bool, FieldSpec("This is my job: +5")] = False

    @property
    def pool(self) -> Pool:
        return Pool(1, 20, 5 if self.job else 0)


class Trial(Effort):
    number: Fair = 10


class Clash(Effort, Against):
    pass


@roll_move(scores=SCORES)
def check(table: GameTable, me: Figure, args: Trial) -> Roll:
    """Roll against the referee's number."""
    action = f"{me.name} tries" + (f" as a {me.sheet.words['job']}" if args.job else "")
    return Roll(action, args.pool, to_reach(args.number), f"needing {args.number}")


@roll_move(scores=SCORES)
def attack(table: GameTable, me: Figure, args: Clash) -> Roll:
    """Land a strike on a foe."""
    foe = rival(table, me, args.target)
    need = foe.sheet.scores["number"]
    steps = to_hit(need, STRIKES.blow(foe))
    return Roll(f"{me.name} attacks {foe.name}", args.pool, steps, f"needing {need}")


@roll_move(scores=SCORES)
def defend(table: GameTable, me: Figure, args: Clash) -> Roll:
    """Escape a foe's attack, or take a strike."""
    foe = rival(table, me, args.target)
    need = foe.sheet.scores["number"]
    steps = to_avoid(need, STRIKES.blow(me))
    return Roll(f"{me.name} defends against {foe.name}", args.pool, steps, f"needing {need}")


def character_extras(buttons: RollButtons) -> Extras:
    job = buttons.me.sheet.words["job"]

    def strip(label: str, note: str, own: bool) -> Strip:
        cells = (buttons.cell(check, word, n, note, number=n, job=own) for n, word in READY.items())
        return Strip(label, tuple(cells))

    fighter, test = job == "Warrior", buttons.form(check, "Roll")
    guard = buttons.versus(defend, "Defend", job=fighter)
    return Extras(
        job,
        (buttons.versus(attack, "Attack", job=fighter), guard, test),
        (strip("Rolls", "d20", False), strip("Rolls for your job", f"{job} +5", True)),
    )


GAME = GameSpec(
    key="sword-and-backpack",
    name="Sword & Backpack",
    pitch="Warrior, Rogue or Sorcerer: roll a d20, and add 5 when it is your job.",
    credit="This is Sword & Backpack.",
    chapters=CHAPTERS,
    terms=TERMS,
    options=Options,
    health=STRIKES,
    words=(JOB, DESCRIPTION),
    scores=SCORES,
    new_character=new_character,
    new_foe=new_foe,
    weak_foe={"number": 5},
    strong_foe={"number": 15},
    moves=(check, attack, defend),
    character_extras=character_extras,
    foe_extras=lambda buttons: Extras(actions=(buttons.foe_attack(defend, "Attack"),)),
).game()
