"""What the cards in someone's hands add to their sheet, as they believe it and as it is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules.cards.design import Property
from rules.cards.lore import HeldCard
from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.armor import Piece
from rules.games.kiwf.effects import OF_ONE_ATTACK, Effect
from rules.games.kiwf.items import Magic

# Begins the id of an ability or a piece of armor that a card gives.
FROM_A_CARD = "c:"


@dataclass
class CardEffects:
    abilities: dict[str, Ability] = field(default_factory=dict)
    armor: list[Piece] = field(default_factory=list)
    # By the id of an ability: the card whose charges it takes, and effects that go unseen with it.
    charged: dict[str, HeldCard] = field(default_factory=dict)
    riders: dict[str, tuple[Effect, ...]] = field(default_factory=dict)
    # The ids of abilities and armor that are not there at all.
    fakes: set[str] = field(default_factory=set)
    # The abilities as they really are, where a card lies.
    truth: Mapping[str, Ability] | None = None


NO_CARDS = CardEffects()


def id_of(held: HeldCard, one: Property) -> str:
    return f"{FROM_A_CARD}{held.id}:{one.id}"


def magic_in(properties: Iterable[Property]) -> list[Magic]:
    return [one for one in properties if isinstance(one, Magic)]


def card_effects(hand: tuple[HeldCard, ...]) -> CardEffects:
    cards = CardEffects()
    truth: dict[str, Ability] = {}
    for held in hand:
        truth |= _add_card(cards, held)
    if truth != cards.abilities or cards.fakes:
        cards.truth = truth
    return cards


def _add_card(cards: CardEffects, held: HeldCard) -> dict[str, Ability]:
    """Add one card's effects, and return its true abilities."""
    believed, true = magic_in(held.believed), magic_in(held.true)
    unseen = [one for one in true if one not in believed]
    # A curse is not a thing to choose: known or not, it goes along with the card's own use.
    known_curses = [one for one in believed if one.part == "curse" and one in true]
    usable = [one for one in believed if one.use != "passive" and one not in known_curses]
    truth: dict[str, Ability] = {id_of(held, one): _passive_part(held, one) for one in unseen}
    for one in believed:
        key, fake = id_of(held, one), one not in true
        if fake:
            cards.fakes.add(key)
        if one.armor_dice:
            cards.armor.append(Piece(key, held.name, one.armor_dice, one.armor_pips))
        if one not in usable:
            cards.abilities[key] = _passive_part(held, one)
            if not fake:
                truth[key] = cards.abilities[key]
            continue
        # The log names an ability to the whole table, which may know the card by name alone.
        alone = sum(other.use == one.use for other in usable) == 1
        named = replace(one, name=held.name if alone else f"{held.name}: {one.name}")
        curses, riders = ([o for o in some if o.use == one.use] for some in (known_curses, unseen))
        effects = (*one.effects, *_effects(() if fake else curses))
        cards.abilities[key] = replace(_joined(named, curses), effects=effects)
        cards.riders[key] = _effects((*riders, *curses) if fake else riders)
        if fake:
            dice = riders[0].damage_dice if riders else min(1, one.damage_dice)
            named = replace(named, keywords=(), boosts=(), damage_dice=dice)
        truth[key] = _joined(named, (*curses, *riders))
        if one.charged and held.charges is not None:
            cards.charged[key] = held
    return truth


def _passive_part(held: HeldCard, one: Magic) -> Ability:
    """The part of a property that is always on."""
    boosts = (b for b in one.boosts if one.use != "attack" or b.to not in OF_ONE_ATTACK)
    return Ability(held.name, boosts=tuple(boosts))


def _effects(properties: Iterable[Magic]) -> tuple[Effect, ...]:
    return tuple(effect for one in properties for effect in one.effects)


def _joined(ability: Magic, riders: Iterable[Magic]) -> Magic:
    for rider in riders:
        boosts = (b for b in rider.boosts if rider.use == "attack" and b.to in OF_ONE_ATTACK)
        keywords = (*ability.keywords, *rider.keywords)
        ability = replace(ability, boosts=(*ability.boosts, *boosts), keywords=keywords)
    return ability
