"""What an error says about the work that met it, and how to name it without quoting a hand."""

import errno
import shutil
import sqlite3
import traceback
from pathlib import Path

import psycopg
from django.db import Error, InterfaceError, InternalError, OperationalError, connection

DISK_FULL = "The disk is full"
LEAST_ROOM = 1_000_000  # in bytes: a write fails some way short of the last one

# By SQLite's primary result codes, and by the beginnings of PostgreSQL's.
_PASSING = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL}
_PASSING_STATES = ("08", "40", "53300", "55P03", "57")
_BROKEN = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_READONLY,
}
_BROKEN_STATES = ("25006", "28", "53", "58")


def passing(error: BaseException) -> bool:
    """The database is busy or restarting, which needs nobody's attention unless it lasts."""
    if not isinstance(error, Error):
        return False
    if isinstance(cause := error.__cause__, psycopg.Error) and cause.sqlstate:
        return cause.sqlstate.startswith(_PASSING_STATES)
    if code := _sqlite_code(error):
        return code in _PASSING
    # With no code, the connection itself was lost or could not be had.
    return isinstance(error, OperationalError | InterfaceError)


def of_the_database(error: BaseException) -> bool:
    """Nothing is wrong with the work: it must be kept, and tried again."""
    return passing(error) or _sqlite_code(error) in _BROKEN or _state(error, *_BROKEN_STATES)


def describe(error: BaseException) -> str:
    """One line. Only the database's word on its own state is quoted, as it never holds a row."""
    if _sqlite_code(error) == sqlite3.SQLITE_FULL or _state(error, "53100"):
        return DISK_FULL
    if _sqlite_code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and no_room():
        return DISK_FULL
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if of_the_database(error) or isinstance(error, OperationalError | InternalError):
        return "The database says: " + str(error).strip().partition("\n")[0][:170]
    frames = traceback.extract_tb(error.__traceback__)
    where = f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
    return type(error).__name__ + where


def no_room() -> bool:
    """For SQLite's files."""
    folder = Path(connection.settings_dict["NAME"]).resolve().parent
    return folder.is_dir() and shutil.disk_usage(folder).free < LEAST_ROOM


def trace(error: BaseException) -> str:
    return "".join(traceback.format_tb(error.__traceback__))


def _sqlite_code(error: BaseException) -> int:
    return getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF


def _state(error: BaseException, *beginnings: str) -> bool:
    return (getattr(error.__cause__, "sqlstate", None) or "").startswith(beginnings)
