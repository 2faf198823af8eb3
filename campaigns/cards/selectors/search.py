"""Cards as the journal's links and its search find them."""

from collections.abc import Iterator

from campaigns.cards.selectors.cards import card_view, known_cards, may_see
from campaigns.cards.selectors.faces import whole_face
from campaigns.engine.link_kinds import Named
from campaigns.engine.search_sources import Searchable
from campaigns.engine.viewer import Sight


def searchable_cards(sight: Sight) -> Iterator[Searchable]:
    state, referee = sight.state, sight.member.referee
    for row in known_cards(sight):
        # Faces alone: a card's controls take longer to make than all the rest.
        card = whole_face(state, row) if referee else card_view(sight, row, secrets=False)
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
        yield Searchable(card.id, card.kind, card.name, f"{sight.root}/cards/{card.id}", texts)


def card_targets(sight: Sight) -> Iterator[Named]:
    for row in known_cards(sight):
        # Not a ritual known only by its clues, to which a link would give a name.
        if may_see(sight, row):
            yield Named(row.id, "card", row.kind, row.name, sight.url("card", row.id))
