"""Who may see a card, and the lists that hold it: the deck and a sheet.

A referee sees the whole deck, and a player what their characters know.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.cards.selectors.controls import card_controls, give_control
from campaigns.cards.selectors.faces import known_face, whole_face
from campaigns.cards.selectors.last_seen import as_last_seen
from campaigns.cards.selectors.places import (
    TOP_SIZE,
    newest_undealt,
    reservation_tags,
    reserved_cards,
    undealt,
)
from campaigns.cards.selectors.rituals import (
    clue_form,
    next_step_hint,
    perform_form,
    performers,
    readiness_for,
)
from campaigns.engine.viewer import Viewer
from campaigns.models.search_terms import fold
from rules.cards.lore import Knowledge
from rules.controls import Control
from sheets.cards import CardView, NeedView
from sheets.designs import is_on_sheet, knowledge_of, lore_of
from sheets.models import Card

# How many cards of the deck a page holds. The rest are found by searching or paging.
PAGE_SIZE = 48


@dataclass(frozen=True)
class DeckView:
    undealt: tuple[CardView, ...]
    held: tuple[CardView, ...]
    # How many lie in the loot pile, the stash and the shop.
    elsewhere: int
    searchable: bool
    query: str
    # They are laid out as cards, and not as a list.
    faces: bool
    # As "1 to 48 of 50". This and the URLs of the pages on either side may be empty.
    span: str
    newer_url: str
    older_url: str


@dataclass(frozen=True)
class DealableCard:
    id: str
    kind: str
    name: str
    controls: tuple[Control, ...]


@dataclass(frozen=True)
class TopOfDeck:
    """The top of the deck, ready to deal."""

    cards: tuple[DealableCard, ...]
    more: bool


def may_see(viewer: Viewer, card: Card) -> bool:
    """Whether the viewer may read a card's face, and see its picture."""
    if viewer.runs(card.holder_id or "") or card.shown or _in_a_pile(viewer, card):
        return True
    if not (card.told or card.learned):
        return False
    knowledge = Knowledge.of(lore_of(card), viewer.plays)
    return bool(knowledge.told) or (knowledge.learned and card.kind == Card.Kind.RITUAL)


def knows_of(viewer: Viewer, card: Card) -> bool:
    return may_see(viewer, card) or _has_clue_or_offer(card, viewer.plays)


def _has_clue_or_offer(card: Card, characters: Iterable[str]) -> bool:
    """Whether any of them has a clue to a ritual, or an offer to be taught it."""
    on_it = any(key in card.stages or key in card.offers for key in characters)
    return on_it and card.kind == Card.Kind.RITUAL


def _in_a_pile(viewer: Viewer, card: Card) -> bool:
    return viewer.state.holder_of(card) is None and card.place != Card.Place.DECK


def known_cards(viewer: Viewer) -> list[Card]:
    cards = viewer.state.cards.values() if viewer.referee else viewer.state.cards.in_play()
    return [as_last_seen(viewer, card) for card in cards if knows_of(viewer, card)]


def visible_cards(viewer: Viewer) -> tuple[CardView, ...]:
    return tuple(card_view(viewer, card) for card in known_cards(viewer))


def cards_held_by(viewer: Viewer, character: str) -> tuple[CardView, ...]:
    """With the rituals that they know by heart, or are on the way to."""
    if not viewer.runs(character):
        return ()
    return tuple(
        card_view(viewer, card, sheet_of=character)
        for card in viewer.state.cards.in_play()
        if is_on_sheet(card, character) or _has_clue_or_offer(card, (character,))
    )


def known_elsewhere(viewer: Viewer) -> tuple[tuple[str, str], ...]:
    """The names and addresses of cards that a player was told of, and has in no Pack or pile."""

    def is_elsewhere(card: Card) -> bool:
        is_own = any(is_on_sheet(card, key) for key in viewer.plays)
        return not (is_own or card.shown or _in_a_pile(viewer, card)) and may_see(viewer, card)

    told = (card for card in viewer.state.cards.in_play() if card.told and is_elsewhere(card))
    return tuple((as_last_seen(viewer, card).name, viewer.url("card", card.id)) for card in told)


def deck(viewer: Viewer, query: str = "", page: int = 0, faces: bool = False) -> DeckView:
    viewer.refuse_players()
    state, words = viewer.state, fold(query).split()
    cards = reversed(state.cards.in_play())
    found = [c for c in cards if _matches(words, c.kind, c.name, c.text, c.secret)]
    held = [c for c in found if state.holder_of(c)]
    rest = [card for card in found if card not in held and not _in_a_pile(viewer, card)]
    reserved = reserved_cards(state)
    set_aside = [c for c in reserved if _matches(words, c.kind, c.name, c.text, c.secret)]
    on_page, count, page = _deck_page(viewer, words, page)
    start = page * PAGE_SIZE

    def page_url(number: int) -> str:
        url = viewer.url("cards", q=query, page=number, **({"view": "faces"} if faces else {}))
        return url if 0 <= number * PAGE_SIZE < count else ""

    def shown(card: Card) -> CardView:
        """A row of the list has room only for dealing."""
        view = card_view(viewer, card)
        return view if faces else replace(view, controls=view.controls[:1])

    return DeckView(
        undealt=tuple(map(shown, on_page)),
        held=() if page else tuple(map(shown, held)),
        elsewhere=len(found) - len(held) - len(rest) + len(set_aside),
        searchable=count + len(held) > 8 or bool(query),
        query=query,
        faces=faces,
        span=f"{start + 1:,} to {start + len(on_page):,} of {count:,}" if count > PAGE_SIZE else "",
        newer_url=page_url(page - 1),
        older_url=page_url(page + 1),
    )


