"""An ability, as data: an attack, an action, a bonus result, or something that is always true."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.games.kiwf.effects import DEFENSES, Boost, Defense, Effect
from rules.moves import Id, Name, Prose, Word, Words
from rules.shelves import FieldSpec

Use = Literal["passive", "attack", "action", "bonus"]
USES = (
    ("passive", "Always on"),
    ("attack", "An attack"),
    ("action", "An action that needs no roll"),
    ("bonus", "A bonus result for three 6s"),
)
_ATTACK = ("use", ("attack",))
_USED = ("use", ("attack", "action", "bonus"))
_NEEDS = "Prerequisites"
_AIM = "Reach, trait and targets"
_MORE = "Effects and bonuses"
USES_GROUP = "Limited uses"


@dataclass(frozen=True)
class Ability:
    name: Annotated[Name, FieldSpec("Name")]
    text: Annotated[Prose, FieldSpec("Description", lines=True)] = ""
    use: Annotated[Use, FieldSpec("Kind", labels=USES)] = "passive"
    keywords: Annotated[
        Words, FieldSpec("Keywords", "Its damage carries them: fire, holy…", group=_MORE)
    ] = ()

    reach: Annotated[
        Literal["melee", "ranged", "automatic"],
        FieldSpec(
            "Reach",
            labels=(
                ("melee", "Melee"),
                ("ranged", "Ranged"),
                ("automatic", "Swarm or hazard: always hits"),
            ),
            when=_ATTACK,
            group=_AIM,
        ),
    ] = "melee"
    trait: Annotated[
        Word,
        FieldSpec(
            "Trait", "Empty for the usual: Prowess or Coordination.", when=_ATTACK, group=_AIM
        ),
    ] = ""
    defenses: Annotated[
        tuple[Defense, ...],
        FieldSpec(
            "Against",
            "It must reach each.",
            labels=tuple((defense, defense.title()) for defense in DEFENSES),
            when=_ATTACK,
            group=_AIM,
        ),
        Field(max_length=3),
    ] = ("dodge",)
    damage_dice: Annotated[
        int, FieldSpec("Damage dice", "0 if it has only effects.", when=_ATTACK), Field(ge=0, le=12)
    ] = 1
    targets: Annotated[
        int,
        FieldSpec("Targets at most", when=("use", ("attack", "action")), group=_AIM),
        Field(ge=1, le=20),
    ] = 1
    effects: Annotated[
        tuple[Effect, ...],
        FieldSpec(
            "Effects", "For an attack, these follow its damage on a hit.", when=_USED, group=_MORE
        ),
        Field(max_length=12),
    ] = ()
    boosts: Annotated[
        tuple[Boost, ...],
        FieldSpec(
            "Bonuses and penalties",
            "On an attack, those to attack and damage are its alone.",
            group=_MORE,
        ),
        Field(max_length=12),
    ] = ()

    uses: Annotated[
        int | None,
        FieldSpec("Uses", "Empty for no limit.", when=_USED, group=USES_GROUP),
        Field(ge=1, le=99),
    ] = None
    per: Annotated[
        Literal["fight", "rest"],
        FieldSpec(
            "Uses come back",
            labels=(("fight", "Each fight"), ("rest", "Each rest")),
            when=_USED,
            group=USES_GROUP,
        ),
    ] = "fight"

    needs_level: Annotated[int, FieldSpec("Level", group=_NEEDS), Field(ge=1, le=99)] = 1
    needs_trait: Annotated[Word, FieldSpec("Trait", group=_NEEDS)] = ""
    needs_pips: Annotated[int, FieldSpec("…of at least", group=_NEEDS), Field(ge=1, le=5)] = 1
    needs_ability: Annotated[Id, FieldSpec("Ability", shelf="abilities", group=_NEEDS)] = ""
    needs_keyword: Annotated[Word, FieldSpec("Keyword", "Such as a race’s.", group=_NEEDS)] = ""


EVERYONE_HAS = {
    "melee": Ability("Melee", "Fists, or whatever comes to hand.", use="attack"),
    "ranged": Ability("Ranged", "Anything thrown or shot.", use="attack", reach="ranged"),
}
