"""The statements of every turn and of every look at the queues, compiled once.

Django takes ten times as long to write a short query's SQL as the database takes to answer it.
All the others use the ORM as usual.
"""

import inspect
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators
from django.db.models.sql import Query, UpdateQuery

P = ParamSpec("P")
Row = TypeVar("Row")
Change = tuple[QuerySet[Any], dict[str, Any]]  # rows, and their new values

_FIELDS: dict[object, Any] = {
    int: models.BigIntegerField(),
    int | None: models.BigIntegerField(),
    str: models.TextField(),
    datetime: models.DateTimeField(),
}


def select(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Makes a function that builds a queryset, of models or of tuples, give its rows instead.

    The function runs only once, with blanks for its arguments, which are of type int, str or
    datetime. So it must not look at them, and all that varies, such as the time, must be one.
    """

    @cache
    def compiled() -> _Select:
        return _Select(_with_blanks(build).query)

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        return compiled().rows(args)

    return run


def update(build: Callable[P, Change]) -> Callable[P, int]:
    """Like `select`, but makes the change, and gives the number of rows."""

    @cache
    def compiled() -> _Statement:
        rows, values = _with_blanks(build)
        query = rows.query.chain(UpdateQuery)
        query.add_update_values(values)
        return _Statement(query)

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> int:
        return compiled().run(args)[0]

    return run


def insert(rows: Sequence[Model], *, ignore_conflicts: bool = False) -> None:
    """Like `bulk_create`, but the rows do not learn their ids."""
    if rows:
        fields = _fields(type(rows[0]))
        columns = ", ".join(f'"{field.column}"' for field in fields)
        blanks = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
        sql = f'INSERT INTO "{rows[0]._meta.db_table}" ({columns}) VALUES {blanks}'
        values = [value for row in rows for value in _values(row, fields)]
        _execute(sql + " ON CONFLICT DO NOTHING" * ignore_conflicts, values)


def save(row: Model, *names: str) -> None:
    """Like `save` for a row that exists: writes the fields named, or else all."""
    fields = _fields(type(row), *names)
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{row._meta.db_table}" SET {columns} WHERE "id" = %s'
    _execute(sql, [*_values(row, fields), row.pk])


class _Blank(models.Expression):
    """Stands for an argument, in a query and then among its parameters."""

    def __init__(self, position: int, kind: object) -> None:
        super().__init__(_FIELDS[kind])
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


def _with_blanks(build: Callable[..., Any]) -> Any:
    kinds = [each.annotation for each in inspect.signature(build).parameters.values()]
    return build(*(_Blank(position, kind) for position, kind in enumerate(kinds)))


class _Statement:
    def __init__(self, query: Query) -> None:
        self._compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()

    def run(self, args: Sequence[object]) -> tuple[int, list[Any]]:
        parameters = [
            each.output_field.get_db_prep_value(args[each.position], self._compiler.connection)
            if isinstance(each, _Blank)
            else each
            for each in self._parameters
        ]
        return _execute(self._sql, parameters)


class _Select(_Statement):
    """Turns rows into values and models with Django's own parts, as a queryset does."""

    def __init__(self, query: Query) -> None:
        super().__init__(query)
        compiler = self._compiler
        columns = [column for column, _sql, _alias in compiler.select]
        self._converters = compiler.get_converters(columns)
        self._model = query.model if query.default_cols else None
        if self._model:
            own = compiler.klass_info["select_fields"]
            self._names = [columns[index].target.attname for index in own]
            self._related = get_related_populators(  # type: ignore[call-arg]  # a later Django's
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
            )

    def rows(self, args: Sequence[object]) -> list[Any]:
        rows = self._compiler.apply_converters(self.run(args)[1], self._converters)
        return list(map(self._instance if self._model else tuple, rows))

    def _instance(self, row: Sequence[Any]) -> Model:
        assert self._model is not None
        instance = self._model.from_db(DEFAULT_DB_ALIAS, self._names, row[: len(self._names)])
        for each in self._related:
            each.populate(row, instance)
        return instance


@cache
def _fields(model: type[Model], *names: str) -> list[Any]:
    every = [field for field in model._meta.concrete_fields if not field.primary_key]
    return [model._meta.get_field(name) for name in names] or every


def _values(row: Model, fields: list[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


def _execute(sql: str, parameters: list[Any]) -> tuple[int, list[Any]]:
    """Gives the number of rows changed, and the rows found."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.rowcount, cursor.fetchall() if sql.startswith("SELECT") else []
