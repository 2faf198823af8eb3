"""What goes on paper. It gets passed around, so even a referee prints only what a player knows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from campaigns.cards.selectors.cards import card_view, state_tags
from campaigns.cards.selectors.details import as_learned
from campaigns.cards.selectors.places import (
    PLACE_NAMES,
    deck_choices,
    lies_in,
    older_cards_hint,
    reserved_cards,
)
from campaigns.displays.paper import PaperCard, as_row, blank_widgets, paper_card
from campaigns.engine.selectors.characters import sample_character
from campaigns.engine.selectors.portraits import portrait_of
from campaigns.engine.viewer import Viewer
from campaigns.gear.selectors import gear_view
from campaigns.journal.selectors.page_contents import open_quests
from campaigns.models import Member
from campaigns.play.selectors.characters import owns
from campaigns.schedule.selectors import date_views
from campaigns.treasure.selectors.encumbrance import load_rows
from rules.game import AnyTable
from rules.refusal import NotFound, Refusal
from rules.table import Creature, ViewerRights
from rules.widgets import (
    Buttons,
    Number,
    Prompt,
    Row,
    Rows,
    Strip,
    Tags,
    Text,
    Tray,
    Widget,
)
from sheets import belongings
from sheets.designs import is_on_sheet
from sheets.models import Card
from sheets.portraits import PortraitView

# Enough new characters to tell what a game rolls from what it fixes.
_SAMPLES = 12
# A section of more characters than this may be split between columns.
_SHORT = 500

# Thirty sheets of nine.
MAX_PRINTED = 270


@dataclass(frozen=True)
class PrintChoices:
    # Ids with their names.
    characters: tuple[tuple[str, str], ...]
    groups: tuple[tuple[str, tuple[tuple[str, str], ...]], ...]
    hint: str


@dataclass(frozen=True)
class PaperSection:
    kind: str
    label: str
    widget: Widget
    short: bool


@dataclass(frozen=True)
class PaperSheet:
    # Empty on a blank sheet.
    name: str
    subtitle: str
    game: str
    campaign: str
    vitals: tuple[PaperSection, ...]
    details: tuple[PaperSection, ...]
    credit: str
    portrait: PortraitView | None = None


class _PlayerViewer(Viewer):
    """What someone who plays just this character would see."""

    def __init__(self, viewer: Viewer, character: str) -> None:
        super().__init__(viewer.state, Member(referee=False))
        self._character = character

    @cached_property
    def table(self) -> AnyTable:
        return replace(super().table, viewer=ViewerRights(plays=frozenset({self._character})))


def choices(viewer: Viewer) -> PrintChoices:
    runs, state = viewer.runs, viewer.state
    groups: dict[str, list[tuple[str, str]]] = {}
    newest = {one.value for one in deck_choices(viewer)}
    stocked = {card.id for card in reserved_cards(state)}
    for card in _printable(viewer):
        place = Card.Place.SHOP if card.id in stocked else lies_in(state, card)
        seat = state.holder_of(card)
        if not runs(card.holder_id or ""):
            heading = "Known by heart"
        elif place == Card.Place.DECK and card.id not in newest:
            continue
        else:
            heading = f"Held by {seat.character.name}" if seat else f"In {PLACE_NAMES[place or '']}"
        groups.setdefault(heading, []).append((card.id, card.name))
    creatures = (c for c in viewer.table.creatures.values() if runs(c.id) and not c.foe)
    return PrintChoices(
        tuple((c.id, c.name) for c in sorted(creatures, key=lambda c: not c.in_play)),
        tuple((heading, tuple(cards)) for heading, cards in sorted(groups.items())),
        older_cards_hint(viewer, "open it to print it") if viewer.referee else "",
    )


def paper_cards(
    viewer: Viewer, wanted: Collection[str] | None, *, learned: bool = False
) -> tuple[PaperCard, ...]:
    """With None, all that the viewer may print. A referee may add what is `learned` by holding."""
    cards = [card for card in _printable(viewer) if wanted is None or card.id in wanted]
    if wanted is not None and len(cards) < len(wanted):
        raise NotFound("One of those cards is not yours to print. Choose them again.")
    if len(cards) > MAX_PRINTED:
        raise Refusal(f"That is {len(cards):,} cards. Tick at most {MAX_PRINTED} at a time.")
    if learned and viewer.referee:
        return tuple(paper_card(as_learned(viewer, card)) for card in cards)
    return tuple(paper_card(card_view(viewer, card, secrets=False)) for card in cards)


def filled_sheet(viewer: Viewer, character: str) -> PaperSheet:
    creature = viewer.table.creatures.get(character)
    if creature is None or creature.foe or not viewer.runs(character):
        raise NotFound("You have no such character to print.")
    seat, theirs = viewer.state.seats[character], _PlayerViewer(viewer, character)
    row, layout = seat.character, viewer.game.layout(theirs.table, creature)
    held = (card for card in viewer.state.cards.values() if is_on_sheet(card, character))
    details: list[Widget] = [
        *layout.details,
        Rows("Cards", tuple(_card_row(theirs, card, character) for card in held)),
        belongings.purse(row),
        _gear_list(creature),
    ]
    if load := tuple(load_rows(theirs, creature)):
        details.append(Rows("Load", load))
    details.append(belongings.goals(row, viewer.state.goals.get(character, ())))
    details += _story(theirs)
    details.append(belongings.notes(row) if owns(viewer, character) else Text("Notes", ""))
    status = "" if creature.status == "alive" else creature.status.capitalize()
    subtitle = " · ".join(filter(None, (layout.subtitle, status)))
    sheet = _sheet(viewer, creature.name, subtitle, layout.vitals, details)
    return replace(sheet, portrait=portrait_of(viewer, creature))


def blank_sheet(viewer: Viewer) -> PaperSheet:
    layouts = [viewer.game.layout(*sample_character(viewer, seed)) for seed in range(_SAMPLES)]
    details = (
        *blank_widgets([layout.details for layout in layouts]),
        Strip("Purse", (Number("Gold", ""),)),
        *(Text(label, "") for label in ("Cards", "Gear", "Goals", "Notes")),
    )
    return _sheet(viewer, "", "", blank_widgets([layout.vitals for layout in layouts]), details)


def _gear_list(creature: Creature[Any]) -> Text:
    """Run together, so that a full pack leaves room for the rest."""
    views = (gear_view(creature.id, row) for row in creature.gear.rows)
    things = ((one.name, one.count, one.about and f"({one.about})") for one in views)
    return Text("Gear", "; ".join(" ".join(filter(None, parts)) for parts in things))


def _story(viewer: Viewer) -> Iterator[Text]:
    """Paper gets left on tables, so the next session's place is not on it."""
    if quests := open_quests(viewer):
        yield Text("Open quests", "; ".join(quest.name for quest in quests))
    if settled := [date.when for date in date_views(viewer) if date.settled]:
        yield Text("Next session", settled[-1])


