"""A form's contents exactly as typed, between a thing's data and what a browser posts.

A field's name is its dotted path, in which a row is named by an id that stays with it while other
rows come and go.
"""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.http import QueryDict
from pydantic import JsonValue

from campaigns.live.forms.schema import Data, FormField, FormSchema, as_form_value, as_list
from rules.codec import Stored
from rules.refusal import version_of
from sheets.ids import new_id

# After the name of a list of picks: the choice that has not been added to it yet.
NEXT = "+"


@dataclass
class Draft:
    id: str = ""
    typed: dict[str, list[str]] = field(default_factory=dict)
    rows: dict[str, list["Draft"]] = field(default_factory=dict)

    def text(self, name: str) -> str:
        return "".join(self.typed.get(name, [])[-1:])

    def holds(self, name: str) -> object:
        return self.typed.get(name), self.rows.get(name), self.text(name + NEXT)

    def take(self, name: str, other: "Draft") -> None:
        if name in other.rows:
            self.rows[name] = other.rows[name]
        else:
            self.typed[name] = other.typed[name]

    def pairs(self, name: str, prefix: str) -> Iterator[tuple[str, str]]:
        """What a browser would post for one field."""
        yield from ((prefix + name, value) for value in self.typed.get(name, ()))
        for row in self.rows.get(name, ()):
            yield prefix + name, row.id
            for inner in (*row.typed, *row.rows):
                yield from row.pairs(inner, f"{prefix}{name}.{row.id}.")


def rows_by_id(slot: FormField, data: Data) -> dict[str, Data]:
    """Ids come from the rows' contents, so that a posted row finds the one that it began as."""
    rows = slot.rows_in(data.get(slot.name))
    if slot.kind == "part" and not slot.optional:
        return {"part": rows[0] if rows else slot.shape.blank}
    return {
        version_of(str(at), json.dumps(row, sort_keys=True)): row for at, row in enumerate(rows)
    }


def draft_of(shape: FormSchema, data: Data, key: str = "") -> Draft:
    draft = Draft(key)
    for slot in shape.slots:
        if slot.inner:
            rows = rows_by_id(slot, data).items()
            draft.rows[slot.name] = [draft_of(slot.shape, row, key) for key, row in rows]
        else:
            draft.typed[slot.name] = _as_typed(slot, data.get(slot.name))
    return draft


def _as_typed(slot: FormField, value: JsonValue) -> list[str]:
    items = [as_form_value(item) for item in as_list(value)]
    match slot.kind:
        case "tick":
            return ["true"] if value else []
        case "many":
            return [as_form_value(known) for known in slot.values if as_form_value(known) in items]
        case "picks":
            return items
        case "words":
            return [", ".join(map(_quoted, items))]
    return [as_form_value(value)]


def _quoted(word: str) -> str:
    return '"{}"'.format(word.replace('"', '""')) if re.search('[,\n]|^"', word) else word


def posted_draft(shape: FormSchema, posted: QueryDict, prefix: str, key: str = "") -> Draft:
    draft = Draft(key)
    for slot in shape.slots:
        name = prefix + slot.name
        values = [re.sub("\r\n?", "\n", value) for value in posted.getlist(name)]
        if slot.inner:
            ids = [row for row in dict.fromkeys(values) if row.isascii() and row.isalnum()]
            draft.rows[slot.name] = [
                posted_draft(slot.shape, posted, f"{name}.{row}.", row) for row in ids
            ]
        elif slot.kind in ("tick", "many", "picks"):
            draft.typed[slot.name] = values
        else:
            draft.typed[slot.name] = values[-1:] or [""]
        if waiting := posted.get(name + NEXT):
            draft.typed[slot.name + NEXT] = [waiting]
    return draft


def is_shown(shape: FormSchema, slot: FormField, draft: Draft, began: Data) -> bool:
    """A value that was stored although its `when` does not hold is shown, and so is kept."""
    stray = shape.is_set(slot, began) and not shape.applies(slot, began)
    return stray or shape.applies(slot, {**began, **{n: [*v] for n, v in draft.typed.items()}})


