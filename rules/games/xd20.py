"""XD20: one d20 for whether it works, and another for how much."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.dice.source import Dice
from rules.game import chapter
from rules.glossary import term
from rules.log import LogLine
from rules.moves import Args, OnCharacter, Outcome
from rules.shelves import FieldSpec
from rules.table import Table
from rules.toolkit.buttons import RollButtons
from rules.toolkit.fields import Score
from rules.toolkit.game import Extras, GameSpec
from rules.toolkit.health import Health
from rules.toolkit.rolls import Against, Pool, Roll, Step, roll_move, to_avoid, to_hit, to_reach
from rules.toolkit.sheet import Count, Figure, Sheet, full, rival
from rules.toolkit.turns import Turns
from rules.widgets import Strip
from rules.words import listed

CHAPTERS = (
    chapter(
        "Characters",
        """There are three stats: TAC for fighting, PSYCH for skill and WAH for magic. Lower is
        better. The best of them is the character’s primary role, though anyone may try
        anything.""",
        "Option: The Tinkerage’s blend with Sword & Backpack calls them WAR, ROG and SOR.",
        "Ours: Each stat is 15 less a d8.",
    ),
    chapter(
        "Rolling",
        "A d20 at or over the target succeeds. A second d20 then gives the size of the effect.",
        """Ours: The target is the stat plus the referee’s modifier. The second die sizes failures
        too: up to 5 is slight, up to 10 modest, up to 15 great, and beyond that enormous.""",
    ),
    chapter(
        "Fights",
        """Ours: Three strikes put a character out. A foe has a modifier and strikes of its own.
        Characters roll to land a strike, and again to escape one.""",
    ),
)
TERMS = (
    term(
        "Strikes",
        "Each one that you fail to escape empties a box. With none left you are out.",
    ),
    term(
        "Stats|stat",
        """You have one each for fighting, skill and magic, and lower is better. A d20 at or over
        the stat succeeds, and a second d20 says by how much.""",
    ),
)


@dataclass(frozen=True)
class Options:
    blend: Annotated[bool, FieldSpec("Call the stats WAR, ROG and SOR")] = False
    stat_from: Annotated[int, FieldSpec("A new stat is a die taken from"), Field(ge=13, le=20)] = 15
    stat_die: Annotated[int, FieldSpec("Sides of that die"), Field(ge=2, le=12)] = 8
    modifiers: Annotated[bool, FieldSpec("The referee’s modifier adds to the target")] = True
    strikes: Annotated[Count, FieldSpec("Strikes that put a new character out")] = 3


GameTable = Table[Sheet, Turns, Options]
ROLES = {"tac": "Fighting", "psych": "Skill", "wah": "Magic"}
BLEND = {"tac": "WAR", "psych": "ROG", "wah": "SOR"}
Modifier = Annotated[int, FieldSpec("Modifier", "Higher is harder."), Field(ge=-10, le=10)]
STRIKES = Health("Strikes", "strike")
SCORES = (
    *(Score(k, k.upper(), 1, 20, (BLEND[k],)) for k in ROLES),
    Score("modifier", "Modifier", -10, 10),
)


def labels(table: GameTable) -> dict[str, str]:
    return BLEND if table.options.blend else {key: key.upper() for key in ROLES}


def new_character(table: GameTable, args: Args, dice: Dice) -> Sheet:
    faces = dice.roll(3, table.options.stat_die, label=listed(labels(table).values()))
    scores = {key: table.options.stat_from - face for key, face in zip(ROLES, faces, strict=True)}
    return Sheet(full(table.options.strikes), scores=scores)


class NewFoe(Args):
    modifier: Modifier = 0
    strikes: Annotated[Count, FieldSpec("Strikes")] = 3


def new_foe(table: GameTable, args: NewFoe, dice: Dice) -> Sheet:
    return Sheet(full(args.strikes), scores={"modifier": args.modifier})


class OnStat(OnCharacter):
    stat: Annotated[
        Literal["tac", "psych", "wah"], FieldSpec("By", labels=tuple(ROLES.items()))
    ] = "tac"


class Trial(OnStat):
    modifier: Modifier = 0


class Clash(OnStat, Against):
    pass


def _size(table: GameTable, totals: tuple[int, ...], dice: Dice) -> Outcome[GameTable]:
    fall = Pool(1, 20).throw(dice, "the size of the effect")
    size = ("slight", "modest", "great", "enormous")[(fall.total - 1) // 5]
    return Outcome(table, (LogLine(f"The effect is {size}: {fall.total} of 20.", fall.dice),))


def _target(table: GameTable, me: Figure, args: OnStat, modifier: int) -> int:
    return me.sheet.scores[args.stat] + (modifier if table.options.modifiers else 0)


def _roll(table: GameTable, action: str, args: OnStat, need: int, steps: tuple[Step, ...]) -> Roll:
    action = f"{action} with {labels(table)[args.stat]}"
    return Roll(action, Pool(1, 20), steps, f"needing {need}".replace("-", "−"), then=(_size,))


@roll_move(scores=SCORES)
def check(table: GameTable, me: Figure, args: Trial) -> Roll:
    """Roll at or over a stat, then roll for the size of the effect."""
    need = _target(table, me, args, args.modifier)
    return _roll(table, f"{me.name} tries", args, need, to_reach(need))


@roll_move(scores=SCORES)
def attack(table: GameTable, me: Figure, args: Clash) -> Roll:
    """Land a strike on a foe."""
    foe = rival(table, me, args.target)
    need = _target(table, me, args, foe.sheet.scores["modifier"])
    steps = to_hit(need, STRIKES.blow(foe))
    return _roll(table, f"{me.name} attacks {foe.name}", args, need, steps)


@roll_move(scores=SCORES)
def defend(table: GameTable, me: Figure, args: Clash) -> Roll:
    """Escape a foe's attack, or take a strike."""
    foe = rival(table, me, args.target)
    need = _target(table, me, args, foe.sheet.scores["modifier"])
    steps = to_avoid(need, STRIKES.blow(me))
    return _roll(table, f"{me.name} defends against {foe.name}", args, need, steps)


def character_extras(buttons: RollButtons) -> Extras:
    scores, names = buttons.me.sheet.scores, labels(buttons.table)
    best = min(ROLES, key=scores.__getitem__)
    cells = (buttons.cell(check, names[k], scores[k], role, stat=k) for k, role in ROLES.items())
    guard, test = buttons.versus(defend, "Defend"), buttons.form(check, "Roll", stat=best)
    return Extras(
        f"Primary role: {ROLES[best].lower()}",
        (buttons.versus(attack, "Attack"), guard, test),
        (Strip("Stats", tuple(cells)),),
    )


GAME = GameSpec(
    key="xd20",
    name="XD20",
    pitch="Three stats where low is good. One d20 says whether, and a second says how much.",
    credit="This is XD20, with The Tinkerage’s blend of it with Sword & Backpack.",
    chapters=CHAPTERS,
    terms=TERMS,
    options=Options,
    health=STRIKES,
    scores=SCORES,
    score_labels=labels,
    new_character=new_character,
    new_foe=new_foe,
    weak_foe={"modifier": -3},
    strong_foe={"modifier": 3},
    moves=(check, attack, defend),
    character_extras=character_extras,
    foe_extras=lambda buttons: Extras(actions=(buttons.foe_attack(defend, "Attack"),)),
).game()
