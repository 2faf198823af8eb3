"""A home-made game's design as JSON data, as an exported file, and as the builder's draft."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from campaigns.live.forms.descriptions import Describer, ListItem
from campaigns.live.forms.draft import data_from, draft_of, rows_by_id
from campaigns.live.forms.schema import Data, FormField, FormSchema, as_list, schema_of
from campaigns.live.forms.validation import data_of, load_validated
from rules.codec import Codec, Stored
from rules.game import AnyGame
from rules.homemade import Homemade
from rules.refusal import Refusal, version_of

ARGUMENT = "design"
PREFIX = f"{ARGUMENT}."
FORMAT = "kiwf-table-design"
MAX_BYTES = 300_000
_NOT_A_DESIGN = "That file is not a design from the game builder."


@cache
def codec_of(kind: type) -> Codec[Any]:
    return Codec(kind)


def design_data(design: object) -> Stored:
    """Only the parts that the form asks for. The rest is the campaign's own bookkeeping."""
    kind: type = type(design)
    data = data_of(codec_of(kind), design)
    return {form_field.name: data[form_field.name] for form_field in schema_of(kind).fields}


def design_version(design: object) -> str:
    return version_of(repr(design_data(design)))


def read_design(options: Homemade, sent: Mapping[str, object]) -> Any:
    """What `sent` leaves out stays as it is. The design may still have errors."""
    kind: type = type(options.design)
    if unasked := next((name for name in sent if not schema_of(kind).field(name)), None):
        raise Refusal(f"A design has no part {unasked[:60]!r}.", field=ARGUMENT)
    return load_validated(codec_of(kind), sent, over=options.design, library={}, argument=ARGUMENT)


def errors_of(options: Homemade) -> Iterator[Refusal]:
    return (Refusal(f.sentence, field=f"{ARGUMENT}.{f.field}") for f in options.errors())


def design_file(game: AnyGame, design: object) -> str:
    head = {"format": FORMAT, "version": game.options.version, "game": game.key}
    return json.dumps({**head, "design": design_data(design)}, ensure_ascii=False, indent=1) + "\n"


def read_design_file(game: AnyGame, options: Homemade, content: bytes) -> Any:
    """The design, fitted to this campaign. Errors in its dice are left for the form to show."""
    found = _parse_file(content)
    version, newest = found.get("version"), game.options.version
    if type(version) is not int or version < 1:
        raise Refusal("That file does not say which version it is.")
    if version > newest:
        raise Refusal(
            f"That file is version {version}, and this server reads up to version {newest}. "
            "Update KIWF Table to open it."
        )
    if found.get("game") != game.key:
        raise Refusal("That design was made for another game.")
    stored = {"design": found.get("design")}
    for upgrade in game.options.upgrades[version - 1 :]:
        stored = upgrade(stored)
    sent = stored["design"]
    if not isinstance(sent, dict) or design_data(options.design).keys() - sent.keys():
        raise Refusal("That file does not hold a whole design.")
    try:
        return options.adopt(read_design(options, sent))
    except Refusal as refusal:
        sentence = f"That file cannot be used, at {refusal.field}: {refusal.sentence}"
        raise Refusal(sentence) from refusal


def _parse_file(content: bytes) -> dict[str, Any]:
    if not content:
        raise Refusal("Choose a file with a design in it.")
    if len(content) > MAX_BYTES:
        raise Refusal(f"That file is too large: a design is at most {MAX_BYTES // 1000} KB.")
    try:
        found = json.loads(content)
    except json.JSONDecodeError as error:
        raise Refusal(f"{_NOT_A_DESIGN} It stops being JSON on line {error.lineno}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(_NOT_A_DESIGN) from error
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise Refusal(_NOT_A_DESIGN)
    return found


@dataclass(frozen=True)
class RemovedRow:
    """A row that has been removed, and can be put back as it was."""

    form_field: FormField
    key: str
    row: Data


class DesignDraft:
    """A design in the builder's form: what was typed, and what it began from.

    A row in the form finds its hidden id among `known`, however it has been retyped.
    """

    def __init__(self, saved: Homemade, began: Any) -> None:
        self.saved, self.began = saved, began
        kind: type = type(began)
        self.schema = schema_of(kind)
        self.known = design_data(began)
        self.draft = draft_of(self.schema, self.known)
        for name, row in saved.removed_fields(began):
            self.known[name] = [*as_list(self.known[name]), to_jsonable_python(row)]

    @property
    def typed(self) -> Data:
        return data_from(self.schema, self.draft, self.known)

    def options(self) -> Homemade:
        return self.saved.revised(read_design(self.saved, self.typed), self.began)

    def removed_rows(self) -> Iterator[RemovedRow]:
        for form_field in self.schema.fields:
            rows = self.draft.rows.get(form_field.name, [])
            present = {row.id for row in rows} | {row.text("name") for row in rows}
            if form_field.kind == "rows" and len(rows) < form_field.max_items:
                for key, row in rows_by_id(form_field, self.known).items():
                    if key not in present and row["name"] not in present:
                        yield RemovedRow(form_field, key, row)

    def restore(self, key: str) -> str:
        """Returns the name of the row, for the focus."""
        removed = next((removed for removed in self.removed_rows() if removed.key == key), None)
        if removed is None:
            return ""
        self.draft.rows[removed.form_field.name].append(
            draft_of(removed.form_field.row_schema, removed.row, key)
        )
        return f"{PREFIX}{removed.form_field.name}.{key}"

    def first_error(self, options: Homemade, *, blanks: bool) -> Refusal | None:
        """A field that is merely not filled in yet counts only with `blanks`."""
        typed = self.typed
        return next((f for f in errors_of(options) if blanks or _value_at(typed, f.field)), None)


def _value_at(data: Data, path: str) -> JsonValue:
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

    def head(self, schema: FormSchema, data: Data) -> ListItem | None:
        name, summary = str(data["name"]).strip(), ""
        with suppress(ValueError):
            summary = codec_of(schema.type).load(data).summary
        odds = self.odds.get(name, "") if schema.field("dice") else ""
        return ListItem(name, " · ".join(filter(None, (summary, odds)))) if name else None
