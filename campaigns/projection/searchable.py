"""The words of pages, recaps, cards and characters, exactly as a viewer can read them elsewhere."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from campaigns.journal.markdown import as_plain
from campaigns.projection.card_faces import whole_face
from campaigns.projection.cards import card_view, known_cards
from campaigns.projection.journal import readable_pictures
from campaigns.projection.names import names, own_notes, page_url, readable_pages
from campaigns.projection.sight import Sight
from rules.widgets import Rows, Tags, Text, Widget


@dataclass(frozen=True)
class Searchable:
    id: str
    # As a reader would say it: "place", "ritual".
    label: str
    title: str
    url: str
    texts: tuple[str, ...]


def _journal(sight: Sight) -> Iterator[Searchable]:
    captions = defaultdict(list)
    for key, caption in (
        readable_pictures(sight).order_by("created_at", "id").values_list("page", "caption")
    ):
        captions[key].append(caption)
    # Only what is read, since making whole rows takes longer than searching them.
    secret = ("secret", "secret_links") if sight.member.referee else ()
    for key, kind, name, text, links, *more in readable_pages(sight).values_list(
        "id", "kind", "name", "text", "links", *secret
    ):
        texts = [as_plain(sight, text, links), *captions[key]]
        if more:
            texts.append(as_plain(sight, *more, private=True))
        yield Searchable(key, kind, name, page_url(sight, key), tuple(texts))
    for note in own_notes(sight):
        text = as_plain(sight, note.text, note.links, private=True)
        yield Searchable(note.id, "private note", note.name, page_url(sight, note.id), (text,))


def _recaps(sight: Sight) -> Iterator[Searchable]:
    for session in sight.state.sessions:
        if session.recap and (session.published or sight.member.referee):
            title = f"{session}: {session.title}" if session.title else str(session)
            label = "recap" if session.published else "draft recap"
            url = f"{sight.root}/sessions/{session.number}"
            texts = [as_plain(sight, session.recap, session.links)]
            if sight.member.referee:
                texts.append(as_plain(sight, session.new_draft, session.new_draft_links))
            yield Searchable(session.id, label, title, url, tuple(texts))


def _cards(sight: Sight) -> Iterator[Searchable]:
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


def _characters(sight: Sight) -> Iterator[Searchable]:
    for named in names(sight).by_id.values():
        if named.sort == "character":
            seat = sight.state.seats[named.id]
            layout = sight.game.layout(sight.table, sight.table.creatures[named.id])
            goals = (goal.text for goal in sight.state.goals.get(named.id, ()))
            owner = sight.member.referee or seat.member_id == sight.member.id
            notes = seat.character.notes if owner else ""
            told = _told((*layout.vitals, *layout.details))
            texts = (layout.subtitle, *goals, *told, seat.character.gear, notes)
            yield Searchable(named.id, named.kind, named.name, named.url, texts)


def _told(widgets: tuple[Widget, ...]) -> Iterator[str]:
    """Abilities, skills and the like, in whatever game."""
    for widget in widgets:
        if isinstance(widget, Rows):
            yield from (f"{row.title}. {row.text}" for row in widget.rows)
        elif isinstance(widget, Tags):
            yield ", ".join(widget.tags)
        elif isinstance(widget, Text):
            yield widget.text


SOURCES: Mapping[str, Callable[[Sight], Iterator[Searchable]]] = {
    "page": _journal,
    "character": _characters,
    "card": _cards,
    "recap": _recaps,
}
