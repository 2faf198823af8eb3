"""The deck as choices for a form."""

from campaigns.cards.selectors.undealt import undealt
from campaigns.engine.viewer import Sight
from rules.controls import Choice

# The treasure page lists the deck in five forms, and a deck may hold thousands.
MOST_CHOICES = 200


def deck_choices(sight: Sight) -> tuple[Choice, ...]:
    """The newest of the deck, by name. None for a player."""
    if not sight.member.referee:
        return ()
    newest = undealt(sight.state).values_list("id", "name")[:MOST_CHOICES]
    return tuple(Choice(*card) for card in sorted(newest, key=lambda card: card[1].casefold()))


def older_cards(sight: Sight, how: str) -> str:
    """A hint for a list of `deck_choices`, if it leaves any out."""
    if not undealt(sight.state)[MOST_CHOICES:].exists():
        return ""
    return f"These are the newest {MOST_CHOICES}. Find an older card on the Cards page, and {how}."
