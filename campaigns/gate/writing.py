"""The writes that every tap makes, with their SQL made once, as `Prepared` has it for reads."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from django.db import DatabaseError, connection, connections
from django.db.models import Field, Model

from campaigns.prepared import planned_cursor

# More rows than this are rare, and each count of them would need a plan of its own.
_FEW = 8
Fields = tuple["Field[Any, Any]", ...]


def insert(rows: Sequence[Model]) -> None:
    """New rows of one model, in order. They do not learn an id that the database gives them."""
    if not rows:
        return
    model = type(rows[0])
    if len(rows) > _FEW:
        model._default_manager.bulk_create(rows)
        return
    sql, fields = _insertion(model, len(rows))
    _run(sql, fields, rows, adding=True)
    for row in rows:
        row._state.adding, row._state.db = False, connection.alias


def update(row: Model, names: Iterable[str]) -> None:
    sql, fields = _revision(type(row), tuple(names))
    if not _run(sql, fields, [row], adding=False):
        raise DatabaseError(f"{row._meta.label} {row.pk} is no longer stored.")


@cache
def _insertion(model: type[Model], count: int) -> tuple[str, Fields]:
    meta = model._meta
    fields = tuple(field for field in meta.concrete_fields if field is not meta.auto_field)
    columns = ", ".join(_quoted(field.column) for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f"INSERT INTO {_quoted(meta.db_table)} ({columns}) VALUES {values}", fields


@cache
def _revision(model: type[Model], names: tuple[str, ...]) -> tuple[str, Fields]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if {field.name, field.attname} & {*names}]
    assert len(fields) == len(names), f"{names} are not all columns of {meta.label}"
    columns = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    sql = f"UPDATE {_quoted(meta.db_table)} SET {columns} WHERE {_quoted(meta.pk.column)} = %s"
    return sql, (*fields, meta.pk)


def _quoted(name: str | None) -> str:
    return connection.ops.quote_name(name or "")


def _run(sql: str, fields: Fields, rows: Sequence[Model], *, adding: bool) -> int:
    database = connections[connection.alias]
    values = [f.get_db_prep_save(f.pre_save(row, adding), database) for row in rows for f in fields]
    with planned_cursor(database) as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)
