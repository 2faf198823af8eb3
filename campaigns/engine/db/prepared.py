"""Querysets whose SQL is built once, for the few reads that every request makes.

Django takes longer to build one than the database takes to run it. See docs/performance.md.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

import psycopg
from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
Argument = str | int | tuple[str, ...]


class Prepared(Generic[M]):
    """`query` must put its arguments into filters as they are."""

    def __init__(self, query: Callable[..., QuerySet[M, Any]]) -> None:
        self._query = query
        self._plan = lru_cache(maxsize=32)(self._compile)

    def __call__(self, *arguments: Argument) -> list[M]:
        model, rows = self._run(arguments)
        names = [field.attname for field in model._meta.concrete_fields]
        return [model.from_db(connection.alias, names, row) for row in rows]

    def first(self, *arguments: Argument) -> M | None:
        return next(iter(self(*arguments)), None)

    def values(self, *arguments: Argument) -> list[tuple[Any, ...]]:
        """For a `query` that ends in `values_list`."""
        return [tuple(row) for row in self._run(arguments)[1]]

    def _run(self, arguments: tuple[Argument, ...]) -> tuple[type[M], Any]:
        stand_ins = tuple(_stand_in(at, argument) for at, argument in enumerate(arguments))
        compiler, converters, sql, values = self._plan(stand_ins)
        real = dict(zip(_flat(stand_ins), _flat(arguments), strict=True))
        with _cursor() as cursor:
            cursor.execute(sql, [value if mark is None else real[mark] for mark, value in values])
            return compiler.query.model, compiler.apply_converters(cursor.fetchall(), converters)

    def _compile(self, stand_ins: tuple[Argument, ...]) -> tuple[Any, Any, str, list[Any]]:
        compiler = self._query(*stand_ins).query.get_compiler(connection.alias)
        sql, values = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        marks = _flat(stand_ins)
        assert all(mark in values for mark in marks), "an argument did not reach the SQL"
        return compiler, converters, sql, [(v if v in marks else None, v) for v in values]


class _PreparingCursor(psycopg.Cursor[Any]):
    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        # Django's own cursors never prepare, whatever this is set to.
        self.connection.prepare_threshold = 0
        return super().execute(query, params, **options)


def _cursor() -> Any:
    """PostgreSQL keeps the plan too."""
    cursor = connection.cursor()
    if connection.vendor == "postgresql":
        cursor.cursor = _PreparingCursor(connection.connection)
    return cursor


def _stand_in(at: int, argument: Argument) -> Argument:
    if isinstance(argument, tuple):
        return tuple(f"?{at}.{item}" for item in range(len(argument)))
    return f"?{at}" if isinstance(argument, str) else -1_000_000 - at


def _flat(arguments: tuple[Argument, ...]) -> list[str | int]:
    return [item for one in arguments for item in (one if isinstance(one, tuple) else (one,))]
