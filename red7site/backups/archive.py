"""A whole database as one file that either kind of database can take in.

The file is gzipped JSON lines: a header naming the migrations applied, then for each table a
line with its name and columns followed by a line for each row, and last a count of the rows.
"""

import gzip
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.apps.registry import Apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils.duration import duration_iso_string

from games.players.models import Group, Player
from red7site.private_files import replacing

FORMAT = 1
Migration = tuple[str, str]
_UNREADABLE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, StopIteration)


def refuse_playground(*, unless: bool) -> None:
    """A forgotten variable must not turn a nightly backup into one of the playground."""
    if settings.ENVIRONMENT.playground and not unless:
        raise CommandError(
            "This is the playground's database. Set TELEGRAM_BOT_TOKEN or DATABASE_URL "
            "as for `serve`, or pass --playground."
        )


def save(path: Path) -> int:
    """Gives the number of rows. The file appears only once it has been read back whole."""
    with replacing(path) as draft:
        rows = write(draft)
        draft.flush()
        check(Path(draft.name))
    return rows


def write(file: IO[bytes]) -> int:
    """Gives the number of rows written."""
    rows = 0
    with _snapshot(), gzip.open(file, "wt", encoding="ascii", compresslevel=6) as out:
        applied = sorted(MigrationExecutor(connection).loader.applied_migrations)
        print(json.dumps({"red7-backup": FORMAT, "migrations": applied}), file=out)
        for model in _schema(applied).get_models(include_auto_created=True):
            columns = [field.attname for field in model._meta.concrete_fields]
            print(json.dumps({"table": model._meta.label, "columns": columns}), file=out)
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
                print(json.dumps(row, default=_as_text), file=out)
                rows += 1
        print(json.dumps({"rows": rows}), file=out)
    return rows


def _as_text(value: date | time | timedelta) -> str:
    return duration_iso_string(value) if isinstance(value, timedelta) else value.isoformat()


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of every table, which holds up no writer."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield
        return
    connection.ensure_connection()
    sqlite: Any = connection
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        sqlite.transaction_mode = usual


def _schema(applied: list[Migration]) -> Apps:
    loader = MigrationExecutor(connection).loader
    if unknown := [each for each in applied if each not in loader.graph.nodes]:
        raise CommandError(f"A newer version made this ({'.'.join(unknown[0])}). Upgrade first.")
    return loader.project_state(applied).apps


def holds_data() -> bool:
    tables = connection.introspection.table_names()
    models = (model for model in (Player, Group, User) if model._meta.db_table in tables)
    return any(model.objects.exists() for model in models)


def header(path: Path) -> Any:
    """None for a file that is no backup."""
    try:
        return first if "red7-backup" in (first := next(_lines(path))) else None
    except _UNREADABLE:
        return None


def is_intact(path: Path) -> bool:
    """By gzip's checksum, which shows damage since `check` at a fraction of its cost."""
    try:
        with gzip.open(path) as file:
            return file.seek(0, io.SEEK_END) > 0
    except _UNREADABLE:
        return False


def check(path: Path) -> list[Migration]:
    """Reads the whole file before anything is touched, and gives the migrations it names."""
    try:
        lines = _lines(path)
        header, rows, last = next(lines), 0, None
        if header["red7-backup"] != FORMAT:
            raise CommandError(f"A newer version made {path}. Upgrade first.")
        for last in lines:
            rows += isinstance(last, list)
        if last != {"rows": rows}:
            raise EOFError
        applied = [(app, name) for app, name in header["migrations"]]
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise CommandError(f"{path}: {error.strerror}") from None
    except _UNREADABLE:
        raise CommandError(f"{path} is not a whole backup made by `red7 backup`.") from None
    _schema(applied)
    return applied


def _lines(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rt", encoding="ascii") as file:
        yield from map(json.loads, file)


def load(path: Path, applied: list[Migration]) -> None:
    """Replaces the tables' contents, with the schema set to the one that the backup was made in."""
    _set_schema(applied)
    schema = _schema(applied)
    models = list(schema.get_models(include_auto_created=True))
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model, rows in _batches(schema, islice(_lines(path), 1, None)):
            model._base_manager.bulk_create(rows)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    # Django's own, which makes no backup first: the file is one.
    call_command(migrate.Command(), verbosity=0, skip_checks=True)


def _set_schema(applied: list[Migration]) -> None:
    latest = dict(sorted(applied))
    if MigrationExecutor(connection).loader.applied_migrations.keys() - set(applied):
        # Rows that are about to be replaced may not fit an older schema.
        tables = connection.introspection.django_table_names(only_existing=True)
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    for app in sorted(MigrationExecutor(connection).loader.migrated_apps, key=latest.__contains__):
        MigrationExecutor(connection).migrate([(app, latest.get(app))])


def _batches(schema: Apps, lines: Iterable[Any]) -> Iterator[tuple[type[Model], list[Model]]]:
    model, fields, batch = Model, list[Any](), list[Model]()
    for line in lines:
        if batch and (isinstance(line, dict) or len(batch) == 500):
            yield model, batch
            batch = []
        if isinstance(line, list):
            values = zip(fields, line, strict=True)
            batch.append(
                model(**{field.attname: field.to_python(value) for field, value in values})
            )
        elif "table" in line:
            model = schema.get_model(line["table"])
            fields = [model._meta.get_field(column) for column in line["columns"]]
