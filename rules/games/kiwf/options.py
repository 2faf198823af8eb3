"""A campaign's house rules. Each is read afresh whenever it matters, so any may change in play."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rules.moves import Word, Words
from rules.shelves import FieldSpec

_OWN = "A different trait list"
_EXTRA = "Extra traits"


@dataclass(frozen=True)
class Options:
    most_successes: Annotated[
        bool, FieldSpec("Most successes wins initiative", "Otherwise the highest passing die does.")
    ] = False
    roll_initiative_once: Annotated[
        bool,
        FieldSpec(
            "Roll initiative once a fight", "The last to act picks who opens the next round."
        ),
    ] = False
    full_hit_dice: Annotated[
        bool,
        FieldSpec("Hit dice start at their highest face", "Nobody rolls them when a fight starts."),
    ] = False
    recovery: Annotated[
        Literal["body", "always", "several"],
        FieldSpec(
            "Hit dice that come back after a fight",
            labels=(
                ("body", "One, if that leaves no more than Body"),
                ("always", "Always one"),
                ("several", "As many as Body"),
            ),
        ),
    ] = "body"
    dying_hits: Annotated[
        bool,
        FieldSpec("Roll on the Dying hits table", "Otherwise a hit on a dying character kills."),
    ] = False
    class_hit_die: Annotated[
        bool,
        FieldSpec("Hit die size by class", "Dice already rolled keep their size for that fight."),
    ] = False
    class_damage_die: Annotated[bool, FieldSpec("Damage die size by class")] = False

    use_extra_traits: Annotated[
        bool,
        FieldSpec(
            "Use extra traits", "Each sheet asks for a roll, and keeps the result.", group=_EXTRA
        ),
    ] = False
    extra_traits: Annotated[Words, FieldSpec("Their names", "Luck, Honor, Ki…", group=_EXTRA)] = ()

    use_own_traits: Annotated[
        bool,
        FieldSpec(
            "Use a different trait list", "Old traits stand in until new are rolled.", group=_OWN
        ),
    ] = False
    own_traits: Annotated[Words, FieldSpec("The traits", group=_OWN)] = ()
    dodge_trait: Annotated[Word, FieldSpec("Trait for Dodge", group=_OWN)] = ""
    wits_trait: Annotated[Word, FieldSpec("Trait for Wits", group=_OWN)] = ""
    toughness_trait: Annotated[Word, FieldSpec("Trait for Toughness", group=_OWN)] = ""
    hit_dice_trait: Annotated[
        Word, FieldSpec("Trait for hit dice", "Recovery and survival use it too.", group=_OWN)
    ] = ""
    melee_trait: Annotated[Word, FieldSpec("Trait for melee", group=_OWN)] = ""
    ranged_trait: Annotated[Word, FieldSpec("Trait for ranged attacks", group=_OWN)] = ""
    surprise_trait: Annotated[Word, FieldSpec("Trait against surprise", group=_OWN)] = ""
    initiative_traits: Annotated[
        Words, FieldSpec("Traits for initiative", "Each rolls their best.", group=_OWN)
    ] = ()
