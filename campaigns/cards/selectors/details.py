"""A card's own page, its preview as a player sees it, its editor, and the starter pack."""

from dataclasses import dataclass, replace

from campaigns.cards.designs import editable_fields, starter_card, stored_design
from campaigns.cards.hooks import CARD_SECTIONS
from campaigns.cards.selectors.cards import card_view, knows_of, may_see, picture_url
from campaigns.cards.selectors.faces import known_face, whole_face
from campaigns.cards.selectors.holders import HolderStep, history_of
from campaigns.cards.selectors.last_seen import as_last_seen
from campaigns.engine.viewer import Viewer
from campaigns.live.forms.schema import Data
from campaigns.live.forms.validation import data_of
from campaigns.live.fragments import Inclusion
from campaigns.models import Member
from rules.cards.lore import Knowledge
from rules.cards.starter import starter_pack
from rules.codec import Stored
from rules.controls import Choice, Tap, tap
from rules.refusal import NotFound, version_of
from sheets.cards import CardView
from sheets.models import Card

_ATTUNED = "attuned"


@dataclass(frozen=True)
class Preview:
    card: CardView
    note: str
    view_as: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class CardDetails:
    card: CardView
    # Only a referee has one.
    preview: Preview | None
    holders: tuple[HolderStep, ...]
    printable: bool
    sections: tuple[Inclusion, ...]


@dataclass(frozen=True)
class PackSection:
    title: str
    add_all: Tap | None
    cards: tuple[CardView, ...]


def find_card(viewer: Viewer, key: str) -> Card:
    card = viewer.state.cards.get(key)
    if card is None or not knows_of(viewer, card):
        raise NotFound("There is no such card, or you know nothing of it.")
    return card


def card_details(viewer: Viewer, key: str, view_as: str) -> CardDetails | None:
    card = viewer.state.cards.get(key)
    if card is None or not knows_of(viewer, card):
        return None
    return CardDetails(
        card=card_view(viewer, card),
        preview=preview(viewer, card, view_as) if viewer.referee else None,
        holders=history_of(viewer, card),
        printable=viewer.runs(card.holder_id or ""),
        sections=tuple(filter(None, (section(viewer, card) for section in CARD_SECTIONS))),
    )


def preview(viewer: Viewer, card: Card, view_as: str = "") -> Preview:
    """A card, saved or not, as a player, an attuned holder or the referee would see it."""
    viewer.refuse_players()
    players = {member.id: member for member in viewer.members if not member.referee}
    choices = (
        Choice("", "Referee"),
        Choice(_ATTUNED, "Whoever comes to know it"),
        *(Choice(key, member.name) for key, member in players.items()),
    )
    if view_as in players:
        view, note = _as_player_sees(viewer, card, players[view_as])
    elif view_as == _ATTUNED:
        view, note = as_learned(viewer, card), "Before you reveal anything."
    else:
        view, note, view_as = whole_face(viewer.state, card), "", ""
        view = replace(view, picture=picture_url(viewer, card))
    return Preview(replace(view, controls=(), url="", edit_url=""), note, view_as, choices)


def as_learned(viewer: Viewer, card: Card) -> CardView:
    """For a referee: as it reads to whoever attunes to it, with its false properties unmarked."""
    face = known_face(viewer.state, card, Knowledge(learned=True))
    return replace(face, picture=picture_url(viewer, card))


def _as_player_sees(viewer: Viewer, card: Card, player: Member) -> tuple[CardView, str]:
    theirs = Viewer(viewer.state, player)
    if knows_of(theirs, card):
        return card_view(theirs, card), f"This is what {player.name} sees now."
    note = f"{player.name} cannot see this card now. Handed over, it would read so."
    if card.kind == Card.Kind.RITUAL:
        return as_learned(viewer, card), note
    return card_view(theirs, card, secrets=False), note


def starter_sections(viewer: Viewer) -> tuple[PackSection, ...]:
    viewer.refuse_players()
    state = viewer.state
    have = {card.name for card in state.cards.values()}
    sections: dict[str, list[CardView]] = {"Items": [], "Cursed items": [], "Rituals": []}
    for key in starter_pack():
        card = starter_card(state, key)
        face = whole_face(state, card)
        # Its ids are made anew each time, and would have the page sent again.
        face = replace(face, id=key, properties=tuple(replace(p, id="") for p in face.properties))
        title = "Rituals" if card.kind == Card.Kind.RITUAL else "Items"
        label = "Add another" if card.name in have else "Add to the deck"
        tags = (*face.tags, "Added") if card.name in have else face.tags
        view = replace(face, tags=tags, controls=(tap(label, "add_starter_cards", cards=(key,)),))
        sections["Cursed items" if state.design_of(card).cursed else title].append(view)
    return tuple(
        PackSection(title, _add_all([c.id for c in cards if c.name not in have]), tuple(cards))
        for title, cards in sections.items()
    )


def _add_all(keys: list[str]) -> Tap | None:
    return tap(f"Add all {len(keys)}", "add_starter_cards", cards=tuple(keys)) if keys[1:] else None


def picture_file(viewer: Viewer, key: str) -> bytes:
    """A WebP file."""
    card = viewer.state.cards.get(key)
    picture = as_last_seen(viewer, card).picture if card and may_see(viewer, card) else None
    if picture is None:
        raise NotFound("There is no such picture.")
    return bytes(picture.webp)


def card_to_edit(viewer: Viewer, key: str) -> Card | None:
    viewer.refuse_players()
    return viewer.state.cards.get(key)


def card_version(viewer: Viewer, card: Card) -> str:
    viewer.refuse_players()
    return version_of(*editable_fields(viewer.state, card))


def design_data(viewer: Viewer, card: Card) -> Data:
    viewer.refuse_players()
    return data_of(viewer.game.cards.design, viewer.state.design_of(card))


def design_as_typed(viewer: Viewer, card: Card, typed: Data) -> Stored:
    """What would be stored on the card, were the form saved."""
    viewer.refuse_players()
    return stored_design(viewer.state, typed, viewer.state.design_of(card))
