"""The stored sheet and scene. Undo is by field, so what concerns one creature is on its sheet."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.armor import Piece
from rules.games.kiwf.bestiary import Group
from rules.games.kiwf.effects import Boost, Lasts, State
from rules.games.kiwf.options import Options
from rules.games.kiwf.traits import Trait
from rules.table import Creature, Table

MAX_HIT_DICE = 150
MAX_PICKS = 999
Count = Annotated[int, Field(ge=0, le=MAX_HIT_DICE)]
Source = Literal["race", "class", "learned", "weapon", "own"]
Fate = Literal["dead", "knocked out", "disarmed", "yielding"]
Step = Literal["race", "class", "kit"]
OutOfTurn = Literal["parting", "opening"]


@dataclass(frozen=True)
class HitDice:
    # Highest first. Having faces is what it means to be in the fight.
    faces: tuple[Annotated[int, Field(ge=1, le=20)], ...] | None = None
    sides: Annotated[int, Field(ge=2, le=20)] = 6
    # Outside a fight, how far below the maximum: a new level then needs no arithmetic.
    missing: Count = 0
    lost_in_fight: Count = 0
    # The latest blow has done its worst, so that its follow-up cannot kill.
    spared: bool = False


@dataclass(frozen=True)
class Origin:
    """A race or a class. The name is kept, for when the library no longer has it."""

    id: str
    name: str


@dataclass(frozen=True)
class Known:
    """An ability. While `shelved` is in the library that version counts, and else this copy."""

    id: str
    ability: Ability
    source: Source = "own"
    shelved: str = ""


@dataclass(frozen=True)
class Condition:
    name: str
    boost: Boost | None = None
    state: State = "free"
    each_round: int = 0
    lasts: Lasts = "fight"
    # Its last round, or the minute at which it is over.
    ends: int = 0


@dataclass(frozen=True)
class Lapse:
    """A chance for others to strike out of turn, good until the turn passes."""

    kind: OutOfTurn
    turn: int
    open_to: tuple[str, ...]


@dataclass(frozen=True)
class Bonus:
    """Three 6s, waiting for the choice of a bonus result."""

    target: str = ""


@dataclass(frozen=True)
class Fall:
    by: str = ""
    fate: Fate | None = None


@dataclass(frozen=True)
class Call:
    """A check that the referee has asked for. It is extended when it needs several passes."""

    id: str
    trait: str
    subject: str = ""
    extra_dice: int = 0
    armor: bool = False
    needed: int = 1
    failures_allowed: int = 1
    retry_minutes: int | None = None
    passes: int = 0
    failures: int = 0
    not_before: int = 0
    barred: bool = False


@dataclass(frozen=True)
class Stats:
    """What a monster has in place of a race, a class and a level."""

    kind: str
    hit_dice: Annotated[int, Field(ge=1, le=MAX_HIT_DICE)]
    dodge: int | None = None
    wits: int | None = None
    toughness: int | None = None
    trap: bool = False
    text: str = ""


@dataclass(frozen=True)
class Sheet:
    traits: tuple[Trait, ...] = ()
    level: Annotated[int, Field(ge=1, le=99)] = 1
    race: Origin | None = None
    character_class: Origin | None = None
    stats: Stats | None = None
    speed: int = 30
    keywords: tuple[str, ...] = ()
    abilities: tuple[Known, ...] = ()
    armor: tuple[Piece, ...] = ()
    # What a former class gave, kept so that returning to it rolls nothing again.
    former_traits: tuple[Trait, ...] = ()
    # The ids of abilities from race and class that were removed, and that no level brings back.
    removed_grants: tuple[str, ...] = ()
    # Where the level has been lowered, the highest whose ability was already chosen.
    chosen_to_level: int = 1
    # Standing choices: the pips of the armor die to spend first, and the trait for initiative.
    armor_first: int | None = None
    initiative_trait: str = ""

    hit_dice: HitDice = HitDice()
    # By the id of the piece, and of the ability.
    spent_armor: tuple[tuple[str, int], ...] = ()
    spent_uses: tuple[tuple[str, int], ...] = ()
    conditions: tuple[Condition, ...] = ()
    melee: tuple[str, ...] = ()
    guarding: str = ""
    lapses: tuple[Lapse, ...] = ()
    # The last round of this fight in which they attacked.
    attacked_in: int = 0
    fall: Fall | None = None
    last_words: str | None = None
    # The minutes at which these last ended, so that companions can share the time.
    rested_at: int | None = None
    repaired_at: int | None = None

    # What waits for the player.
    steps: tuple[Step, ...] = ()
    unrolled: tuple[str, ...] = ()
    bonus: Bonus | None = None
    calls: tuple[Call, ...] = ()
    picks: Annotated[int, Field(ge=0, le=MAX_PICKS)] = 0
    request: str = ""


@dataclass(frozen=True)
class Turns:
    """`current` is never a hidden foe. While one acts it is `unseen`, and players see no change."""

    round: int = 0
    current: str = ""
    acted: tuple[str, ...] = ()
    unseen: str = ""
    # The unseen foe won initiative, so `current` has not really had the turn.
    held: bool = False
    # How many turns the players have seen begin.
    count: int = 0
    # Each foe's target, where a group's attack has stopped partway in this turn.
    aims: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Side:
    creature: str
    trait: str
    extra_dice: int = 0
    successes: int | None = None
    # What a card's hidden or false properties add to them. Never shown.
    unseen: int = 0


@dataclass(frozen=True)
class Stranger:
    """The side of a contest that has no sheet."""

    name: str
    trait: Trait


@dataclass(frozen=True)
class Contest:
    subject: str
    sides: tuple[Side, ...]
    armor: bool = False
    stranger: Stranger | None = None


@dataclass(frozen=True)
class Scene:
    lull: bool = False
    turns: Turns = Turns()
    reserves: tuple[Group, ...] = ()
    contest: Contest | None = None
    # The referee's, for this fight.
    notes: str = ""


KiwfTable = Table[Sheet, Scene, Options]
KiwfCreature = Creature[Sheet]
