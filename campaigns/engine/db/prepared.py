"""Prepared statements for the queries that every tap makes.

Building the SQL and planning it each take longer than the query does, so each is done once.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

import psycopg
from django.db import connection, connections
from django.db.models import JSONField, Model, QuerySet
from django.db.models.base import ModelState
from pydantic_core import from_json

M = TypeVar("M", bound=Model)
Parser = Callable[[str, str], object]


class Prepared(Generic[M]):
    """`query` must put its arguments, ids and numbers, into filters as they are.

    `along` names related rows to bring too, as `select_related` would. `parsers` has, by the
    name of a JSON column, what to make of a row's id and that column's text.
    """

    def __init__(
        self, query: Callable[..., QuerySet[M]], along: Sequence[str] = (), **parsers: Parser
    ) -> None:
        self._query = query
        self._along = along
        self._parsers = parsers
        self._plans: dict[int, _Plan] = {}

    def __call__(self, *arguments: str | int) -> list[M]:
        if (plan := self._plans.get(len(arguments))) is None:
            markers = [
                f"?{at}" if isinstance(argument, str) else -1_000_000 - at
                for at, argument in enumerate(arguments)
            ]
            plan = _Plan(self._query(*markers), markers, self._along, self._parsers)
            self._plans[len(arguments)] = plan
        return plan.run(arguments)

    def first(self, *arguments: str | int) -> M | None:
        return next(iter(self(*arguments)), None)


class _PreparingCursor(psycopg.Cursor[Any]):
    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        # Django's own cursors never prepare, whatever this is set to.
        self.connection.prepare_threshold = 0
        return super().execute(query, params, **options)


def prepared_cursor(database: Any) -> Any:
    if database.vendor != "postgresql":
        return database.cursor()
    database.ensure_connection()
    wrap = database.make_debug_cursor if database.queries_logged else database.make_cursor
    with database.wrap_database_errors:
        return wrap(_PreparingCursor(database.connection))


class _Columns:
    """One model's share of a row."""

    def __init__(self, model: type[Model], start: int, parsers: Mapping[str, Parser]) -> None:
        self.model = model
        fields = model._meta.concrete_fields
        self.names = [field.attname for field in fields]
        self.span = slice(start, start + len(fields))
        self._key = self.names.index(model._meta.pk.attname)
        columns: list[Any] = [field.get_col(model._meta.db_table) for field in fields]
        self._converters = [
            (at, column, convert)
            for at, column in enumerate(columns)
            for convert in _converters(column)
            if self.names[at] not in parsers
        ]
        self._parsers = [(at, parsers[n]) for at, n in enumerate(self.names) if n in parsers]

    def instance(self, row: tuple[Any, ...], database: Any) -> Any:
        values = list(row[self.span])
        if values[self._key] is None:
            return None
        for at, column, convert in self._converters:
            values[at] = convert(values[at], column, database)
        for at, parse in self._parsers:
            values[at] = parse(values[self._key], values[at])
        # As unpickling does. The constructor would take longer than the query.
        found = self.model.__new__(self.model)
        vars(found).update(zip(self.names, values, strict=True), _state=ModelState())
        found._state.adding, found._state.db = False, database.alias
        return found


def _converters(column: Any) -> list[Callable[..., object]]:
    if isinstance(column.target, JSONField):
        return [_decoded]
    return [*connection.ops.get_db_converters(column), *column.get_db_converters(connection)]


def _decoded(text: Any, column: Any, database: Any) -> object:
    """By the quicker parser, unless it is something that only Django's takes."""
    try:
        return from_json(text)
    except (TypeError, ValueError):
        return column.target.from_db_value(text, column, database)


class _Plan:
    def __init__(
        self,
        query: QuerySet[Any],
        markers: list[Any],
        along: Sequence[str],
        parsers: Mapping[str, Parser],
    ) -> None:
        self._own = last = _Columns(query.model, 0, parsers)
        self._along = []
        names = list(last.names)
        for name in along:
            relation = query.model._meta.get_field(name)
            last = _Columns(relation.related_model, last.span.stop, parsers)
            self._along.append((relation, last))
            names += (f"{name}__{column}" for column in last.names)
        self._sql, self._values = query.values_list(*names).query.sql_with_params()
        self._places = [markers.index(v) if v in markers else None for v in self._values]
        assert set(range(len(markers))) <= set(self._places), "an argument did not reach the SQL"

    def run(self, arguments: Sequence[str | int]) -> list[Any]:
        pairs = zip(self._places, self._values, strict=True)
        database = connections[connection.alias]
        with prepared_cursor(database) as cursor:
            cursor.execute(self._sql, [v if at is None else arguments[at] for at, v in pairs])
            rows = cursor.fetchall()
        found = [self._own.instance(row, database) for row in rows]
        for relation, columns in self._along:
            for instance, row in zip(found, rows, strict=True):
                relation.set_cached_value(instance, columns.instance(row, database))
        return found
