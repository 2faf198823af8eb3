"""A form's contents exactly as typed, between a thing's data and what a browser posts.

A field's name is its dotted path, in which a row is named by an id that stays with it while other
rows come and go.
"""

import csv
import dataclasses
import json
import re

from django.utils.datastructures import MultiValueDict
from pydantic import JsonValue

from campaigns.live.forms.schema import Data, FormField, FormSchema, as_form_value, as_list
from rules.codec import Stored
from rules.refusal import version_of
from sheets.ids import new_id

# After the name of a list of picks: the choice that has not been added to it yet.
NEXT = "+"


@dataclasses.dataclass
class Draft:
    id: str = ""
    typed: dict[str, list[str]] = dataclasses.field(default_factory=dict)
    rows: dict[str, list["Draft"]] = dataclasses.field(default_factory=dict)

    def text(self, name: str) -> str:
        return "".join(self.typed.get(name, [])[-1:])

    def holds(self, name: str) -> object:
        return self.typed.get(name), self.rows.get(name), self.text(name + NEXT)

    def take(self, name: str, other: "Draft") -> None:
        if name in other.rows:
            self.rows[name] = other.rows[name]
        else:
            self.typed[name] = other.typed[name]

    def values(self, prefix: str, *names: str) -> dict[str, list[str]]:
        """These fields, or else all, by the names that a browser would post. Lists may be empty."""
        found = {}
        for name in names or (*self.typed, *self.rows):
            rows = self.rows.get(name, ())
            found[prefix + name] = self.typed.get(name, [row.id for row in rows])
            for row in rows:
                found |= row.values(f"{prefix}{name}.{row.id}.")
        return found


def rows_by_id(field: FormField, data: Data) -> dict[str, Data]:
    """Ids come from the rows' contents, so that a posted row finds the one that it began as."""
    rows = field.rows_in(data.get(field.name))
    if field.kind == "part" and not field.optional:
        return {"part": rows[0] if rows else field.row_schema.blank}
    return {
        version_of(str(at), json.dumps(row, sort_keys=True)): row for at, row in enumerate(rows)
    }


def draft_of(schema: FormSchema, data: Data, key: str = "") -> Draft:
    draft = Draft(key)
    for field in schema.fields:
        if field.inner:
            rows = rows_by_id(field, data).items()
            draft.rows[field.name] = [draft_of(field.row_schema, row, key) for key, row in rows]
        else:
            draft.typed[field.name] = _as_typed(field, data.get(field.name))
    return draft


def _as_typed(field: FormField, value: JsonValue) -> list[str]:
    items = [as_form_value(item) for item in as_list(value)]
    match field.kind:
        case "tick":
            return ["true"] if value else []
        case "many":
            return [as_form_value(known) for known in field.values if as_form_value(known) in items]
        case "picks":
            return items
        case "words":
            return [", ".join(map(_quoted, items))]
    return [as_form_value(value)]


def _quoted(word: str) -> str:
    return '"{}"'.format(word.replace('"', '""')) if re.search('[,\n]|^"', word) else word


def posted_draft(
    schema: FormSchema, posted: MultiValueDict[str, str], prefix: str, key: str = ""
) -> Draft:
    draft = Draft(key)
    for field in schema.fields:
        name = prefix + field.name
        values = [re.sub("\r\n?", "\n", value) for value in posted.getlist(name)]
        if field.inner:
            ids = [row for row in dict.fromkeys(values) if row.isascii() and row.isalnum()]
            draft.rows[field.name] = [
                posted_draft(field.row_schema, posted, f"{name}.{row}.", row) for row in ids
            ]
        elif field.kind in ("tick", "many", "picks"):
            draft.typed[field.name] = values
        else:
            draft.typed[field.name] = values[-1:] or [""]
        if waiting := posted.get(name + NEXT):
            draft.typed[field.name + NEXT] = [waiting]
    return draft


def is_shown(schema: FormSchema, field: FormField, draft: Draft, initial: Data) -> bool:
    """A value that was stored although its `when` does not hold is shown, and so is kept."""
    stray = schema.is_set(field, initial) and not schema.applies(field, initial)
    return stray or schema.applies(field, {**initial, **{n: [*v] for n, v in draft.typed.items()}})