def data_from(
    shape: FormSchema, draft: Draft, began: Data, *, keep_unasked: bool = False
) -> Stored:
    """Fields without an `Ask` stay as in `began`.

    Those whose `when` does not hold go back to their defaults, so that nothing counts unseen.
    """
    data = dict(began)
    for slot in shape.slots:
        if slot.name in shape.blank and not (keep_unasked or is_shown(shape, slot, draft, began)):
            data[slot.name] = shape.blank[slot.name]
        elif slot.inner:
            inner, before = slot.shape, rows_by_id(slot, began)
            rows: list[JsonValue] = [
                data_from(inner, row, before.get(row.id, inner.blank), keep_unasked=keep_unasked)
                for row in draft.rows[slot.name]
            ]
            data[slot.name] = rows if slot.kind == "rows" else next(iter(rows), None)
        elif slot.name not in began or not _untouched(slot, draft, began[slot.name]):
            data[slot.name] = _as_data(slot, draft)
    return data


def _untouched(slot: FormField, draft: Draft, value: JsonValue) -> bool:
    """A form cannot show everything, such as the order of ticks. What nobody changed stays."""
    return draft.typed[slot.name] == _as_typed(slot, value) and not draft.text(slot.name + NEXT)


def _as_data(slot: FormField, draft: Draft) -> JsonValue:
    typed, text = draft.typed[slot.name], draft.text(slot.name)
    values = {as_form_value(value): value for value in slot.values}
    match slot.kind:
        case "tick":
            return bool(typed)
        case "many":
            return [values.get(item, item) for item in typed]
        case "picks":
            return [key for key in (*typed, draft.text(slot.name + NEXT)) if key]
        case "words":
            return [*_words(text)]
    if slot.optional and not text.strip():
        return None
    return text.replace("−", "-") if slot.kind == "number" else values.get(text, text)


def _words(text: str) -> list[str]:
    try:
        lines = list(csv.reader(text.splitlines(keepends=True), skipinitialspace=True))
    except csv.Error:
        return [text]
    return [word for line in lines for word in line if word.strip()]


def rearrange(shape: FormSchema, draft: Draft, order: str, prefix: str) -> str:
    """Carry out a button's "add NAME", "remove NAME ROW" or "raise NAME ROW".

    Returns the name of the field or row that should have the focus next.
    """
    verb, name, which = [*order.split(" "), "", ""][:3]
    for slot in shape.slots:
        if name == prefix + slot.name:
            if slot.inner:
                return name + _rearrange_rows(slot, draft.rows[slot.name], verb, which)
            picks = draft.typed[slot.name]
            if verb == "add":
                picks += draft.typed.pop(slot.name + NEXT, [])
            elif verb == "remove":
                picks[:] = [key for at, key in enumerate(picks) if f"{at}:{key}" != which]
            return name
        for row in draft.rows.get(slot.name, ()):
            if name.startswith(within := f"{prefix}{slot.name}.{row.id}."):
                return rearrange(slot.shape, row, order, within)
    return ""


def _rearrange_rows(slot: FormField, rows: list[Draft], verb: str, which: str) -> str:
    if verb == "add" and len(rows) < slot.most:
        rows.append(draft_of(slot.shape, slot.shape.blank, new_id()))
        return f".{rows[-1].id}"
    at = next((at for at, row in enumerate(rows) if row.id == which), None)
    if verb == "remove" and at is not None:
        del rows[at]
    elif verb == "raise" and at:
        rows.insert(at - 1, rows.pop(at))
        return f".{which}"
    return ""


def merge_their_changes(shape: FormSchema, draft: Draft, began: Data, now: Data) -> list[str]:
    """Give each field that is still as it `began` its value from `now`. Returns their names."""
    before, after = draft_of(shape, began), draft_of(shape, now)
    untouched = [s.name for s in shape.slots if draft.holds(s.name) == before.holds(s.name)]
    for name in untouched:
        draft.take(name, after)
    return untouched
