"""Play the World: a character is a few words, and the words are the modifiers."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from rules.dice.source import Dice
from rules.game import chapter
from rules.glossary import term
from rules.moves import Args, Line, OnCharacter
from rules.refusal import Refusal
from rules.shelves import FieldSpec
from rules.table import Table
from rules.toolkit.buttons import RollButtons
from rules.toolkit.fields import Score, Traits, pad_with_ideas, split_list, trait_of
from rules.toolkit.game import Extras, GameSpec
from rules.toolkit.health import Health
from rules.toolkit.ideas import ideas
from rules.toolkit.rolls import Against, Pool, Roll, Step, roll_move
from rules.toolkit.sheet import Count, Figure, Points, Scale, Sheet, Trait, full, rival
from rules.toolkit.table_parts import not_none
from rules.toolkit.turns import Turns

CHAPTERS = (
    chapter(
        "Characters",
        """Write a short description and some five attributes. One word makes a notable attribute,
        worth +1. Two words make an outstanding one, worth +2, and a character has one or two of
        those. Superlative attributes, at +3, are rare. A player who is stuck may roll for
        ideas.""",
    ),
    chapter(
        "Tests",
        """Attribute, situation and equipment each add from −3 to +3. Around 5 or under goes badly,
        around 7 settles nothing, and around 9 or over is decisive.""",
        """In a contest both sides roll. The higher wins, and the wider the gap, the more
        decisively.""",
        """Ours: The dice are 2d6, the middle runs from 6 to 8, and the modifiers together count for
        no more than ±3. A tie is a stand-off. A foe has a single modifier, and in a fight the
        winner of the contest deals the harm. A button shows the chance of a decisive result, or of
        winning.""",
        "Ours: What a card or a condition adds to a roll comes on top of that limit.",
    ),
    chapter(
        "Harm",
        """In The Tinkerage’s version a character has six hits, or one or two more if tough. A light
        attack takes 1 and a heavy one 2 or 3. Exactly 0 is down, but not dead.""",
        "Option: The original counts strikes instead: three, of any weight, and you are out.",
        """Ours: Below 0, the referee decides. When the table changes between hits and strikes,
        every character changes too and keeps their share of harm.""",
    ),
)
TERMS = (
    term(
        "Hits|strikes",
        "They count the harm that you can take. At 0 you are down, but not dead.",
    ),
    term(
        "Attributes",
        "They are your own words for what you are good at. One that fits a test adds its bonus.",
    ),
    term(
        "Test",
        """Throw 2d6, and add your attribute, the situation and your equipment. Up to 5 goes badly,
        6 to 8 settles nothing, and 9 or more is decisive.""",
    ),
)


@dataclass(frozen=True)
class Options:
    strikes: Annotated[bool, FieldSpec("Three strikes and out, instead of six hits")] = False
    dice: Annotated[Literal["2d6", "3d4", "1d12"], FieldSpec("The dice")] = "2d6"
    middle_from: Annotated[int, FieldSpec("Unresolved from"), Field(ge=3, le=7)] = 6
    middle_to: Annotated[int, FieldSpec("Unresolved up to"), Field(ge=7, le=11)] = 8
    cap: Annotated[int, FieldSpec("The most that modifiers add or take"), Field(ge=1, le=9)] = 3
    stand_off: Annotated[
        bool, FieldSpec("A tie is a stand-off", "If not, whoever began it wins.")
    ] = True
    deadly: Annotated[bool, FieldSpec("Below 0 is death", "If not, the referee decides.")] = False


GameTable = Table[Sheet, Turns, Options]
USUAL_HITS, STRIKES = 6, 3
Modifier = Annotated[int, Field(ge=-3, le=3)]
Weight = Annotated[int, Field(ge=1, le=3)]
ATTACK = FieldSpec("Attack", labels=(("1", "Light, 1"), ("2", "Heavy, 2"), ("3", "Heavy, 3")))
NOTABLE = ideas("Nimble; Stubborn; Learned; Watchful; Charming; Burly; Quiet; Handy; Brave; Sly")
OUTSTANDING = ideas("Deadly archer; Silver tongue; Tireless tracker; Master locksmith; Iron nerve")
ATTRIBUTES = Traits("Attributes", ranks=("Notable", "Outstanding", "Superlative"))
HITS = Health(
    "Hits",
    "hit",
    heaviest=3,
    out="is down, but not dead",
    scale_harm=lambda table, amount: 1 if table.options.strikes else amount,
    below_zero=lambda table: "dead" if table.options.deadly else "referee",
)
SCORES = (Score("modifier", "Modifier", -3, 3), Score("attack", "Attack", 1, 3))


class NewCharacter(Args):
    notable: Annotated[Line, FieldSpec("Notable, +1", "Single words, with commas between.")] = ""
    outstanding: Annotated[Line, FieldSpec("Outstanding, +2", "One or two, of two words each.")] = (
        ""
    )
    superlative: Annotated[Line, FieldSpec("Superlative, +3", "Rare: ask first.", group="Rare")] = (
        ""
    )
    tough: Annotated[int, FieldSpec("Extra hits for being tough"), Field(ge=0, le=2)] = 0
    attack: Annotated[Weight, ATTACK] = 1


def new_character(table: GameTable, args: NewCharacter, dice: Dice) -> Sheet:
    best = split_list(args.superlative, "superlative")
    better = pad_with_ideas(split_list(args.outstanding, "outstanding"), 1, OUTSTANDING, dice)
    if len(better) > 2:
        raise Refusal("At most two attributes are outstanding.", field="outstanding")
    good = pad_with_ideas(
        split_list(args.notable, "notable"), 5 - len(best + better), NOTABLE, dice
    )
    # A word given twice counts once, at its best.
    ranked = enumerate((good, better, best), 1)
    traits = {name.casefold(): Trait(name, bonus) for bonus, names in ranked for name in names}
    strikes, hits = table.options.strikes, USUAL_HITS + args.tough
    return Sheet(
        full(STRIKES if strikes else hits),
        scale=Scale(strikes, hits if strikes else STRIKES),
        scores={"attack": args.attack},
        traits=tuple(sorted(traits.values(), key=lambda trait: -trait.bonus)),
    )


def conform(options: Options, figure: Figure) -> Sheet:
    """Count a character's harm as the table does. Whoever is standing stays so."""
    sheet, (left, most) = figure.sheet, (figure.sheet.hits.left, figure.sheet.hits.most)
    if figure.foe or (sheet.scale and sheet.scale.strikes == options.strikes):
        return sheet
    scale = sheet.scale or _likely_scale(options, most)
    if scale.strikes == options.strikes:
        return replace(sheet, scale=scale)
    if left > 0:
        left = max(1, left * scale.other_most // most)
    return replace(sheet, hits=Points(left, scale.other_most), scale=Scale(options.strikes, most))


def _likely_scale(options: Options, most: int) -> Scale:
    """For a sheet that does not say. A length that neither way gives was set by hand."""
    strikes = most == STRIKES or (options.strikes and most < USUAL_HITS)
    return Scale(strikes, USUAL_HITS if strikes else STRIKES)


class NewFoe(Args):
    modifier: Annotated[Modifier, FieldSpec("Its modifier")] = 0
    attack: Annotated[Weight, ATTACK] = 1
    hits: Annotated[Count, FieldSpec("Hits")] = 3


def new_foe(table: GameTable, args: NewFoe, dice: Dice) -> Sheet:
    return Sheet(full(args.hits), scores={"modifier": args.modifier, "attack": args.attack})


class Trial(OnCharacter):
    trait: Annotated[Line, FieldSpec("Attribute")] = ""
    situation: Annotated[Modifier, FieldSpec("Situation, −3 to +3")] = 0
    equipment: Annotated[Modifier, FieldSpec("Equipment, −3 to +3")] = 0


class Clash(Trial, Against):
    pass


class Contest(Clash):
    theirs: Annotated[Modifier, FieldSpec("Added for the other side", group="Rare")] = 0


def _pool(table: GameTable, modifier: int) -> Pool:
    count, sides = map(int, table.options.dice.split("d"))
    return Pool(count, sides, max(-table.options.cap, min(table.options.cap, modifier)))


def _own(table: GameTable, me: Figure, args: Trial) -> tuple[Pool, str]:
    trait = trait_of(me, args.trait)
    bonus, using = (trait.bonus, f" with “{trait.name}”") if trait else (0, "")
    return _pool(table, bonus + args.situation + args.equipment), using


@roll_move(scores=SCORES)
def check(table: GameTable, me: Figure, args: Trial) -> Roll:
    """Make a test. It passes when it is decisive."""
    pool, using = _own(table, me, args)
    steps = (
        Step(table.options.middle_from - 1, "Bad", "It goes badly."),
        Step(table.options.middle_to, "Unresolved", "Nothing is settled yet.", tone=""),
        Step(None, "Decisive", "That settles it.", True),
    )
    return Roll(f"{me.name} tries{using}", pool, steps)


def _contest(table: GameTable, me: Figure, other: Figure, args: Clash, theirs: int | None) -> Roll:
    """With no modifier for the other side, it is a fight."""
    pool, using = _own(table, me, args)
    fight = theirs is None
    lose = (HITS.blow(me, other.sheet.scores["attack"]),) if fight else ()
    win = (HITS.blow(other, me.sheet.scores["attack"]),) if fight else ()
    steps = (
        Step(-6, "Routed", f"{other.name} wins decisively.", then=lose),
        Step(-3, "Loses", f"{other.name} wins clearly.", then=lose),
        Step(-1, "Loses", f"{other.name} wins narrowly.", then=lose),
        Step(0, "Stand-off", "Neither gives way.", tone="") if table.options.stand_off else None,
        Step(2, "Wins", f"{me.name} wins narrowly.", True, win),
        Step(5, "Wins", f"{me.name} wins clearly.", True, win),
        Step(None, "Triumph", f"{me.name} wins decisively.", True, win),
    )
    against = _pool(table, other.sheet.scores.get("modifier", 0) + (theirs or 0))
    action = f"{me.name} {'fights' if fight else 'opposes'} {other.name}{using}"
    return Roll(action, pool, not_none(steps), against=against, opponent=other.name)


@roll_move(scores=SCORES)
def oppose(table: GameTable, me: Figure, args: Contest) -> Roll:
    """Roll against anyone, with no harm done."""
    return _contest(table, me, rival(table, me, args.target, any_side=True), args, args.theirs)


@roll_move(scores=SCORES)
def fight(table: GameTable, me: Figure, args: Clash) -> Roll:
    """Roll against a foe. The winner's attack lands."""
    return _contest(table, me, rival(table, me, args.target), args, None)


def character_extras(buttons: RollButtons) -> Extras:
    weight = buttons.me.sheet.scores["attack"]
    harm = HITS.counted(HITS.scale_harm(buttons.table, weight))
    return Extras(
        f"{'Light' if weight == 1 else 'Heavy'} attack, {harm}",
        actions=(buttons.versus(fight, "Fight"), buttons.form(check, "Test")),
        more=(buttons.versus(oppose, "Oppose someone", any_side=True),),
        use_trait=lambda trait: buttons.tap(check, "Roll", trait=trait.name),
    )


GAME = GameSpec(
    key="play-the-world",
    name="Play the World",
    pitch="Five attributes in your own words, and a roll that is bad, unresolved or decisive.",
    credit="Play the World is by Darkworm Colt, as summarised by The Tinkerage.",
    chapters=CHAPTERS,
    terms=TERMS,
    options=Options,
    health=HITS,
    scores=SCORES,
    traits=ATTRIBUTES,
    new_character=new_character,
    new_foe=new_foe,
    weak_foe={"modifier": -1},
    strong_foe={"modifier": 1, "attack": 2},
    moves=(check, oppose, fight),
    character_extras=character_extras,
    foe_extras=lambda buttons: Extras(actions=(buttons.foe_attack(fight, "Fight"),)),
    conform=conform,
).game()
