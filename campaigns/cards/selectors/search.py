"""Cards as the journal's links and its search find them."""

from collections.abc import Iterator

from campaigns.cards.selectors.cards import card_view, known_cards, may_see
from campaigns.cards.selectors.faces import whole_face
from campaigns.engine.registries import LinkTarget, SearchDocument
from campaigns.engine.viewer import Viewer


def searchable_cards(viewer: Viewer) -> Iterator[SearchDocument]:
    state, referee = viewer.state, viewer.referee
    for row in known_cards(viewer):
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


def card_targets(viewer: Viewer) -> Iterator[LinkTarget]:
    for row in known_cards(viewer):
        # Not a ritual known only by its clues, to which a link would give a name.
        if may_see(viewer, row):
            yield LinkTarget(row.id, "card", row.kind, row.name, viewer.url("card", row.id))
