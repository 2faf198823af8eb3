"""Cards as search documents and as link targets."""

from collections.abc import Iterable, Iterator

from campaigns.cards.selectors.cards import card_view, dealing_controls, known_cards, may_see
from campaigns.cards.selectors.faces import whole_face
from campaigns.engine.deck import cards_of
from campaigns.engine.registries import LinkTarget, Preview, SearchDocument
from campaigns.engine.viewer import Viewer
from rules.controls import Control


def searchable_cards(viewer: Viewer) -> Iterator[SearchDocument]:
    state, referee = viewer.state, viewer.referee
    if referee:
        # A deck of thousands is mostly cards that are only words, and need no face made.
        deck = cards_of(state.campaign.deck_id)
        plain = deck.filter(design={}).values_list("id", "kind", "name", "text", "secret")
        for key, kind, name, *words in plain:
            yield SearchDocument(key, kind, name, viewer.url("card", key), tuple(words))
    for row in deck.exclude(design={}) if referee else known_cards(viewer):
        # Faces alone: a card's controls take longer to make than all the rest.
        card = whole_face(state, row) if referee else card_view(viewer, row, secrets=False)
        texts = (
            card.text,
            card.true_name,
            *(f"{one.name} {one.text}" for one in card.properties),
            *(need.text for need in card.needs),
            *card.clues,
            card.cure,
            card.medium,
            card.secret or "",
        )
        yield SearchDocument(card.id, card.kind, card.name, viewer.url("card", card.id), texts)


def card_controls(viewer: Viewer, key: str) -> tuple[Control, ...]:
    return dealing_controls(viewer, viewer.state.cards[key])


def card_preview(viewer: Viewer, key: str) -> Preview:
    face = whole_face(viewer.state, viewer.state.cards[key])
    holder = viewer.state.holder_of(viewer.state.cards[key])
    texts = (
        f"{holder.character.name} has it." if holder else "",
        face.text,
        *(f"{one.name}: {one.text}".strip(": ") for one in face.properties),
        face.secret and f"For the referee only: {face.secret}",
    )
    return Preview(tuple(filter(None, texts)), card_controls(viewer, key))


def card_targets(viewer: Viewer) -> Iterator[LinkTarget]:
    rows: Iterable[tuple[str, str, str]]
    if viewer.referee:
        rows = cards_of(viewer.state.campaign.deck_id).values_list("id", "kind", "name")
    else:
        # Not a ritual known only by its clues, to which a link would give a name.
        rows = ((c.id, c.kind, c.name) for c in known_cards(viewer) if may_see(viewer, c))
    for key, kind, name in rows:
        yield LinkTarget(key, "card", kind, name, viewer.url("card", key))
