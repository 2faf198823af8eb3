"""Bulk reads and inserts for any table, in bounded batches and with every value unchanged."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connections, models, transaction
from django.db.models import BinaryField, Field, Model, QuerySet
from pydantic_core import to_json

from campaigns.engine.db.stamps import renew_stamp

Row = Sequence[Any]

_ROWS_PER_READ = 500
_ROWS_PER_BATCH = 2000
_BYTES_PER_BATCH = 2_000_000
# What both drivers take as it is. Bytes stay bytes, since a view of them cannot be pickled.
_PLAIN = (
    (models.CharField | models.TextField, str),
    (models.BooleanField, bool),
    (models.IntegerField, int),
    (BinaryField, bytes),
)


def columns_of(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.attname: field for field in model._meta.concrete_fields}


def read_rows(rows: QuerySet[Any], names: Sequence[str]) -> Iterator[Row]:
    heavy = any(isinstance(columns_of(rows.model)[name], BinaryField) for name in names)
    return rows.values_list(*names).iterator(chunk_size=8 if heavy else _ROWS_PER_READ)


def batches(sized_rows: Iterable[tuple[Row, int]]) -> Iterator[list[Row]]:
    """Each row comes with its size in bytes."""
    batch, batch_bytes = [], 0
    for row, size in sized_rows:
        batch.append(row)
        batch_bytes += size
        if len(batch) == _ROWS_PER_BATCH or batch_bytes > _BYTES_PER_BATCH:
            yield batch
            batch, batch_bytes = [], 0
    if batch:
        yield batch


def row_adapter(model: type[Model], names: Sequence[str]) -> Callable[[Row], Row]:
    """Converts a row to the values that the database's driver takes."""
    adapters = [_column_adapter(columns_of(model)[name]) for name in names]
    return lambda row: [
        value if value is None or type(value) is plain else prepare(value)
        for (plain, prepare), value in zip(adapters, row, strict=True)
    ]


def _column_adapter(field: "Field[Any, Any]") -> tuple[type | None, Callable[[Any], object]]:
    if isinstance(field, models.JSONField):
        return None, lambda value: to_json(value).decode()
    stored = field.target_field if isinstance(field, models.ForeignKey) else field
    plain = next((plain for kind, plain in _PLAIN if isinstance(stored, kind)), None)
    connection = connections["default"]
    return plain, lambda value: field.get_db_prep_save(value, connection)


def insert_rows(model: type[Model], names: Sequence[str], rows: Sequence[Row]) -> None:
    """`bulk_create` would stamp each row with the present time."""
    connection, columns = connections["default"], columns_of(model)
    quoted = connection.ops.quote_name
    listed = ", ".join(quoted(str(columns[name].column)) for name in names)
    table = f"{quoted(model._meta.db_table)} ({listed})"
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            placeholders = ", ".join(["%s"] * len(names))
            cursor.executemany(f"INSERT INTO {table} VALUES ({placeholders})", rows)
            return
        renew_stamp(model)
        with connection.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


class Batch:
    """New rows of one model. Making it is most of the work, and needs no lock.

    `bulk_create` spends far longer in quoting JSON than the database does on it.
    """

    def __init__(self, rows: Sequence[Model]) -> None:
        self.rows, self._values = rows, []
        if rows:
            columns = columns_of(type(rows[0]))
            adapt = row_adapter(type(rows[0]), list(columns))
            self._values = [
                adapt([f.pre_save(row, True) for f in columns.values()]) for row in rows
            ]

    def insert(self) -> None:
        if self.rows:
            insert_rows(type(self.rows[0]), list(columns_of(type(self.rows[0]))), self._values)
        for row in self.rows:
            row._state.adding, row._state.db = False, "default"


@contextmanager
def batch_transaction() -> Iterator[None]:
    """One transaction of a long job. SQLite keeps no queue, so taps get an equal gap after it."""
    connection = connections["default"]
    with transaction.atomic():
        started = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - started)
