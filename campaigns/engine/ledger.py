"""Writes rows for a command, keeping the before-image of every value that it changes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model

from campaigns.engine.db.bulk import Batch, columns_of, insert_rows
from campaigns.models import Change, Entry
from rules.codec import VERSION

RowT = TypeVar("RowT", bound=Model)

# Adding or removing a row touches the whole of it.
REMOVED = "removed"
# These columns hold versioned state, whose top-level keys change and are undone one by one.
_VERSIONED_COLUMNS = ("sheet", "scene", "options", "customs")
# So do the rows of these, which also come and go. The image of one that is not there is None.
_GEAR_COLUMNS = ("gear", "loot_gear", "stash_gear")


class ChangeRecord(NamedTuple):
    """The columns of a `Change`, whose model instance takes ten times as long to make."""

    model: str
    row: str
    field: str
    images: list[Any]


class Ledger:
    def __init__(self) -> None:
        self.changes: list[ChangeRecord] = []

    def add(self, row: RowT) -> RowT:
        row.save(force_insert=True)
        self._record(row, REMOVED, True, False)
        return row

    def add_all(self, batch: Batch) -> None:
        """As `add` for thousands of rows, without a query for each."""
        batch.insert()
        for row in batch.rows:
            self._record(row, REMOVED, True, False)

    def set(self, row: Model, **values: object) -> None:
        changed = {name: value for name, value in values.items() if getattr(row, name) != value}
        for name, value in changed.items():
            for field, before, after in _differences(name, getattr(row, name), value):
                self._record(row, field, before, after)
            setattr(row, name, value)
        if changed:
            row.save(update_fields=list(changed))

    def remove(self, row: Model) -> None:
        self.set(row, removed=True)

    def restore(self, changes: Sequence[ChangeRecord], rows: Mapping[str, Model]) -> None:
        """Restore the before-images of changes, last first.

        `rows` has their rows by id, but need not have those that were only added or removed.
        """
        runs = groupby(reversed(changes), lambda c: (c.model, c.field, c.images[0]))
        for (label, field, image), run in runs:
            keys = [change.row for change in run]
            if field == REMOVED:
                self._set_removed(label, keys, removed=image)
                for key in rows.keys() & keys:
                    vars(rows[key])[REMOVED] = image
            else:
                for key in keys:
                    self._restore_field(rows[key], field, image)

    def _set_removed(self, label: str, keys: Sequence[str], *, removed: bool) -> None:
        """One query, since an import may have added thousands."""
        apps.get_model(label)._default_manager.filter(pk__in=keys).update(removed=removed)
        self.changes += (ChangeRecord(label, key, REMOVED, [not removed, removed]) for key in keys)

    def _restore_field(self, row: Model, field: str, image: object) -> None:
        column, _, key = field.partition(".")
        if key:
            parts = {**(getattr(row, column) or {}), key: image}
            if image is None and column in _GEAR_COLUMNS:
                del parts[key]
            self.set(row, **{column: parts})
        else:
            self.set(row, **{column: columns_of(type(row))[column].to_python(image)})

    def store_changes(self, entry: Entry) -> None:
        encode = DjangoJSONEncoder().encode
        if values := [(entry.id, *where, encode(images)) for *where, images in self.changes]:
            insert_rows(Change, ("entry_id", *ChangeRecord._fields), values)

    def rows(self, model: type[Model]) -> list[str]:
        """The ids of the rows of one model that were changed."""
        label = model._meta.label_lower
        return list(dict.fromkeys(change.row for change in self.changes if change.model == label))

    def _record(self, row: Model, field: str, before: object, after: object) -> None:
        label = row._meta.label_lower
        self.changes.append(ChangeRecord(label, row.pk, field, [before, after]))


def overlap(one: str, other: str) -> bool:
    """Whether two fields of one row touch the same thing."""
    return (
        one == other
        or REMOVED in (one, other)
        or one.startswith(f"{other}.")
        or other.startswith(f"{one}.")
    )


def _differences(column: str, before: Any, after: Any) -> Iterator[tuple[str, object, object]]:
    # State that has just been upgraded changes as a whole, so that no undo mixes two versions.
    if (
        column in _VERSIONED_COLUMNS
        and before.keys() == after.keys()
        and before[VERSION] == after[VERSION]
    ):
        yield from ((f"{column}.{k}", before[k], after[k]) for k in after if before[k] != after[k])
    elif column in _GEAR_COLUMNS and isinstance(before or {}, dict) and isinstance(after, dict):
        rows = (
            (key, (before or {}).get(key), after.get(key)) for key in {**(before or {}), **after}
        )
        yield from ((f"{column}.{key}", was, now) for key, was, now in rows if was != now)
    else:
        yield column, before, after
