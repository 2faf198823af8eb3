"""What goes on paper. It gets passed around, so even a referee prints only what a player knows."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.cards.places import PLACE_NAMES, lies_in
from campaigns.cards.selectors.cards import card_view, state_tags
from campaigns.cards.selectors.choices import deck_choices, older_cards
from campaigns.cards.selectors.details import as_learned
from campaigns.cards.selectors.undealt import closed_stock
from campaigns.displays.paper.blank_sheets import rubbed_out
from campaigns.displays.paper.cards import PaperCard, as_row, on_paper
from campaigns.engine.selectors.sample_character import specimen
from campaigns.engine.viewer import Sight
from campaigns.models import Member
from campaigns.treasure.selectors.encumbrance import load_rows
from rules.game import AnyTable
from rules.refusal import NotFound, Refusal
from rules.table import Viewer
from rules.widgets import Buttons, Number, Prompt, Row, Rows, Strip, Tags, Text, Tray, Widget
from sheets import belongings
from sheets.designs import is_on_sheet
from sheets.models import Card

# Enough new characters to tell what a game rolls from what it fixes.
_SPECIMENS = 12
# A part of more characters than this may be split between columns.
_SHORT = 500

# Thirty sheets of nine.
MOST_PRINTED = 270


@dataclass(frozen=True)
class Choices:
    # Ids with their names.
    characters: tuple[tuple[str, str], ...]
    groups: tuple[tuple[str, tuple[tuple[str, str], ...]], ...]
    hint: str


@dataclass(frozen=True)
class Part:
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
    vitals: tuple[Part, ...]
    details: tuple[Part, ...]


class _PlayersSight(Sight):
    """What someone who plays just this character would see."""

    def __init__(self, sight: Sight, character: str) -> None:
        super().__init__(sight.state, Member(referee=False))
        self._character = character

    @cached_property
    def table(self) -> AnyTable:
        return replace(super().table, viewer=Viewer(plays=frozenset({self._character})))


def choices(sight: Sight) -> Choices:
    runs, state = sight.table.viewer.runs, sight.state
    groups: dict[str, list[tuple[str, str]]] = {}
    newest = {one.value for one in deck_choices(sight)}
    stocked = {card.id for card in closed_stock(state)}
    for card in _printable(sight):
        place = Card.Place.SHOP if card.id in stocked else lies_in(state, card)
        seat = state.holder_of(card)
        if not runs(card.holder_id or ""):
            heading = "Known by heart"
        elif place == Card.Place.DECK and card.id not in newest:
            continue
        else:
            heading = f"Held by {seat.character.name}" if seat else f"In {PLACE_NAMES[place or '']}"
        groups.setdefault(heading, []).append((card.id, card.name))
    creatures = (c for c in sight.table.creatures.values() if runs(c.id) and not c.foe)
    return Choices(
        tuple((c.id, c.name) for c in sorted(creatures, key=lambda c: not c.in_play)),
        tuple((heading, tuple(cards)) for heading, cards in sorted(groups.items())),
        older_cards(sight, "open it to print it") if sight.member.referee else "",
    )


def paper_cards(
    sight: Sight, wanted: Collection[str] | None, *, learned: bool = False
) -> tuple[PaperCard, ...]:
    """With None, all that the viewer may print. A referee may add what is `learned` by holding."""
    cards = [card for card in _printable(sight) if wanted is None or card.id in wanted]
    if wanted is not None and len(cards) < len(wanted):
        raise NotFound("One of those cards is not yours to print. Choose them again.")
    if len(cards) > MOST_PRINTED:
        raise Refusal(f"That is {len(cards):,} cards. Tick at most {MOST_PRINTED} at a time.")
    if learned and sight.member.referee:
        return tuple(on_paper(as_learned(sight, card)) for card in cards)
    return tuple(on_paper(card_view(sight, card, secrets=False)) for card in cards)


def filled_sheet(sight: Sight, character: str) -> PaperSheet:
    creature = sight.table.creatures.get(character)
    if creature is None or creature.foe or not sight.table.viewer.runs(character):
        raise NotFound("You have no such character to print.")
    seat, theirs = sight.state.seats[character], _PlayersSight(sight, character)
    row, layout = seat.character, sight.game.layout(theirs.table, creature)
    held = (card for card in sight.state.cards.values() if is_on_sheet(card, character))
    details: list[Widget] = [
        *layout.details,
        Rows("Cards", tuple(_card_row(theirs, card, character) for card in held)),
        belongings.purse(row),
        belongings.gear(row),
    ]
    if load := tuple(load_rows(theirs, creature)):
        details.append(Rows("Load", load))
    details.append(belongings.goals(row, sight.state.goals.get(character, ())))
    owner = sight.member.referee or seat.member_id == sight.member.id
    details.append(belongings.notes(row) if owner else Text("Notes", ""))
    status = "" if creature.status == "alive" else creature.status.capitalize()
    subtitle = " · ".join(filter(None, (layout.subtitle, status)))
    return _sheet(sight, creature.name, subtitle, layout.vitals, details)


def blank_sheet(sight: Sight) -> PaperSheet:
    layouts = [sight.game.layout(*specimen(sight, seed)) for seed in range(_SPECIMENS)]
    details = (
        *rubbed_out([layout.details for layout in layouts]),
        Strip("Purse", (Number("Gold", ""),)),
        *(Text(label, "") for label in ("Cards", "Gear", "Goals", "Notes")),
    )
    return _sheet(sight, "", "", rubbed_out([layout.vitals for layout in layouts]), details)


def _card_row(sight: Sight, card: Card, character: str) -> Row:
    tags = state_tags(sight, card) if card.holder_id == character else ("Known by heart",)
    return as_row(replace(card_view(sight, card, secrets=False), tags=tags))


def _printable(sight: Sight) -> list[Card]:
    viewer = sight.table.viewer
    own = (
        card
        for card in sight.state.cards.values()
        if viewer.referee or any(is_on_sheet(card, key) for key in viewer.plays)
    )
    return sorted(own, key=lambda card: (card.kind, card.name.casefold()))


def _sheet(
    sight: Sight, name: str, subtitle: str, vitals: Iterable[Widget], details: Iterable[Widget]
) -> PaperSheet:
    campaign = sight.state.campaign
    title = "" if campaign.solo else campaign.name
    return PaperSheet(
        name, subtitle, sight.game.name, title, (*_parts(vitals),), (*_parts(details),)
    )


def _parts(widgets: Iterable[Widget]) -> Iterator[Part]:
    for widget in widgets:
        if isinstance(widget, Prompt | Buttons) or (isinstance(widget, Tags) and not widget.tags):
            continue
        if isinstance(widget, Tray) and not widget.dice:
            widget = rubbed_out([[replace(widget, count="")]])[0]
        size = 0
        if isinstance(widget, Text):
            size = len(widget.text) + 40 * widget.text.count("\n")
        elif isinstance(widget, Rows):
            size = sum(len(row.text) + 60 for row in widget.rows)
        # What follows a colon in a label says where to tap.
        label = getattr(widget, "label", "").partition(":")[0]
        yield Part(type(widget).__name__.lower(), label, widget, size < _SHORT)
