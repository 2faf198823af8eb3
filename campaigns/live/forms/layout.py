"""A draft as the fields that `live/forms/fields.html` renders."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.live.forms.descriptions import GONE, Describer, ListItem
from campaigns.live.forms.draft import NEXT, Draft, data_from, draft_of, is_shown, rows_by_id
from campaigns.live.forms.references import name_of, nested_dataclasses
from campaigns.live.forms.schema import Data, FormField, FormSchema, as_form_value
from rules.refusal import Refusal

# Up to so many choices are all in view. More go into a dropdown.
_MAX_CHIPS = 4
# A list of words that may be longer than this gets a box of several lines.
_FEW_WORDS = 20
# A text that can be no longer than this is a term, which only works when it is spelled right.
_MAX_TERM_LENGTH = 40
_MAX_SUGGESTED = 30


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    chosen: bool


@dataclass(frozen=True)
class RowView:
    id: str
    name: str
    title: str
    summary: str
    sections: tuple["Section", ...]
    open: bool
    focus: bool


@dataclass(frozen=True)
class FieldView:
    name: str
    label: str
    hint: str
    control: str
    definition: FormField
    text: str = ""
    options: tuple[Option, ...] = ()
    picked: tuple[ListItem, ...] = ()
    rows: tuple[RowView, ...] = ()
    # There is room for another row or pick.
    can_add: bool = False
    # The key of its list in `FormLayout.suggestions`.
    suggests: str = ""
    error: str = ""
    focus: bool = False


@dataclass(frozen=True)
class Section:
    """Without a title, these are the fields in no group."""

    name: str
    title: str
    open: bool
    fields: tuple[FieldView, ...]
    # How many of its fields are set, where that does not open it.
    in_use: int = 0


class FormLayout:
    """Lays out one form. Afterwards `hidden_fields` holds those that are not shown.

    A group is open once something in it is set, unless the form is `compact`.
    """

    def __init__(
        self,
        describer: Describer,
        error: Refusal | None = None,
        focus: str = "",
        *,
        compact: bool = False,
    ) -> None:
        self._compact = compact
        self._describer = describer
        self._error = error
        self._focus = focus
        self.hidden_fields: list[tuple[str, str]] = []
        self.suggestions: dict[str, list[str]] = {}
        # The refusal, for as long as no field has taken it.
        self.unplaced = error

    def sections(
        self, schema: FormSchema, draft: Draft, initial: Data, prefix: str, path: str = ""
    ) -> tuple[Section, ...]:
        """Fields are named from `prefix`. `path` is the same place as a refusal spells it."""
        path = path or prefix
        blank = draft_of(schema, schema.blank)
        groups: dict[str, list[FieldView]] = {"": []}
        opened = {""}
        in_use: Counter[str] = Counter()
        for field in schema.fields:
            name, has_error = prefix + field.name, self._has_error(path + field.name)
            if not (has_error or is_shown(schema, field, draft, initial)):
                held = draft.values(prefix, field.name)
                self.hidden_fields += ((key, one) for key in held for one in held[key])
                continue
            view = self._field_view(field, draft, initial, name, path + field.name)
            if field.spec.names:
                view = replace(view, suggests=self._suggest_names(field.spec.names))
            elif field.kind == "text" and field.high and field.high <= _MAX_TERM_LENGTH:
                view = replace(view, suggests=self._suggest(field))
            if has_error and self.unplaced:
                view = replace(view, error=self.unplaced.sentence, focus=True)
                self.unplaced = None
            groups.setdefault(field.spec.group, []).append(view)
            is_set = draft.holds(field.name) != blank.holds(field.name)
            if is_set and self._compact:
                in_use[field.spec.group] += 1
            if has_error or (is_set and not self._compact) or self._holds_focus(name):
                opened.add(field.spec.group)
        return tuple(
            Section(
                f"{prefix}group-{fields[0].definition.name}",
                title,
                title in opened,
                tuple(fields),
                in_use[title],
            )
            for title, fields in groups.items()
            if fields
        )

    @cached_property
    def _instances(self) -> dict[type, list[object]]:
        things = tuple(t for shelf in self._describer.library.values() for t in shelf.values())
        found = defaultdict(list)
        for _, instance in nested_dataclasses(things):
            found[type(instance)].append(instance)
        return found

    def _suggest(self, field: FormField) -> str:
        """Offer what the library already holds in fields of this name and length."""
        key = f"terms-{field.name}"
        if key not in self.suggestions:
            terms: Counter[str] = Counter()
            for kind, instances in self._instances.items():
                alike = self._describer.schema(kind).field(field.name)
                if alike and (alike.kind, alike.high) == (field.kind, field.high):
                    terms.update(getattr(instance, field.name) or "" for instance in instances)
            del terms[""]
            self.suggestions[key] = sorted(dict(terms.most_common(_MAX_SUGGESTED)))
        return key

    def _suggest_names(self, rows: str) -> str:
        key = f"names-{rows}"
        if key not in self.suggestions:
            self.suggestions[key] = self._describer.row_names(rows)
        return key

    def _has_error(self, path: str) -> bool:
        return self._error is not None and f"{self._error.field}.".startswith(f"{path}.")

    def _holds_focus(self, name: str) -> bool:
        return f"{self._focus}.".startswith(f"{name}.")

    def _field_view(
        self, field: FormField, draft: Draft, initial: Data, name: str, path: str
    ) -> FieldView:
        spec, text, typed = field.spec, draft.text(field.name), draft.typed.get(field.name, [])
        limit, focus = field.max_items, name == self._focus
        hint = self._describer.hint(field, draft)
        view = FieldView(name, spec.label, hint, field.kind, field, text, focus=focus)
        match field.kind:
            case "rows" | "part":
                rows = self._rows(field, draft.rows[field.name], initial, name, path)
                control = "part" if field.kind == "part" and not field.optional else "rows"
                return replace(view, control=control, rows=rows, can_add=len(rows) < limit)
            case "one" | "many":
                labels = {"": "Not set"} if field.optional and field.kind == "one" else {}
                labels |= {as_form_value(value): field.label_of(value) for value in field.values}
                options = tuple(Option(key, label, key in typed) for key, label in labels.items())
                long = field.kind == "one" and len(options) > _MAX_CHIPS
                return replace(view, control="list" if long else field.kind, options=options)
            case "pick":
                picked = tuple(self._describer.named(spec.shelf, key) for key in typed if key)
                options = self._on_shelf(spec.shelf, text, "None")
                return replace(view, control="list", options=options, picked=picked)
            case "picks":
                picked = tuple(self._describer.named(spec.shelf, key) for key in typed)
                options = self._on_shelf(spec.shelf, draft.text(field.name + NEXT), "Add one…")
                return replace(view, options=options, picked=picked, can_add=len(typed) < limit)
            case "words":
                long = spec.lines or limit > _FEW_WORDS or "\n" in text
                hint = f"{hint} Put commas between them.".strip()
                return replace(view, control="lines" if long else "text", hint=hint)
            case "text" if spec.lines or "\n" in text:
                return replace(view, control="lines")
        return view

    def _on_shelf(self, shelf: str, chosen: str, nothing: str) -> tuple[Option, ...]:
        things = self._describer.library.get(shelf, {})
        names = {"": nothing} | {key: name_of(thing) for key, thing in things.items()}
        names.setdefault(chosen, GONE)
        return tuple(Option(key, name, key == chosen) for key, name in names.items())

    def _rows(
        self, field: FormField, drafts: list[Draft], initial: Data, name: str, path: str
    ) -> tuple[RowView, ...]:
        schema, before, rows = field.row_schema, rows_by_id(field, initial), []
        for at, draft in enumerate(drafts):
            own = f"{name}.{draft.id}"
            row_path = f"{path}.{at}" if field.kind == "rows" else path
            start = before.get(draft.id, schema.blank)
            head = self._describer.head(schema, data_from(schema, draft, start))
            number = f" {at + 1}" if field.kind == "rows" else ""
            rows.append(
                RowView(
                    id=draft.id,
                    name=own,
                    title=head.name if head else f"{field.row_name.capitalize()}{number}",
                    summary=head.summary if head else "",
                    sections=self.sections(schema, draft, start, f"{own}.", f"{row_path}."),
                    # A row that can say what it is starts collapsed.
                    open=not head or self._has_error(row_path) or self._holds_focus(own),
                    focus=own == self._focus,
                )
            )
        return tuple(rows)
