"""Who may use a database at the same time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from filelock import FileLock, Timeout

from bot.roles import KEY_LOCKS, LOCKS, SERVING, STARTING, connection_settings, key_mark, presence

Connection = psycopg.Connection[tuple[object, ...]]

_OTHER_KEYS = """
    SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database
    WHERE locktype = 'advisory' AND datname = current_database() AND classid = %s AND objid <> %s
"""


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


def migrate() -> None:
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


def postgresql() -> Connection:
    """A connection outside the pool, which would hide why it cannot connect."""
    try:
        return psycopg.connect(**connection_settings())
    except psycopg.Error as error:
        raise OperationalError(str(error)) from None
