"""A thing, or a change to one, put into words under the labels of its form."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

from pydantic import JsonValue, ValidationError

from campaigns.engine.viewer import Viewer
from campaigns.live.forms.references import Shelves, name_of
from campaigns.live.forms.schema import (
    Data,
    FormField,
    FormSchema,
    as_form_value,
    as_list,
    schema_of,
)
from campaigns.web.routing import url_for
from rules.game import AnyGame
from rules.shelves import Shelf

GONE = "Something no longer in the library"
_FEWEST_IN_A_BLOCK = 3


@dataclass(frozen=True)
class ListItem:
    """A thing in a list. Without an address it is not on a shelf of its own."""

    name: str
    summary: str = ""
    url: str = ""
    id: str = ""


@dataclass(frozen=True)
class Row:
    head: ListItem | None
    text: str
    facts: tuple["Fact", ...]


@dataclass(frozen=True)
class Fact:
    label: str
    look: Literal["number", "words", "prose", "tags", "things", "rows"]
    text: str = ""
    things: tuple[ListItem, ...] = ()
    rows: tuple[Row, ...] = ()


@dataclass(frozen=True)
class Passage:
    """Facts of one look that stand together. The first of a group has its heading."""

    heading: str
    look: str
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class Describer:
    """`library` holds only the shelves that the viewer may read."""

    game: AnyGame
    library: Shelves
    # Without its id, things are described with no address.
    campaign: str = ""

    def shape(self, kind: type) -> FormSchema:
        return schema_of(kind, self._unseen)

    @cached_property
    def _unseen(self) -> frozenset[str]:
        return frozenset(shelf.key for shelf in self.game.shelves) - frozenset(self.library)

    def listed(self, shelf: Shelf[Any], key: str, thing: object) -> ListItem:
        url = url_for("thing", self.campaign, shelf.key, key) if self.campaign else ""
        return ListItem(name_of(thing), shelf.summary(thing).strip(), url, key)

    def named(self, shelf: str, key: str) -> ListItem:
        thing = self.library.get(shelf, {}).get(key)
        if thing is None:
            return ListItem(GONE, id=key)
        return self.listed(next(s for s in self.game.shelves if s.key == shelf), key, thing)

    def head(self, shape: FormSchema, data: Data) -> ListItem | None:
        """A row of a kind that some shelf holds, as a monster's ability is, has its summary."""
        shelf = next((s for s in self.game.shelves if s.codec.type is shape.type), None)
        if shelf is None:
            return None
        try:
            return ListItem(str(data["name"]), shelf.summary(shelf.codec.load(data)))
        except (ValidationError, KeyError):
            return None

    def passages(self, shape: FormSchema, data: Data) -> tuple[Passage, ...]:
        slots = [slot for slot in _worth_telling(shape, data) if slot.name != "name"]
        found: list[Passage] = []
        for group in dict.fromkeys(["", *(slot.ask.group for slot in slots)]):
            facts = (self._fact(slot, data[slot.name]) for slot in slots if slot.ask.group == group)
            for at, (look, run) in enumerate(groupby(_with_looks(facts), lambda pair: pair[0])):
                found.append(Passage("" if at else group, look, tuple(fact for _, fact in run)))
        return tuple(found)

    def differences(self, shape: FormSchema, before: Data, after: Data) -> tuple[Difference, ...]:
        return tuple(
            Difference(slot.ask.label, *(self.words(slot, d[slot.name]) for d in (before, after)))
            for slot in shape.slots
            if before[slot.name] != after[slot.name]
        )

    def words(self, slot: FormField, value: JsonValue) -> str:
        if slot.kind == "tick":
            return "on" if value else "off"
        if slot.inner:
            told = [self._row_words(slot.shape, row) for row in slot.rows_in(value)]
            return "; ".join(told) or "nothing"
        items = [item for item in as_list(value) if item != ""]
        if slot.ask.shelf:
            told = [self.named(slot.ask.shelf, str(item)).name for item in items]
        else:
            told = [slot.label_of(item) if slot.values else as_form_value(item) for item in items]
        return ", ".join(told) or "nothing"

    def _row_words(self, shape: FormSchema, row: Data) -> str:
        slots = _worth_telling(shape, row)
        return ", ".join(f"{slot.ask.label}: {self.words(slot, row[slot.name])}" for slot in slots)

    def _fact(self, slot: FormField, value: JsonValue) -> Fact:
        label = slot.ask.label
        if slot.inner:
            rows = tuple(self._row(slot.shape, row) for row in slot.rows_in(value))
            return Fact(label, "rows", self.words(slot, value), rows=rows)
        if slot.ask.shelf:
            things = tuple(self.named(slot.ask.shelf, str(key)) for key in as_list(value))
            return Fact(label, "things", things=things)
        if slot.kind == "words":
            return Fact(label, "tags", things=tuple(ListItem(str(word)) for word in as_list(value)))
        if slot.kind == "number":
            return Fact(label, "number", as_form_value(value))
        text = "Yes" if slot.kind == "tick" else self.words(slot, value)
        return Fact(label, "prose" if slot.ask.lines else "words", text)

    def _row(self, shape: FormSchema, row: Data) -> Row:
        slots = list(_worth_telling(shape, row))
        text = "\n".join(str(row[slot.name]) for slot in slots if slot.ask.lines)
        if head := self.head(shape, row):
            slots = [slot for slot in slots if slot.kind == "words"]
        facts = (self._fact(slot, row[slot.name]) for slot in slots if not slot.ask.lines)
        return Row(head, text, tuple(facts))


def _with_looks(facts: Iterable[Fact]) -> Iterator[tuple[str, Fact]]:
    """A run of numbers makes a block of its own. Other short facts share a line."""
    for look, run in groupby(facts, lambda fact: fact.look):
        together = list(run)
        short = look == "tags" or (look == "number" and len(together) < _FEWEST_IN_A_BLOCK)
        yield from (("words" if short else look, fact) for fact in together)


def _worth_telling(shape: FormSchema, data: Data) -> Iterator[FormField]:
    """Leave out what is empty, and defaults that say nothing: most fields of most things."""
    for slot in shape.slots:
        value = data[slot.name]
        if value is None or value == "" or value == [] or (slot.kind == "tick" and not value):
            continue
        if shape.is_set(slot, data):
            yield slot
        elif shape.applies(slot, data) and value and not slot.ask.group:
            steers = any(other.ask.when and other.ask.when[0] == slot.name for other in shape.slots)
            if slot.kind != "one" or steers:
                yield slot


def describer_for(viewer: Viewer) -> Describer:
    return Describer(viewer.game, viewer.table.library, viewer.campaign_id)
