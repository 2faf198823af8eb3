"""Skill, Stamina and Luck: gamebook numbers for a whole table."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.controls import tap
from rules.dice.source import Dice
from rules.game import chapter
from rules.glossary import term
from rules.moves import Args, Line, OnCharacter, Outcome, move
from rules.refusal import Refusal
from rules.shelves import FieldSpec
from rules.table import Table
from rules.toolkit.base_sheet import is_up, update_sheet
from rules.toolkit.buttons import RollButtons
from rules.toolkit.fields import Score, Traits, trait_of
from rules.toolkit.game import Extras, GameSpec
from rules.toolkit.health import Health
from rules.toolkit.ideas import ideas
from rules.toolkit.reserve import Reserve
from rules.toolkit.rolls import Against, Pool, Roll, Step, roll_move
from rules.toolkit.sheet import (
    MAX_POINTS,
    Count,
    Figure,
    Points,
    Sheet,
    full,
    narrate,
    require_up,
    rival,
)
from rules.toolkit.turns import Turns
from rules.widgets import Strip

CHAPTERS = (
    chapter(
        "Characters",
        """Skill starts at 7. Stamina and Luck are each a d6 plus 6. Choose three special skills. An
        advance brings 1 Skill and 2 Stamina.""",
        "Ours: A special skill adds 2 to Skill wherever it applies.",
    ),
    chapter(
        "Tests",
        """Roll 2d6, and succeed at or under your Skill. Luck is tested in the same way, and is 1
        lower afterwards however the test went.""",
        "Ours: The referee says when Luck returns.",
    ),
    chapter(
        "Fights",
        "Both sides roll 2d6 and add Skill. The higher wounds the other for 2 Stamina.",
        "Ours: A tie wounds nobody.",
    ),
)
TERMS = (
    term(
        "Stamina",
        "A wound takes 2 of it. At 0 you make no rolls until you are healed.",
    ),
    term(
        "Skill",
        """To test it, roll 2d6 and hope for your Skill or under. In a fight both sides add it to
        2d6, and the higher wounds the other.""",
    ),
    term(
        "Luck",
        "It is tested as Skill is. Every test leaves it 1 lower, however it went.",
    ),
    term(
        "Special skills",
        "Each adds 2 to your Skill wherever it applies. You start with three.",
    ),
)


@dataclass(frozen=True)
class Options:
    special: Annotated[int, FieldSpec("What a special skill adds"), Field(ge=1, le=4)] = 2
    ties_wound: Annotated[
        bool, FieldSpec("A tie wounds both sides", "If not, it wounds nobody.")
    ] = False


GameTable = Table[Sheet, Turns, Options]
MAX_SKILL = 30
STAMINA = Health("Stamina", "Stamina", "Stamina", heaviest=4)
LUCK = Reserve("Luck", "Luck", "Luck", refill="Restore Luck")
SPECIAL = Traits(
    "Special skills",
    ideas("Swords; Bows; Sneaking; Climbing; Locks; Old tongues; Bluffing; Tracking; Minor magic"),
)
SCORES = (Score("skill", "Skill", 1, MAX_SKILL),)


class NewCharacter(Args):
    traits: Annotated[Line, FieldSpec("Three special skills", "With commas between.")] = ""


def new_character(table: GameTable, args: NewCharacter, dice: Dice) -> Sheet:
    skills = SPECIAL.starting(args.traits, 3, dice)
    stamina, luck = dice.roll(2, label="Stamina and Luck")
    return Sheet(full(stamina + 6), full(luck + 6), {"skill": 7}, traits=skills)


class NewFoe(Args):
    skill: Annotated[int, FieldSpec("Skill"), Field(ge=1, le=MAX_SKILL)] = 6
    stamina: Annotated[Count, FieldSpec("Stamina")] = 6


def new_foe(table: GameTable, args: NewFoe, dice: Dice) -> Sheet:
    return Sheet(full(args.stamina), scores={"skill": args.skill})


class Trial(OnCharacter):
    trait: Annotated[Line, FieldSpec("Special skill")] = ""


class Clash(Trial, Against):
    pass


def _skill(table: GameTable, me: Figure, args: Trial) -> tuple[int, str]:
    trait, skill = trait_of(me, args.trait), me.sheet.scores["skill"]
    return (skill + table.options.special, f" with “{trait.name}”") if trait else (skill, "")


@roll_move(foes=True, scores=SCORES)
def check(table: GameTable, me: Figure, args: Trial) -> Roll:
    """Roll at or under Skill."""
    skill, using = _skill(table, me, args)
    steps = (Step(skill, "Success", "It works.", True), Step(None, "Failure", "It fails."))
    return Roll(f"{me.name} tests Skill{using}", Pool(2), steps, f"needing {skill} or less")


@roll_move(scores=SCORES)
def try_luck(table: GameTable, me: Figure, args: OnCharacter) -> Roll:
    """Roll at or under Luck, which then drops by 1."""
    luck = me.sheet.reserve.left

    def drop(table: GameTable, totals: tuple[int, ...], dice: Dice) -> Outcome[GameTable]:
        return narrate(LUCK.spend(table, me.id), me, f"Luck drops to {luck - 1}.")

    steps = (Step(luck, "Lucky", "Fortune smiles.", True), Step(None, "Unlucky", "Not this time."))
    aim = f"needing {luck} or less"
    return Roll(f"{me.name} tests Luck", Pool(2), steps, aim, then=(drop,) if luck else ())


@roll_move(scores=SCORES)
def fight(table: GameTable, me: Figure, args: Clash) -> Roll:
    """Fight one round with a foe."""
    foe, (skill, using) = rival(table, me, args.target), _skill(table, me, args)
    taken, dealt = (STAMINA.blow(me, 2),), (STAMINA.blow(foe, 2),)
    both = table.options.ties_wound
    tie = "Both blows land." if both else "Neither gets through."
    steps = (
        Step(-1, "Wounded", f"{foe.name} wins the round.", then=taken),
        Step(0, "Tie", tie, then=dealt + taken if both else (), tone=""),
        Step(None, "Hit", f"{me.name} wins the round.", True, dealt),
    )
    action, theirs = f"{me.name} fights {foe.name}{using}", Pool(2, plus=foe.sheet.scores["skill"])
    return Roll(action, Pool(2, plus=skill), steps, against=theirs, opponent=foe.name)


@move()
def advance(table: GameTable, args: OnCharacter, dice: Dice) -> Outcome[GameTable]:
    """Gain 1 Skill and 2 Stamina."""
    me = require_up(table, args.character)
    skill, stamina = me.sheet.scores["skill"] + 1, me.sheet.hits
    if skill > MAX_SKILL or stamina.most + 2 > MAX_POINTS:
        raise Refusal(f"{me.name} can advance no further.")
    table = STAMINA.set(table, me, Points(stamina.left + 2, stamina.most + 2))
    text = f"{me.name} advances to Skill {skill} and Stamina {stamina.most + 2}."
    return narrate(update_sheet(table, me.id, scores={"skill": skill}), me, text, numbers=True)


def character_extras(buttons: RollButtons) -> Extras:
    me = buttons.me
    cells = (
        buttons.cell(check, "Test Skill", me.sheet.scores["skill"]),
        buttons.cell(try_luck, "Test Luck", me.sheet.reserve.left),
    )
    return Extras(
        actions=(buttons.versus(fight, "Fight"), buttons.tap(check, "Skill")),
        widgets=(Strip("Tests", cells),),
        more=(tap("Advance", "advance", character=me.id) if is_up(me) else None,),
        use_trait=lambda trait: buttons.tap(check, "Roll", trait=trait.name),
    )


GAME = GameSpec(
    key="skill-stamina-luck",
    name="Skill, Stamina and Luck",
    pitch="Gamebook rules for a whole table: roll under Skill, and watch your Luck run out.",
    credit="These are The Tinkerage’s Fighting Fantasy-style rules (rpg-tinker.blogspot.com).",
    chapters=CHAPTERS,
    terms=TERMS,
    options=Options,
    health=STAMINA,
    reserve=LUCK,
    scores=SCORES,
    traits=SPECIAL,
    new_character=new_character,
    new_foe=new_foe,
    weak_foe={"skill": 4},
    strong_foe={"skill": 8},
    moves=(check, try_luck, fight, advance),
    character_extras=character_extras,
    foe_extras=lambda buttons: Extras(
        actions=(buttons.foe_attack(fight, "Fight"), buttons.tap(check, "Skill"))
    ),
    milestones={"advance": "advance"},
).game()
