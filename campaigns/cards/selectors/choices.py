"""The deck as choices for a form."""

from campaigns.cards.selectors.undealt import undealt
from campaigns.engine.viewer import Viewer
from rules.controls import Choice

# The treasure page lists the deck in five forms, and a deck may hold thousands.
MAX_CHOICES = 200


def deck_choices(viewer: Viewer) -> tuple[Choice, ...]:
    """The newest of the deck, by name. None for a player."""
    if not viewer.referee:
        return ()
    newest = undealt(viewer.state).values_list("id", "name")[:MAX_CHOICES]
    return tuple(Choice(*card) for card in sorted(newest, key=lambda card: card[1].casefold()))


def older_cards(viewer: Viewer, how: str) -> str:
    """A hint for a list of `deck_choices`, if it leaves any out."""
    if not undealt(viewer.state)[MAX_CHOICES:].exists():
        return ""
    return f"These are the newest {MAX_CHOICES}. Find an older card on the Cards page, and {how}."
