"""Starting gold and gear: what there is, and who has yet to take it."""

from campaigns.engine.state import State
from campaigns.treasure.settings import StartingKit, settings_of
from sheets.models import Card


def kit_cards(state: State, outfit: StartingKit) -> list[Card]:
    """One that has since been discarded drops out."""
    return [state.cards[key] for key in outfit.cards if key in state.cards]


def kit_parts(state: State, outfit: StartingKit) -> list[str]:
    return [
        *([f"{outfit.gold} gold"] if outfit.gold else []),
        *(card.name for card in kit_cards(state, outfit)),
        *(line.strip() for line in outfit.gear.splitlines() if line.strip()),
    ]


def kit_waits_for(state: State, character: str) -> bool:
    customs, creature = settings_of(state), state.creatures[character]
    new = creature.in_play and not creature.foe and character not in customs.outfitted
    return new and bool(kit_parts(state, customs.outfit))
