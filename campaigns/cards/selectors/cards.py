"""Cards: a referee sees the whole deck, and a player what their characters know."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from campaigns.cards.selectors.controls import card_controls, give_control
from campaigns.cards.selectors.faces import known_face, whole_face
from campaigns.cards.selectors.last_seen import as_remembered
from campaigns.cards.selectors.readiness import readiness_for
from campaigns.cards.selectors.ritual_controls import clue_form, performers, way_on
from campaigns.cards.selectors.undealt import closed_stock, reservation_tags, undealt
from campaigns.engine.viewer import Sight
from campaigns.models.search_terms import fold
from rules.cards.lore import Knowledge
from rules.controls import Control, Form
from sheets.cards import CardView, NeedView, new_card_form
from sheets.designs import is_on_sheet, knowledge_of, lore_of
from sheets.models import Card

# So many of the deck are drawn at once. The rest are found by searching or turning the page.
SPREAD = 48
# And so many are listed on the referee's screen.
_AT_HAND = 24


@dataclass(frozen=True)
class DeckView:
    undealt: tuple[CardView, ...]
    held: tuple[CardView, ...]
    # Those that a player knows of without holding them.
    known: tuple[CardView, ...]
    # How many lie in the loot pile, the stash and the shop.
    elsewhere: int
    write: Form | None
    url: str
    searchable: bool
    query: str
    # Which of the deck these are, and the addresses of the pages on either side. All may be empty.
    span: str
    newer: str
    more: str


@dataclass(frozen=True)
class Slip:
    id: str
    kind: str
    name: str
    give: Form
    # For a ritual that somebody has yet to track down.
    clue: Form | None


@dataclass(frozen=True)
class Hand:
    """The top of the deck, or what a search of it finds, ready to deal."""

    slips: tuple[Slip, ...]
    more: bool
    write: Form
    url: str


def may_see(sight: Sight, card: Card) -> bool:
    """Whether the viewer may read a card's face, and see its picture."""
    viewer = sight.table.viewer
    if viewer.runs(card.holder_id or "") or card.shown or _lying_out(sight, card):
        return True
    if not (card.told or card.learned):
        return False
    knowledge = Knowledge.of(lore_of(card), viewer.plays)
    return bool(knowledge.told) or (knowledge.learned and card.kind == Card.Kind.RITUAL)


def knows_of(sight: Sight, card: Card) -> bool:
    return may_see(sight, card) or _on_the_trail(card, sight.table.viewer.plays)


def _on_the_trail(card: Card, characters: Iterable[str]) -> bool:
    """Whether any of them has a clue to a ritual, or an offer to be taught it."""
    on_it = any(key in card.stages or key in card.offers for key in characters)
    return on_it and card.kind == Card.Kind.RITUAL


def _lying_out(sight: Sight, card: Card) -> bool:
    return sight.state.holder_of(card) is None and card.place != Card.Place.DECK


def known_cards(sight: Sight) -> list[Card]:
    cards = sight.state.cards.values() if sight.member.referee else sight.state.cards.in_play()
    return [as_remembered(sight, card) for card in cards if knows_of(sight, card)]


def visible_cards(sight: Sight) -> tuple[CardView, ...]:
    return tuple(card_view(sight, card) for card in known_cards(sight))


def cards_held_by(sight: Sight, character: str) -> tuple[CardView, ...]:
    """With the rituals that they know by heart, or are on the way to."""
    if not sight.table.viewer.runs(character):
        return ()
    return tuple(
        card_view(sight, card, reader=character)
        for card in sight.state.cards.in_play()
        if is_on_sheet(card, character) or _on_the_trail(card, (character,))
    )


def deck(sight: Sight, query: str = "", page: int = 0) -> DeckView:
    referee, url, state = sight.member.referee, f"{sight.root}/cards", sight.state
    words = fold(query).split() if referee else []
    cards = [card for card in reversed(state.cards.in_play()) if knows_of(sight, card)]
    found = [c for c in cards if _answers_to(words, c.kind, c.name, c.text, c.secret)]
    held = [c for c in found if state.holder_of(c) and sight.table.viewer.runs(c.holder_id or "")]
    rest = [card for card in found if card not in held and not _lying_out(sight, card)]
    stocked = closed_stock(state) if referee else []
    for_sale = [c for c in stocked if _answers_to(words, c.kind, c.name, c.text, c.secret)]
    spread, count, page = _spread(sight, words, page) if referee else ([], 0, 0)

    def turn_to(number: int) -> str:
        address = f"{url}/find?{urlencode({'q': query, 'page': number})}"
        return address if 0 <= number * SPREAD < count else ""

    return DeckView(
        undealt=tuple(card_view(sight, card) for card in spread),
        held=() if page else tuple(card_view(sight, card) for card in held),
        known=() if referee else tuple(card_view(sight, card) for card in rest),
        elsewhere=len(found) - len(held) - len(rest) + len(for_sale),
        write=new_card_form() if referee else None,
        url=url,
        searchable=referee and (count + len(held) > 8 or bool(query)),
        query=query,
        span=f"{page * SPREAD + 1:,} to {page * SPREAD + len(spread):,} of {count:,}"
        if count > SPREAD
        else "",
        newer=turn_to(page - 1),
        more=turn_to(page + 1),
    )


