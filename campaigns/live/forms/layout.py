"""A draft as the fields that `live/forms/fields.html` draws."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.live.forms.descriptions import GONE, Describer, ListItem
from campaigns.live.forms.draft import NEXT, Draft, data_from, draft_of, is_shown, rows_by_id
from campaigns.live.forms.references import name_of, parts_of
from campaigns.live.forms.schema import Data, FormField, FormSchema, as_form_value
from rules.refusal import Refusal

# Up to so many choices are all in view. More go into a list that opens.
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
    slot: FormField
    text: str = ""
    options: tuple[Option, ...] = ()
    picked: tuple[ListItem, ...] = ()
    rows: tuple[RowView, ...] = ()
    # There is room for another row or pick.
    roomy: bool = False
    # The key of its list in `Asking.suggestions`.
    suggests: str = ""
    fault: str = ""
    focus: bool = False


@dataclass(frozen=True)
class Section:
    """Without a title, these are the fields in no group."""

    name: str
    title: str
    open: bool
    fields: tuple[FieldView, ...]


class FormLayout:
    """Lays out one form. Afterwards `carried` holds its unseen fields."""

    def __init__(self, reader: Describer, fault: Refusal | None = None, focus: str = "") -> None:
        self._reader = reader
        self._fault = fault
        self._focus = focus
        self.carried: list[tuple[str, str]] = []
        self.suggestions: dict[str, list[str]] = {}
        # The refusal, for as long as no field has taken it.
        self.unplaced = fault

    def sections(
        self, shape: FormSchema, draft: Draft, began: Data, prefix: str, path: str = ""
    ) -> tuple[Section, ...]:
        """Fields are named from `prefix`. `path` is the same place as a refusal spells it."""
        path = path or prefix
        blank = draft_of(shape, shape.blank)
        groups: dict[str, list[FieldView]] = {"": []}
        opened = {""}
        for slot in shape.slots:
            name, at_fault = prefix + slot.name, self._faults(path + slot.name)
            if not (at_fault or is_shown(shape, slot, draft, began)):
                self.carried += draft.pairs(slot.name, prefix)
                continue
            asked = self._asked(slot, draft, began, name, path + slot.name)
            if slot.kind == "text" and slot.high and slot.high <= _MAX_TERM_LENGTH:
                asked = replace(asked, suggests=self._suggest(slot))
            if at_fault and self.unplaced:
                asked = replace(asked, fault=self.unplaced.sentence, focus=True)
                self.unplaced = None
            groups.setdefault(slot.ask.group, []).append(asked)
            if (
                at_fault
                or self._holds_focus(name)
                or draft.holds(slot.name) != blank.holds(slot.name)
            ):
                opened.add(slot.ask.group)
        return tuple(
            Section(f"{prefix}group-{fields[0].slot.name}", title, title in opened, tuple(fields))
            for title, fields in groups.items()
            if fields
        )

    @cached_property
    def _parts(self) -> dict[type, list[object]]:
        things = tuple(t for shelf in self._reader.library.values() for t in shelf.values())
        found = defaultdict(list)
        for _, part in parts_of(things):
            found[type(part)].append(part)
        return found

    def _suggest(self, slot: FormField) -> str:
        """Offer what the library already holds in fields of this name and length."""
        key = f"terms-{slot.name}"
        if key not in self.suggestions:
            terms: Counter[str] = Counter()
            for kind, parts in self._parts.items():
                alike = self._reader.shape(kind).slot(slot.name)
                if alike and (alike.kind, alike.high) == (slot.kind, slot.high):
                    terms.update(getattr(part, slot.name) or "" for part in parts)
            del terms[""]
            self.suggestions[key] = sorted(dict(terms.most_common(_MAX_SUGGESTED)))
        return key

    def _faults(self, path: str) -> bool:
        return self._fault is not None and f"{self._fault.field}.".startswith(f"{path}.")

    def _holds_focus(self, name: str) -> bool:
        return f"{self._focus}.".startswith(f"{name}.")

    def _asked(self, slot: FormField, draft: Draft, began: Data, name: str, path: str) -> FieldView:
        ask, text, typed = slot.ask, draft.text(slot.name), draft.typed.get(slot.name, [])
        asked = FieldView(
            name, ask.label, ask.hint, slot.kind, slot, text, focus=name == self._focus
        )
        match slot.kind:
            case "rows" | "part":
                rows = self._rows(slot, draft.rows[slot.name], began, name, path)
                fixed = slot.kind == "part" and not slot.optional
                control = "part" if fixed else "rows"
                return replace(asked, control=control, rows=rows, roomy=len(rows) < slot.most)
            case "one" | "many":
                labels = {"": "Not set"} if slot.optional and slot.kind == "one" else {}
                labels |= {as_form_value(value): slot.label_of(value) for value in slot.values}
                options = tuple(Option(key, label, key in typed) for key, label in labels.items())
                long = slot.kind == "one" and len(options) > _MAX_CHIPS
                return replace(asked, control="list" if long else slot.kind, options=options)
            case "pick":
                picked = tuple(self._reader.named(ask.shelf, key) for key in typed if key)
                options = self._on_shelf(ask.shelf, text, "None")
                return replace(asked, control="list", options=options, picked=picked)
            case "picks":
                picked = tuple(self._reader.named(ask.shelf, key) for key in typed)
                options = self._on_shelf(ask.shelf, draft.text(slot.name + NEXT), "Add one…")
                return replace(asked, options=options, picked=picked, roomy=len(typed) < slot.most)
            case "words":
                long = ask.lines or slot.most > _FEW_WORDS or "\n" in text
                hint = f"{ask.hint} Put commas between them.".strip()
                return replace(asked, control="lines" if long else "text", hint=hint)
            case "text" if ask.lines or "\n" in text:
                return replace(asked, control="lines")
        return asked

    def _on_shelf(self, shelf: str, chosen: str, nothing: str) -> tuple[Option, ...]:
        things = self._reader.library.get(shelf, {})
        names = {"": nothing} | {key: name_of(thing) for key, thing in things.items()}
        names.setdefault(chosen, GONE)
        return tuple(Option(key, name, key == chosen) for key, name in names.items())

    def _rows(
        self, slot: FormField, drafts: list[Draft], began: Data, name: str, path: str
    ) -> tuple[RowView, ...]:
        shape, before, rows = slot.shape, rows_by_id(slot, began), []
        for at, draft in enumerate(drafts):
            own = f"{name}.{draft.id}"
            way = f"{path}.{at}" if slot.kind == "rows" else path
            start = before.get(draft.id, shape.blank)
            head = self._reader.head(shape, data_from(shape, draft, start))
            number = f" {at + 1}" if slot.kind == "rows" else ""
            rows.append(
                RowView(
                    id=draft.id,
                    name=own,
                    title=head.name if head else f"{slot.row_name.capitalize()}{number}",
                    summary=head.summary if head else "",
                    sections=self.sections(shape, draft, start, f"{own}.", f"{way}."),
                    # A row that can say what it is starts folded.
                    open=not head or self._faults(way) or self._holds_focus(own),
                    focus=own == self._focus,
                )
            )
        return tuple(rows)
