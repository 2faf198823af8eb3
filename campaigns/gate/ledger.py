"""Writes rows for a command, keeping the before-image of every value that it changes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, TypeVar

from django.db.models import Field, Model

from campaigns.gate import writing
from campaigns.models import Change
from rules.codec import VERSION

RowT = TypeVar("RowT", bound=Model)

# Adding or removing a row touches the whole of it.
REMOVED = "removed"
# These columns hold versioned state, whose top-level keys change and are undone one by one.
_KEYED = ("sheet", "scene", "options", "customs")


class Ledger:
    def __init__(self) -> None:
        self.changes: list[Change] = []

    def add(self, row: RowT) -> RowT:
        row.save(force_insert=True)
        self._note(row, REMOVED, True, False)
        return row

    def add_all(self, rows: Sequence[Model]) -> None:
        """As `add` for thousands of rows of one model, without a query for each."""
        if rows:
            type(rows[0])._default_manager.bulk_create(rows, batch_size=1000)
        for row in rows:
            self._note(row, REMOVED, True, False)

    def set(self, row: Model, **values: object) -> None:
        changed = {name: value for name, value in values.items() if getattr(row, name) != value}
        for name, value in changed.items():
            for field, before, after in _differences(name, getattr(row, name), value):
                self._note(row, field, before, after)
            setattr(row, name, value)
        if changed:
            writing.update(row, changed)

    def remove(self, row: Model) -> None:
        self.set(row, removed=True)

    def put_back(self, changes: Sequence[Change], rows: Mapping[str, Model]) -> None:
        """Restore the before-images of changes, last first. `rows` has their rows by id."""
        runs = groupby(reversed(changes), lambda c: (c.model, c.field, c.images[0]))
        for (_, field, image), run in runs:
            targets = [rows[change.row] for change in run]
            if field == REMOVED:
                self._mark(targets, removed=image)
            else:
                for row in targets:
                    self._put_back(row, field, image)

    def _mark(self, rows: Sequence[Any], *, removed: bool) -> None:
        """One query, since an import may have added thousands."""
        type(rows[0]).objects.filter(pk__in=[row.pk for row in rows]).update(removed=removed)
        for row in rows:
            self._note(row, REMOVED, row.removed, removed)
            row.removed = removed

    def _put_back(self, row: Model, field: str, image: object) -> None:
        column, _, key = field.partition(".")
        if key:
            self.set(row, **{column: {**getattr(row, column), key: image}})
        else:
            self.set(row, **{column: _column(row, column).to_python(image)})

    def rows(self, model: type[Model]) -> list[str]:
        """The ids of the rows of one model that were changed."""
        label = model._meta.label_lower
        return list(dict.fromkeys(change.row for change in self.changes if change.model == label))

    def _note(self, row: Model, field: str, before: object, after: object) -> None:
        label = row._meta.label_lower
        self.changes.append(Change(model=label, row=row.pk, field=field, images=[before, after]))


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
    if column in _KEYED and before.keys() == after.keys() and before[VERSION] == after[VERSION]:
        yield from ((f"{column}.{k}", before[k], after[k]) for k in after if before[k] != after[k])
    else:
        yield column, before, after


def _column(row: Model, name: str) -> "Field[Any, Any]":
    return next(field for field in row._meta.concrete_fields if field.attname == name)
