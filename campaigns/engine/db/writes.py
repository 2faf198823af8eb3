"""The writes that every tap makes, with their SQL made once, as `Prepared` has it for reads."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import DatabaseError, connection, connections
from django.db.models import Field, Model

from campaigns.engine.db.prepared import prepared_cursor
from campaigns.models import Change

Fields = tuple["Field[Any, Any]", ...]
_as_json = DjangoJSONEncoder().encode


class Batch:
    """New rows of one model. Making it is most of the work, and needs no lock."""

    def __init__(self, rows: Sequence[Model]) -> None:
        self.rows = rows
        self._sql, fields = _insert_sql(type(rows[0])) if rows else ("", ())
        self._values = [_values(fields, row, adding=True) for row in rows]

    def insert(self) -> None:
        """In order. They do not learn an id that the database gives them."""
        _run_for_each(self._sql, self._values)
        for row in self.rows:
            row._state.adding, row._state.db = False, connection.alias


def insert_changes(entry: str, changes: Iterable[tuple[str, str, str, object]]) -> None:
    """Each is a model's label, a row's id, a field, and its images."""
    values = [(entry, *where, _as_json(images)) for *where, images in changes]
    _run_for_each(_insert_sql(Change)[0], values)


def update(row: Model, names: Iterable[str]) -> None:
    sql, fields = _update_sql(type(row), tuple(names))
    with prepared_cursor(connections[connection.alias]) as cursor:
        cursor.execute(sql, _values(fields, row, adding=False))
        if not cursor.rowcount:
            raise DatabaseError(f"{row._meta.label} {row.pk} is no longer stored.")


@cache
def _insert_sql(model: type[Model]) -> tuple[str, Fields]:
    meta = model._meta
    fields = tuple(field for field in meta.concrete_fields if field is not meta.auto_field)
    columns = ", ".join(_quoted(field.column) for field in fields)
    values = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {_quoted(meta.db_table)} ({columns}) VALUES ({values})", fields


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> tuple[str, Fields]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if {field.name, field.attname} & {*names}]
    assert len(fields) == len(names), f"{names} are not all columns of {meta.label}"
    columns = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    sql = f"UPDATE {_quoted(meta.db_table)} SET {columns} WHERE {_quoted(meta.pk.column)} = %s"
    return sql, (*fields, meta.pk)


def _quoted(name: str | None) -> str:
    return connection.ops.quote_name(name or "")


def _values(fields: Fields, row: Model, *, adding: bool) -> list[object]:
    database = connections[connection.alias]
    return [field.get_db_prep_save(field.pre_save(row, adding), database) for field in fields]


def _run_for_each(sql: str, rows: Sequence[Sequence[object]]) -> None:
    if not rows:
        return
    with prepared_cursor(connections[connection.alias]) as cursor:
        if rows[1:]:
            cursor.executemany(sql, rows)
        else:
            cursor.execute(sql, rows[0])
