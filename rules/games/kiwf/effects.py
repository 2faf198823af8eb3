"""What abilities do, as data: an effect happens once, and a boost is a standing modifier."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.moves import Word
from rules.shelves import FieldSpec

Threshold = Annotated[int | None, Field(ge=0, le=99)]

Defense = Literal["dodge", "wits", "toughness"]
DEFENSES: tuple[Defense, ...] = ("dodge", "wits", "toughness")

_Attacking = Literal["attack_dice", "attack_total", "damage_dice", "damage"]
_Rolling = Literal[_Attacking, "damage_taken", "check_dice", "initiative_dice"]
# All but the maximum of hit dice, which nothing temporary changes.
_Changeable = Literal[_Rolling, "trait", "defenses", Defense, "speed"]
OF_ONE_ATTACK: tuple[_Attacking, ...] = get_args(_Attacking)

Boosted = Literal[_Changeable, "hit_dice"]
BOOSTED: tuple[tuple[Boosted, str], ...] = (
    ("attack_dice", "Attack dice"),
    ("attack_total", "Attack total"),
    ("damage_dice", "Damage dice"),
    ("damage", "Damage"),
    ("damage_taken", "Damage taken"),
    ("check_dice", "Check dice"),
    ("initiative_dice", "Initiative dice"),
    ("trait", "A trait"),
    ("defenses", "All defenses"),
    ("dodge", "Dodge"),
    ("wits", "Wits"),
    ("toughness", "Toughness"),
    ("speed", "Speed"),
    ("hit_dice", "Maximum hit dice"),
)
Changed = Literal["nothing", _Changeable]
CHANGED = (("nothing", "No number"), *BOOSTED[:-1])

State = Literal["free", "helpless", "cornered"]
STATES = (
    ("free", "Free to act"),
    ("helpless", "Helpless: cannot act, can be finished off"),
    ("cornered", "Cornered: cannot break away"),
)
Lasts = Literal["rounds", "fight", "minutes", "rest", "cured"]
LASTS = (
    ("rounds", "Some rounds"),
    ("fight", "Until the fight ends"),
    ("minutes", "Some minutes"),
    ("rest", "Until a rest"),
    ("cured", "Until cured"),
)
Scale = Literal[
    "once",
    "own_hit_dice",
    "target_hit_dice",
    "level",
    "trait",
    "armor_left",
    "armor_rating",
    "armor_pips",
]
SCALES: tuple[tuple[Scale, str], ...] = (
    ("once", "Just once"),
    ("own_hit_dice", "For each own hit die"),
    ("target_hit_dice", "For each hit die of the target"),
    ("level", "For each level"),
    ("trait", "For each pip of a trait"),
    ("armor_left", "For each armor die the target has left"),
    ("armor_rating", "For each armor die the target wears, spent or not"),
    ("armor_pips", "For each pip on the target’s armor"),
)
EffectKind = Literal[
    "damage",
    "followup",
    "direct",
    "hazard",
    "remove_dice",
    "kill",
    "heal",
    "temporary_dice",
    "break_armor",
    "mend_armor",
    "condition",
    "cure",
    "raise_trait",
]
EFFECT_KINDS: tuple[tuple[EffectKind, str], ...] = (
    ("damage", "Damage"),
    ("followup", "Follow-up damage"),
    ("direct", "Direct damage, past armor"),
    ("hazard", "Swarm or hazard damage"),
    ("remove_dice", "Remove whole hit dice"),
    ("kill", "Kill outright"),
    ("heal", "Give back lost hit dice"),
    ("temporary_dice", "Give temporary hit dice"),
    ("break_armor", "Remove armor dice"),
    ("mend_armor", "Give back armor dice"),
    ("condition", "A condition or temporary change"),
    ("cure", "End a condition"),
    ("raise_trait", "Change a trait for good"),
)

_ONLY = "Only when"
_ATTACKING = ("to", OF_ONE_ATTACK)
_COUNTED = ("kind", tuple(k for k, _ in EFFECT_KINDS if k not in ("kill", "condition", "cure")))
_CONDITION = ("kind", ("condition",))
_BY_HIT_DICE = ("to", (*get_args(_Rolling), "defenses", *DEFENSES, "speed"))


@dataclass(frozen=True)
class Boost:
    """A number that is higher or lower while its conditions hold."""

    to: Annotated[Boosted, FieldSpec("Adds to", labels=BOOSTED)] = "attack_dice"
    amount: Annotated[
        int, FieldSpec("How much", "Below 0 for a penalty."), Field(ge=-30, le=30)
    ] = 1
    plus_trait: Annotated[
        Word, FieldSpec("Plus this trait", "Its name, such as Body.", when=_ATTACKING)
    ] = ""
    trait: Annotated[
        Word,
        FieldSpec("Trait", "For checks, empty means any.", when=("to", ("trait", "check_dice"))),
    ] = ""
    subject: Annotated[
        Word,
        FieldSpec(
            "On checks about",
            "Offered when rolling. “Surprise” and “survival” apply themselves.",
            when=("to", ("check_dice",)),
        ),
    ] = ""
    keyword: Annotated[
        Word,
        FieldSpec(
            "The attack has the keyword",
            "melee, ranged, fire…",
            group=_ONLY,
            when=("to", (*OF_ONE_ATTACK, "damage_taken")),
        ),
    ] = ""
    target_keyword: Annotated[
        Word, FieldSpec("The target has the keyword", group=_ONLY, when=_ATTACKING)
    ] = ""
    target_under: Annotated[
        Threshold,
        FieldSpec("The target’s hit dice are under", group=_ONLY, when=_ATTACKING),
    ] = None
    own_at_least: Annotated[
        Threshold, FieldSpec("Own hit dice are at least", group=_ONLY, when=_BY_HIT_DICE)
    ] = None
    own_under: Annotated[
        Threshold, FieldSpec("Own hit dice are under", group=_ONLY, when=_BY_HIT_DICE)
    ] = None
    out_of_turn: Annotated[
        bool, FieldSpec("Attacking out of turn", group=_ONLY, when=_ATTACKING)
    ] = False


@dataclass(frozen=True)
class Effect:
    """One thing that happens. Its size is `dice` d6 plus `amount` for each `per`."""

    kind: Annotated[EffectKind, FieldSpec("What happens", labels=EFFECT_KINDS)] = "damage"
    on: Annotated[
        Literal["target", "self"],
        FieldSpec("To whom", labels=(("target", "The target"), ("self", "Whoever uses it"))),
    ] = "target"
    dice: Annotated[int, FieldSpec("Roll this many d6", when=_COUNTED), Field(ge=0, le=12)] = 0
    amount: Annotated[int, FieldSpec("Plus", when=_COUNTED), Field(ge=-99, le=99)] = 0
    per: Annotated[Scale, FieldSpec("Counted", labels=SCALES, when=_COUNTED)] = "once"
    name: Annotated[
        Word,
        FieldSpec(
            "Condition", "A cure that names none ends all.", when=("kind", ("condition", "cure"))
        ),
    ] = ""
    changes: Annotated[Changed, FieldSpec("It changes", labels=CHANGED, when=_CONDITION)] = (
        "nothing"
    )
    by: Annotated[int, FieldSpec("By", when=_CONDITION), Field(ge=-30, le=30)] = 0
    trait: Annotated[Word, FieldSpec("Trait", "Where one is counted or changed.")] = ""
    state: Annotated[State, FieldSpec("It leaves them", labels=STATES, when=_CONDITION)] = "free"
    each_round: Annotated[
        int, FieldSpec("Direct damage each round", when=_CONDITION), Field(ge=0, le=99)
    ] = 0
    lasts: Annotated[Lasts, FieldSpec("It lasts", labels=LASTS, when=_CONDITION)] = "fight"
    length: Annotated[
        int,
        FieldSpec("How many", "Rounds count from the next.", when=("lasts", ("rounds", "minutes"))),
        Field(ge=1, le=100_000),
    ] = 1
    target_keyword: Annotated[Word, FieldSpec("The target has the keyword", group=_ONLY)] = ""
    target_under: Annotated[
        Threshold, FieldSpec("The target’s hit dice are under", group=_ONLY)
    ] = None
    target_at_least: Annotated[
        Threshold, FieldSpec("The target’s hit dice are at least", group=_ONLY)
    ] = None
    own_at_least: Annotated[Threshold, FieldSpec("Own hit dice are at least", group=_ONLY)] = None