def hand(sight: Sight, query: str = "") -> Hand | None:
    if not sight.member.referee:
        return None
    words = fold(query).split()
    top = _best_found(sight, words) if words else list(undealt(sight.state)[: _AT_HAND + 1])
    slips = tuple(
        Slip(card.id, card.kind, card.name, give_control(sight, card), clue_form(sight, card))
        for card in top[:_AT_HAND]
    )
    return Hand(slips, len(top) > _AT_HAND, new_card_form(), f"{sight.root}/cards")


def _best_found(sight: Sight, words: list[str]) -> list[Card]:
    """A handful and one more. Those with the words in their name come first."""
    cards = undealt(sight.state)
    rows = cards.values_list("id", "name", "kind", "text", "secret")
    found = [(key, name) for key, name, *rest in rows if _answers_to(words, name, *rest)]
    found.sort(key=lambda pair: not _answers_to(words, pair[1]))
    keys = [key for key, _ in found[: _AT_HAND + 1]]
    return sorted(cards.filter(id__in=keys), key=lambda card: keys.index(card.id))


def _spread(sight: Sight, words: list[str], page: int) -> tuple[list[Card], int, int]:
    """A page of the deck, how many were found in all, and the page's number, at most the last."""
    cards = undealt(sight.state)
    rows = cards.values_list("id", "kind", "name", "text", "secret") if words else ()
    keys = [key for key, *written in rows if _answers_to(words, *written)]
    count = len(keys) if words else cards.count()
    page = min(page, max(0, count - 1) // SPREAD)
    window = slice(page * SPREAD, (page + 1) * SPREAD)
    return list(cards.filter(id__in=keys[window]) if words else cards[window]), count, page


def _answers_to(words: list[str], *written: str) -> bool:
    folded = fold(" ".join(written)) if words else ""
    return all(word in folded for word in words)


def card_view(
    sight: Sight,
    card: Card,
    *,
    controls: Iterable[Control] = (),
    secrets: bool = True,
    reader: str | None = None,
) -> CardView:
    """What the viewer may know of a card that the caller has reason to show them.

    `controls` stand before the card's own. Without `secrets` it is fit for paper: it has no
    controls, and for a referee only what any player would read on it. `reader` is the character
    on whose sheet it lies.
    """
    viewer, card = sight.table.viewer, as_remembered(sight, card)
    if _on_the_trail(card, viewer.plays) and not may_see(sight, card):
        face = _trail(sight, card)
    else:
        face = _face(sight, card, whole=viewer.referee and secrets)
    if not secrets:
        return face
    if face.needs and (able := performers(sight, card, reader)):
        ready = readiness_for(sight.state, sight.table, card, able[0].id)
        needs = tuple(NeedView(str(need), verdict) for need, verdict in ready.verdicts)
        face = replace(face, needs=needs, needs_of=able[0].name)
    url = f"{sight.root}/cards/{card.id}"
    return replace(
        face,
        url=url if knows_of(sight, card) else "",
        edit_url=f"{url}/edit" if viewer.referee else "",
        way_on=way_on(sight, card, reader),
        tags=(*face.tags, *state_tags(sight, card)),
        controls=(*controls, *card_controls(sight, card, reader)),
    )


def _face(sight: Sight, card: Card, *, whole: bool) -> CardView:
    state, viewer = sight.state, sight.table.viewer
    knowing = frozenset() if viewer.referee else viewer.plays
    if whole:
        face = whole_face(state, card)
    else:
        face = known_face(state, card, knowledge_of(card, knowing))
    holder = state.holder_of(card)
    if holder and (whole or not holder.character.foe):
        face = replace(face, holder=holder.character_id, holder_name=holder.character.name)
    return replace(face, place=str(card.place), shown=card.shown, picture=picture_url(sight, card))


def picture_url(sight: Sight, card: Card) -> str:
    return f"{sight.root}/cards/{card.id}/picture?v={card.picture_id}" if card.picture_id else ""


def _trail(sight: Sight, card: Card) -> CardView:
    """A ritual of which the viewer has only clues, or the name under which it was offered."""
    plays, lore = sight.table.viewer.plays, lore_of(card)
    stages = sight.state.design_of(card).stages[: Knowledge.of(lore, plays).stages]
    name = "An unknown ritual" if plays.isdisjoint(lore.offers) else card.name
    return CardView(card.id, card.kind, name, clues=tuple(stage.text for stage in stages))


def state_tags(sight: Sight, card: Card) -> tuple[str, ...]:
    grip = sight.state.design_of(card).grip
    theirs = sight.table.viewer.runs(card.holder_id or "") and card.kind == Card.Kind.ITEM
    tags = {
        "Attuned": theirs and card.attuned,
        grip.title(): theirs and card.wielded and grip != "carried",
        "Shown to the table": card.shown,
    }
    reserved = reservation_tags(sight.state, card) if sight.member.referee else []
    return (*(tag for tag, holds in tags.items() if holds), *reserved)