def _card_row(viewer: Viewer, card: Card, character: str) -> Row:
    tags = state_tags(viewer, card) if card.holder_id == character else ("Known by heart",)
    return as_row(replace(card_view(viewer, card, secrets=False), tags=tags))


def _printable(viewer: Viewer) -> list[Card]:
    own = (
        card
        for card in viewer.state.cards.values()
        if viewer.referee or any(is_on_sheet(card, key) for key in viewer.plays)
    )
    return sorted(own, key=lambda card: (card.kind, card.name.casefold()))


def _sheet(
    viewer: Viewer, name: str, subtitle: str, vitals: Iterable[Widget], details: Sequence[Widget]
) -> PaperSheet:
    title = "" if viewer.solo else viewer.campaign_name
    fixed = [w for w in details if isinstance(w, Text) and w.label == "Credit" and not w.form]
    rest = (widget for widget in details if widget not in fixed)
    sections = tuple(_sections(vitals)), tuple(_sections(rest))
    credit = " ".join(one.text for one in fixed)
    return PaperSheet(name, subtitle, viewer.game.name, title, *sections, credit)


def _sections(widgets: Iterable[Widget]) -> Iterator[PaperSection]:
    for widget in widgets:
        if isinstance(widget, Prompt | Buttons) or (isinstance(widget, Tags) and not widget.tags):
            continue
        if isinstance(widget, Rows) and not widget.on_paper:
            continue
        if isinstance(widget, Tray) and not widget.dice:
            widget = blank_widgets([[replace(widget, count="")]])[0]
        size = 0
        if isinstance(widget, Text):
            size = len(widget.text) + 40 * widget.text.count("\n")
        elif isinstance(widget, Rows):
            size = sum(len(row.text) + 60 for row in widget.rows)
        # What follows a colon in a label says where to tap.
        label = getattr(widget, "label", "").partition(":")[0]
        yield PaperSection(type(widget).__name__.lower(), label, widget, size < _SHORT)
