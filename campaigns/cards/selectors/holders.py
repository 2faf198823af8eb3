"""Who has held each card, read from the ledger's changes that have not been undone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from campaigns.cards.selectors.cards import known_cards, may_see
from campaigns.cards.selectors.places import PLACE_NAMES
from campaigns.engine.selectors.log import may_read
from campaigns.engine.viewer import Viewer
from campaigns.models import Change
from sheets.models import Card, Character

# A database takes only so many ids in one query.
_MAX_IDS = 500


@dataclass(frozen=True)
class HolderStep:
    # A character's name, or a place's.
    where: str
    held: bool
    since: datetime
    # The number of the session, if one was on.
    session: int | None


@dataclass(frozen=True)
class History:
    id: str
    kind: str
    name: str
    steps: tuple[HolderStep, ...]


def histories(viewer: Viewer) -> tuple[History, ...]:
    """Of the cards that the viewer can see and that have changed hands, latest move first."""
    cards = [card for card in known_cards(viewer) if may_see(viewer, card)]
    steps = _steps_by_card(viewer, cards)
    found = (History(c.id, c.kind, c.name, steps[c.id]) for c in cards if steps[c.id])
    return tuple(sorted(found, key=lambda history: history.steps[-1].since, reverse=True))


def history_of(viewer: Viewer, card: Card) -> tuple[HolderStep, ...]:
    """A clue to a ritual does not tell who has had it."""
    return _steps_by_card(viewer, [card])[card.id] if may_see(viewer, card) else ()


def _steps_by_card(viewer: Viewer, cards: Sequence[Card]) -> Mapping[str, tuple[HolderStep, ...]]:
    """Oldest first. The caller has checked that the viewer can see these cards."""
    whole_deck = Card.objects.filter(deck=viewer.state.campaign.deck_id).values("id")
    moves = Change.objects.filter(
        row__in=[card.id for card in cards] if len(cards) < _MAX_IDS else whole_deck,
        field__in=("holder_id", "place"),
        entry__undone=False,
        entry__is_undo=False,
    )
    by_card = defaultdict(list)
    for move in moves.select_related("entry__session").order_by("id"):
        by_card[move.row].append(move)
    holders = {m.images[1] for card in cards for m in by_card[card.id] if m.field == "holder_id"}
    # A foe's hands are the referee's secret, even after it has been looted.
    known = Character.objects.filter(id__in=holders - {None})
    names = dict((known if viewer.referee else known.filter(foe=False)).values_list("id", "name"))
    return {card.id: _without_repeats(_steps(viewer, by_card[card.id], names)) for card in cards}


def _steps(
    viewer: Viewer, moves: list[Change], names: Mapping[str, str]
) -> Iterator[tuple[str, HolderStep]]:
    holder, place = None, Card.Place.DECK.value
    for entry, changes in groupby(moves, lambda move: move.entry):
        for change in changes:
            if change.field == "place":
                place = change.images[1]
            else:
                holder = change.images[1]
        if not may_read(entry, viewer.member):
            continue
        when = (entry.made_at, entry.session.number if entry.session else None)
        if holder is not None and holder in names:
            yield holder, HolderStep(names[holder], True, *when)
        # To a player, what goes back to the deck is just gone.
        elif holder is None and (viewer.referee or place != Card.Place.DECK):
            yield place, HolderStep(PLACE_NAMES[place].capitalize(), False, *when)


def _without_repeats(steps: Iterable[tuple[str, HolderStep]]) -> tuple[HolderStep, ...]:
    """The same holder twice running would tell of a move in between that was left out."""
    return tuple(next(run)[1] for _, run in groupby(steps, lambda pair: pair[0]))