def data_from(
    schema: FormSchema, draft: Draft, initial: Data, *, keep_unasked: bool = False
) -> Stored:
    """Fields without a `FieldSpec` stay as in `initial`.

    Those whose `when` does not hold go back to their defaults, so that no hidden value counts.
    """
    data = dict(initial)
    for field in schema.fields:
        kept = keep_unasked or field.name not in schema.blank
        if not (kept or is_shown(schema, field, draft, initial)):
            data[field.name] = schema.blank[field.name]
        elif field.inner:
            inner, before = field.row_schema, rows_by_id(field, initial)
            rows: list[JsonValue] = [
                data_from(inner, row, before.get(row.id, inner.blank), keep_unasked=keep_unasked)
                for row in draft.rows[field.name]
            ]
            data[field.name] = rows if field.kind == "rows" else next(iter(rows), None)
        elif field.name not in initial or not _untouched(field, draft, initial[field.name]):
            data[field.name] = _as_data(field, draft)
    return data


def _untouched(field: FormField, draft: Draft, value: JsonValue) -> bool:
    """A form cannot show everything, such as the order of ticks. What nobody changed stays."""
    return draft.typed[field.name] == _as_typed(field, value) and not draft.text(field.name + NEXT)


def _as_data(field: FormField, draft: Draft) -> JsonValue:
    typed, text = draft.typed[field.name], draft.text(field.name)
    values = {as_form_value(value): value for value in field.values}
    match field.kind:
        case "tick":
            return bool(typed)
        case "many":
            return [values.get(item, item) for item in typed]
        case "picks":
            return [key for key in (*typed, draft.text(field.name + NEXT)) if key]
        case "words":
            return [*_words(text)]
    if field.optional and not text.strip():
        return None
    return text.replace("−", "-") if field.kind == "number" else values.get(text, text)


def _words(text: str) -> list[str]:
    try:
        lines = list(csv.reader(text.splitlines(keepends=True), skipinitialspace=True))
    except csv.Error:
        return [text]
    return [word for line in lines for word in line if word.strip()]


def rearrange(schema: FormSchema, draft: Draft, action: str, prefix: str) -> str:
    """Carry out a button's "add NAME", "remove NAME ROW" or "raise NAME ROW".

    Returns the name of the field or row that should have the focus next.
    """
    verb, name, which = [*action.split(" "), "", ""][:3]
    for field in schema.fields:
        if name == prefix + field.name:
            if field.inner:
                return name + _rearrange_rows(field, draft.rows[field.name], verb, which)
            picks = draft.typed[field.name]
            if verb == "add":
                picks += draft.typed.pop(field.name + NEXT, [])
            elif verb == "remove":
                picks[:] = [key for at, key in enumerate(picks) if f"{at}:{key}" != which]
            return name
        for row in draft.rows.get(field.name, ()):
            if name.startswith(within := f"{prefix}{field.name}.{row.id}."):
                return rearrange(field.row_schema, row, action, within)
    return ""


def _rearrange_rows(field: FormField, rows: list[Draft], verb: str, which: str) -> str:
    if verb == "add" and len(rows) < field.max_items:
        rows.append(draft_of(field.row_schema, field.row_schema.blank, new_id()))
        return f".{rows[-1].id}"
    at = next((at for at, row in enumerate(rows) if row.id == which), None)
    if verb == "remove" and at is not None:
        del rows[at]
    elif verb == "raise" and at:
        rows.insert(at - 1, rows.pop(at))
        return f".{which}"
    return ""


def merge_their_changes(schema: FormSchema, draft: Draft, initial: Data, now: Data) -> list[str]:
    """Give each field that still equals `initial` its value from `now`. Returns their names."""
    before, after = draft_of(schema, initial), draft_of(schema, now)
    untouched = [f.name for f in schema.fields if draft.holds(f.name) == before.holds(f.name)]
    for name in untouched:
        draft.take(name, after)
    return untouched
