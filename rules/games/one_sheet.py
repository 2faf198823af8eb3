"""One Sheet Rules: three abilities, a d20, and opponents who are only a level."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.dice.source import Dice
from rules.game import chapter
from rules.glossary import term
from rules.log import LogLine
from rules.moves import Args, Line, OnCharacter, Outcome
from rules.refusal import Refusal
from rules.shelves import FieldSpec
from rules.table import Table
from rules.toolkit.base_sheet import update_sheet
from rules.toolkit.buttons import RollButtons
from rules.toolkit.fields import Score, Traits
from rules.toolkit.game import Extras, GameSpec
from rules.toolkit.health import Health
from rules.toolkit.ideas import ideas
from rules.toolkit.rolls import Against, Pool, Roll, Step, roll_move, to_avoid, to_hit, to_reach
from rules.toolkit.sheet import Count, Figure, Points, Sheet, full, rival
from rules.toolkit.turns import Turns
from rules.widgets import Strip
from rules.words import signed

CHAPTERS = (
    chapter(
        "Characters",
        """Share three points among STR, DEX and INT, roll 3d3 for hit points, and choose three
        items or spells.""",
        "Option: A review suggests more hit points at the start, and never more than 18.",
    ),
    chapter(
        "Rolls and fights",
        "Roll a d20 and try to reach a target. All there is to an opponent is its level.",
        "Option: Only players roll, in defense as well as in attack. This is on unless turned off.",
        "Option: The same review would set an opponent’s hit points apart from its level.",
        """Ours: The d20 plus an ability must reach 10 plus the level. An opponent has 3 hit points
        a level, and a blow takes d6. Where opponents roll, their d20 plus level must reach 10 plus
        the character’s ability.""",
    ),
    chapter(
        "Advances",
        "A character improves by rolling for it. There are no experience points.",
        """Ours: When the referee allows an advance, name an ability. A d20 above 10 plus that
        ability raises it by 1 and adds d3 hit points.""",
    ),
)
TERMS = (
    term(
        "Hit points",
        "Each blow takes some of them. At 0 you make no rolls until you are healed.",
    ),
    term(
        "Test",
        "Throw a d20 and add STR, DEX or INT. Against an opponent you need 10 plus its level.",
    ),
    term(
        "Items and spells",
        """You start with three. They say what you can try, and the referee says how much they
        help.""",
    ),
)
Sides = Annotated[int, Field(ge=2, le=12)]
Base = Annotated[int, Field(ge=5, le=15)]


@dataclass(frozen=True)
class Options:
    players_roll: Annotated[bool, FieldSpec("Only players roll")] = True
    hardy: Annotated[
        int, FieldSpec("Extra starting hit points", "With any, 18 is the most."), Field(ge=0, le=15)
    ] = 0
    hits_apart: Annotated[bool, FieldSpec("Set opponents’ hit points apart from level")] = False
    target: Annotated[Base, FieldSpec("The target, before the level is added")] = 10
    hits_a_level: Annotated[
        int, FieldSpec("An opponent’s hit points a level"), Field(ge=1, le=9)
    ] = 3
    damage: Annotated[Sides, FieldSpec("Sides of the damage die")] = 6
    advance_over: Annotated[Base, FieldSpec("An advance must beat the ability plus")] = 10
    growth: Annotated[Sides, FieldSpec("Sides of the hit point die of an advance")] = 3


GameTable = Table[Sheet, Turns, Options]
KEYS = ("str", "dex", "int")
Ability = Annotated[
    Literal["str", "dex", "int"],
    FieldSpec("Ability", labels=tuple((key, key.upper()) for key in KEYS)),
]
Share = Annotated[int | None, Field(ge=0, le=3)]
HITS = Health("Hit points", "hit point", heaviest=6)
KIT = Traits(
    "Items and spells",
    ideas("""Boar spear; Short bow; Dented shield; Rope and grapnel; Lockpicks; Storm lantern;
    Spell: Hush; Spell: Borrowed face; Spell: Spark; Spell: Feather step"""),
)
SCORES = (*(Score(key, key.upper(), 0, 20) for key in KEYS), Score("level", "Level", 1, 10))


def _most(table: GameTable) -> int:
    return 18 if table.options.hardy else 99


class NewCharacter(Args):
    strength: Annotated[Share, FieldSpec("STR", "Three points in all.")] = None
    dexterity: Annotated[Share, FieldSpec("DEX")] = None
    intelligence: Annotated[Share, FieldSpec("INT")] = None
    traits: Annotated[Line, FieldSpec("Three items or spells", "With commas between.")] = ""


def new_character(table: GameTable, args: NewCharacter, dice: Dice) -> Sheet:
    given = dict(zip(KEYS, (args.strength, args.dexterity, args.intelligence), strict=True))
    scores = {key: points or 0 for key, points in given.items()}
    empty = [key for key, points in given.items() if points is None]
    while empty and sum(scores.values()) < 3:
        scores[dice.pick(empty)] += 1
    if sum(scores.values()) != 3:
        raise Refusal("STR, DEX and INT share exactly three points.", field="strength")
    kit = KIT.starting(args.traits, 3, dice)
    hits = Pool(3, 3, table.options.hardy).throw(dice, "hit points").total
    return Sheet(full(min(hits, _most(table))), scores=scores, traits=kit)


class NewFoe(Args):
    level: Annotated[int, FieldSpec("Level"), Field(ge=1, le=10)] = 1
    hits: Annotated[
        Count | None, FieldSpec("Hit points", "If set apart from level.", group="Rare")
    ] = None


def new_foe(table: GameTable, args: NewFoe, dice: Dice) -> Sheet:
    if args.hits and not table.options.hits_apart:
        raise Refusal("At this table an opponent’s level sets its hit points.", field="hits")
    hits = args.hits or args.level * table.options.hits_a_level
    return Sheet(full(hits), scores={"level": args.level})


class OnAbility(OnCharacter):
    ability: Ability = "str"


class Trial(OnAbility):
    level: Annotated[int, FieldSpec("Level of the challenge"), Field(ge=0, le=10)] = 0


class Clash(OnAbility, Against):
    pass


@roll_move(scores=SCORES)
def check(table: GameTable, me: Figure, args: Trial) -> Roll:
    """Roll an ability against a level."""
    target, pool = table.options.target + args.level, Pool(1, 20, me.sheet.scores[args.ability])
    return Roll(
        f"{me.name} tests {args.ability.upper()}", pool, to_reach(target), f"needing {target}"
    )


def _bonus(figure: Figure, ability: str) -> int:
    return figure.sheet.scores["level" if figure.foe else ability]


@roll_move(foes=True, scores=SCORES)
def attack(table: GameTable, me: Figure, args: Clash) -> Roll:
    """Strike at the other side. `ability` is the character's, whichever side rolls."""
    if me.foe and table.options.players_roll:
        raise Refusal("Only players roll at this table: have the character defend.")
    other = rival(table, me, args.target)
    target = table.options.target + _bonus(other, args.ability)
    steps = to_hit(target, HITS.blow(other, Pool(1, table.options.damage)))
    pool = Pool(1, 20, _bonus(me, args.ability))
    return Roll(f"{me.name} attacks {other.name}", pool, steps, f"needing {target}")


