"""A design as it stands in the form: what was typed, and what it began from."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from campaigns.library.builder.design_data import (
    ARGUMENT,
    codec_of,
    design_data,
    errors_of,
    read_design,
)
from campaigns.live.forms.descriptions import Describer, ListItem
from campaigns.live.forms.draft import data_from, draft_of, rows_by_id
from campaigns.live.forms.schema import Data, FormField, FormSchema, as_list, schema_of
from rules.homemade import Homemade
from rules.refusal import Refusal

PREFIX = f"{ARGUMENT}."


@dataclass(frozen=True)
class RemovedRow:
    """A row that has been removed, and can be put back as it was."""

    slot: FormField
    key: str
    row: Data


class DesignDraft:
    """A row in the form finds its unseen id among `known`, however it has been retyped."""

    def __init__(self, saved: Homemade, began: Any) -> None:
        self.saved, self.began = saved, began
        kind: type = type(began)
        self.shape = schema_of(kind)
        self.known = design_data(began)
        self.draft = draft_of(self.shape, self.known)
        for name, row in saved.removed_fields(began):
            self.known[name] = [*as_list(self.known[name]), to_jsonable_python(row)]

    @property
    def typed(self) -> Data:
        return data_from(self.shape, self.draft, self.known)

    def options(self) -> Homemade:
        return self.saved.revised(read_design(self.saved, self.typed), self.began)

    def spares(self) -> Iterator[RemovedRow]:
        for slot in self.shape.fields:
            rows = self.draft.rows.get(slot.name, [])
            present = {row.id for row in rows} | {row.text("name") for row in rows}
            if slot.kind == "rows" and len(rows) < slot.max_items:
                for key, row in rows_by_id(slot, self.known).items():
                    if key not in present and row["name"] not in present:
                        yield RemovedRow(slot, key, row)

    def restore(self, key: str) -> str:
        """Returns the name of the row, for the focus."""
        spare = next((spare for spare in self.spares() if spare.key == key), None)
        if spare is None:
            return ""
        self.draft.rows[spare.slot.name].append(draft_of(spare.slot.row_schema, spare.row, key))
        return f"{PREFIX}{spare.slot.name}.{key}"

    def mistake(self, options: Homemade, *, blanks: bool) -> Refusal | None:
        """The first fault. What is merely not filled in yet counts only with `blanks`."""
        typed = self.typed
        return next((f for f in errors_of(options) if blanks or _at(typed, f.field)), None)


def _at(data: Data, path: str) -> JsonValue:
    held: Any = data
    for step in path.removeprefix(PREFIX).split("."):
        held = held[int(step) if isinstance(held, list) else step]
    found: JsonValue = held
    return found


@dataclass(frozen=True)
class RowDescriber(Describer):
    """Heads each row of a design with its name and its summary."""

    # Words to follow the summary of a row that has dice, by its name.
    odds: Mapping[str, str] = field(default_factory=dict)

    def head(self, shape: FormSchema, data: Data) -> ListItem | None:
        name, summary = str(data["name"]).strip(), ""
        with suppress(ValueError):
            summary = codec_of(shape.type).load(data).summary
        odds = self.odds.get(name, "") if shape.field("dice") else ""
        return ListItem(name, " · ".join(filter(None, (summary, odds)))) if name else None
