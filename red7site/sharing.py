"""Who may use a database at the same time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from bot.runtime.roles import (
    KEY_LOCKS,
    LOCKS,
    SERVING,
    STARTING,
    connection_settings,
    key_mark,
    presence,
)

Connection = psycopg.Connection[tuple[object, ...]]

GO_BACK = "Install that version again, or restore a backup from before it into a new database."
SESSION_MODE = "Set the pooler to session mode, or connect to PostgreSQL directly."
_HELD = """
    SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE locktype = 'advisory' AND datname = current_database() AND classid = %s
"""
_OTHER_KEYS, _SERVED = f"{_HELD} AND objid <> %s", f"{_HELD} AND objid = %s"


class SharedSessions(CommandError):
    def __init__(self) -> None:
        super().__init__(
            "DATABASE_URL leads to a pooler in transaction mode, where two processes could hold "
            f"one lock. {SESSION_MODE}"
        )


@contextmanager
def serving() -> Iterator[None]:
    """Migrates the database, and holds this process's place in it."""
    if connection.vendor == "sqlite":
        refusal = "is in use by another red7 serve or restore. To run several, use PostgreSQL."
        with _file_lock(refusal):
            migrate()
            yield
        return
    with postgresql() as holder:
        holder.execute("SELECT pg_advisory_lock(%s, %s)", (LOCKS, STARTING))
        if served_with_another_key(holder):
            raise CommandError(
                "RED7_SECRET_KEY differs from that of a process serving this database. "
                "Give them all the same one."
            )
        if migrations_due() and holder.execute(_SERVED, (LOCKS, SERVING)).fetchone():
            raise CommandError(
                "An earlier version is serving this database, and would break if it were "
                "migrated. Stop every red7 serve first."
            )
        holder.execute(presence())
        migrate()
        holder.execute("SELECT pg_advisory_unlock(%s, %s)", (LOCKS, STARTING))
        yield


@contextmanager
def alone() -> Iterator[None]:
    """Keeps every `serve` out, or refuses if one is running."""
    refusal = "is in use by red7 serve. Stop it first."
    if connection.vendor == "sqlite":
        with _file_lock(refusal):
            yield
        return
    with postgresql() as holder:
        taken = holder.execute("SELECT pg_try_advisory_lock(%s, %s)", (LOCKS, SERVING)).fetchone()
        if taken != (True,):
            raise CommandError(f"The database {refusal}")
        yield


def served_with_another_key(holder: Connection) -> bool:
    return holder.execute(_OTHER_KEYS, (KEY_LOCKS, key_mark())).fetchone() is not None


def migrations_due() -> list[str]:
    executor = MigrationExecutor(connection)
    return [str(each) for each, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def unknown_migrations() -> list[str]:
    loader = MigrationExecutor(connection).loader
    return sorted(map(".".join, loader.applied_migrations.keys() - loader.graph.nodes.keys()))


def migrate() -> None:
    if unknown := unknown_migrations():
        raise CommandError(f"A newer version has migrated this database ({unknown[0]}). {GO_BACK}")
    call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def _file_lock(refusal: str) -> Iterator[None]:
    path = Path(connection.settings_dict["NAME"]).resolve()
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(f"{path}.lock", timeout=0))
        except Timeout:
            raise CommandError(f"{path} {refusal}") from None
        except OSError as error:
            raise OperationalError(error.strerror) from None
        yield


@contextmanager
def postgresql() -> Iterator[Connection]:
    """A session of our own outside the pool, which would hide why it cannot connect."""
    with ExitStack() as stack:
        try:
            first = stack.enter_context(psycopg.connect(**connection_settings()))
            with psycopg.connect(**connection_settings()) as second:
                _check_sessions(first, second)
        except psycopg.Error as error:
            raise OperationalError(str(error)) from None
        yield first


def _check_sessions(first: Connection, second: Connection) -> None:
    """Behind a pooler in transaction mode, two clients share a server or one changes servers."""
    servers: dict[Connection, set[object]] = {first: set(), second: set()}
    for each in (first, first, second, second) * 3:
        servers[each].add(each.execute("SELECT pg_backend_pid()", prepare=False).fetchone())
    if len(servers[first]) > 1 or len(servers[second]) > 1 or servers[first] == servers[second]:
        raise SharedSessions