@roll_move(scores=SCORES)
def defend(table: GameTable, me: Figure, args: Clash) -> Roll:
    """Escape a foe's attack, or take its damage."""
    if not table.options.players_roll:
        raise Refusal("Opponents roll their own attacks at this table.")
    foe = rival(table, me, args.target)
    target = table.options.target + foe.sheet.scores["level"]
    steps = to_avoid(target, HITS.blow(me, Pool(1, table.options.damage)))
    pool = Pool(1, 20, me.sheet.scores[args.ability])
    return Roll(f"{me.name} defends against {foe.name}", pool, steps, f"needing {target}")


@roll_move(cards=False)
def advance(table: GameTable, me: Figure, args: OnAbility) -> Roll:
    """Roll to raise an ability and gain hit points."""
    score, hits, label = me.sheet.scores[args.ability], me.sheet.hits, args.ability.upper()

    def grow(table: GameTable, totals: tuple[int, ...], dice: Dice) -> Outcome[GameTable]:
        fall = Pool(1, table.options.growth).throw(dice, "hit points")
        gain = max(0, min(fall.total, _most(table) - hits.most))
        table = HITS.set(table, me, Points(hits.left + gain, hits.most + gain))
        table = update_sheet(table, me.id, scores={**me.sheet.scores, args.ability: score + 1})
        return Outcome(table, (LogLine(f"{me.name} gains {HITS.counted(gain)}.", fall.dice),))

    over = table.options.advance_over + score
    steps = (
        Step(over, "No change", f"{label} stays at {score}."),
        Step(None, "Advance", f"{label} rises to {score + 1}.", True, (grow,)),
    )
    return Roll(f"{me.name} tries to advance", Pool(1, 20), steps, f"needing {over + 1}")


def character_extras(buttons: RollButtons) -> Extras:
    scores = buttons.me.sheet.scores
    cells = (buttons.cell(check, key.upper(), signed(scores[key]), ability=key) for key in KEYS)
    best, test = max(KEYS, key=scores.__getitem__), buttons.form(check, "Test")
    guard = buttons.table.options.players_roll and buttons.versus(defend, "Defend", ability="dex")
    return Extras(
        actions=(buttons.versus(attack, "Attack", ability=best), guard or None, test),
        widgets=(Strip("Abilities", tuple(cells)),),
        more=(buttons.form(advance, "Advance"),),
    )


def foe_extras(buttons: RollButtons) -> Extras:
    level = f"Level {buttons.me.sheet.scores['level']}"
    if buttons.table.options.players_roll:
        return Extras(level, (buttons.foe_attack(defend, "Attack", ability="dex"),))
    return Extras(level, (buttons.versus(attack, "Attack", ability="dex"),))


GAME = GameSpec(
    key="one-sheet",
    name="One Sheet Rules",
    pitch="Three abilities, three things to carry and a d20, against foes who are one number.",
    credit="One Sheet Rules is by William King (billk.itch.io/one-sheet-rules).",
    chapters=CHAPTERS,
    terms=TERMS,
    options=Options,
    health=HITS,
    scores=SCORES,
    traits=KIT,
    new_character=new_character,
    new_foe=new_foe,
    strong_foe={"level": 4},
    moves=(check, attack, defend, advance),
    character_extras=character_extras,
    foe_extras=foe_extras,
).game()