def top_of_deck(viewer: Viewer) -> TopOfDeck:
    viewer.refuse_players()
    top = newest_undealt(viewer.state)
    cards = (
        DealableCard(c.id, c.kind, c.name, dealing_controls(viewer, c)) for c in top[:TOP_SIZE]
    )
    return TopOfDeck(tuple(cards), len(top) > TOP_SIZE)


def known_rituals(viewer: Viewer) -> tuple[DealableCard, ...]:
    """Those that someone at the table could perform, so that a referee can waive a need."""
    viewer.refuse_players()
    rituals = (card for card in viewer.state.cards.in_play() if card.kind == Card.Kind.RITUAL)
    return tuple(
        DealableCard(card.id, card.kind, card.name, (perform_form(viewer, card, able),))
        for card in rituals
        if (able := performers(viewer, card, None))
    )


def dealing_controls(viewer: Viewer, card: Card) -> tuple[Control, ...]:
    """Give, and for a ritual that somebody has yet to track down, Clue."""
    if not viewer.runs(card.holder_id or ""):
        return ()
    clue = clue_form(viewer, card) if viewer.referee else None
    return (give_control(viewer, card), clue) if clue else (give_control(viewer, card),)


def _deck_page(viewer: Viewer, words: list[str], page: int) -> tuple[list[Card], int, int]:
    """A page of the deck, how many were found in all, and the page's number, at most the last."""
    cards = undealt(viewer.state)
    rows = cards.values_list("id", "kind", "name", "text", "secret") if words else ()
    keys = [key for key, *texts in rows if _matches(words, *texts)]
    count = len(keys) if words else cards.count()
    page = min(page, max(0, count - 1) // PAGE_SIZE)
    window = slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)
    return list(cards.filter(id__in=keys[window]) if words else cards[window]), count, page


def _matches(words: list[str], *texts: str) -> bool:
    folded = fold(" ".join(texts)) if words else ""
    return all(word in folded for word in words)


def card_view(
    viewer: Viewer, card: Card, *, secrets: bool = True, sheet_of: str | None = None
) -> CardView:
    """What the viewer may know of a card that the caller has reason to show them.

    Without `secrets` it is fit for paper: it has no controls, and for a referee only what any
    player would read on it. `sheet_of` is the character on whose sheet it lies.
    """
    card = as_last_seen(viewer, card)
    if _has_clue_or_offer(card, viewer.plays) and not may_see(viewer, card):
        face = _clues_only(viewer, card)
    else:
        face = _face(viewer, card, whole=viewer.referee and secrets)
    if not secrets:
        return face
    if face.needs and (able := performers(viewer, card, sheet_of)):
        ready = readiness_for(viewer.state, viewer.table, card, able[0].id)
        needs = tuple(NeedView(str(need), verdict) for need, verdict in ready.verdicts)
        face = replace(face, needs=needs, needs_of=able[0].name)
    return replace(
        face,
        url=viewer.url("card", card.id) if knows_of(viewer, card) else "",
        edit_url=viewer.url("edit_card", card.id) if viewer.referee else "",
        way_on=next_step_hint(viewer, card, sheet_of),
        tags=(*face.tags, *state_tags(viewer, card)),
        controls=tuple(card_controls(viewer, card, sheet_of)),
    )


def _face(viewer: Viewer, card: Card, *, whole: bool) -> CardView:
    state = viewer.state
    plays = frozenset() if viewer.referee else viewer.plays
    face = whole_face(state, card) if whole else known_face(state, card, knowledge_of(card, plays))
    holder = state.holder_of(card)
    if holder and (whole or not holder.character.foe):
        face = replace(face, holder=holder.character_id, holder_name=holder.character.name)
    return replace(face, place=str(card.place), shown=card.shown, picture=picture_url(viewer, card))


def picture_url(viewer: Viewer, card: Card) -> str:
    return viewer.url("card_picture", card.id, v=card.picture_id) if card.picture_id else ""


def _clues_only(viewer: Viewer, card: Card) -> CardView:
    """A ritual of which the viewer has only clues, or the name under which it was offered."""
    plays, lore = viewer.plays, lore_of(card)
    stages = viewer.state.design_of(card).stages[: Knowledge.of(lore, plays).stages]
    name = "An unknown ritual" if plays.isdisjoint(lore.offers) else card.name
    clues = tuple(stage.text for stage in stages)
    return CardView(card.id, card.kind, name, clues=clues, unknown=True)


def state_tags(viewer: Viewer, card: Card) -> tuple[str, ...]:
    grip = viewer.state.design_of(card).grip
    theirs = viewer.runs(card.holder_id or "") and card.kind == Card.Kind.ITEM
    tags = {
        "Attuned": theirs and card.attuned,
        grip.title(): theirs and card.wielded and grip != "carried",
        "Shown to the table": card.shown,
    }
    reserved = reservation_tags(viewer.state, card) if viewer.referee else []
    return (*(tag for tag, holds in tags.items() if holds), *reserved)
