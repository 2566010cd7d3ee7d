"""What `serve` does for its files and sessions, beside the bot."""

import asyncio
import time
from contextlib import closing
from pathlib import Path

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, connections, transaction

from bot.playground import Telegram, save_playground
from bot.runtime import database
from bot.runtime.loop import Loop
from red7site.databases import LONGEST_LOG


class Housekeeper(Loop):
    name = "housekeeper"
    rest = 1

    def __init__(self, playground: Telegram | None, playground_file: Path) -> None:
        super().__init__()
        self._playground, self._file = playground, playground_file
        self._saved_version: int | None = None
        self._next_clearing = 0.0

    async def round(self) -> float | None:
        if connection.vendor == "sqlite" and _log_size() > LONGEST_LOG:
            await database.run(checkpoint)
        if self._playground and (version := self._playground.version) != self._saved_version:
            await asyncio.to_thread(save_playground, self._playground, self._file)
            self._saved_version = version
        if time.monotonic() > self._next_clearing:
            await database.run(SessionStore.clear_expired)
            self._next_clearing = time.monotonic() + 3600
        return None


def _log_size() -> int:
    log = Path(f"{Path(connection.settings_dict['NAME']).resolve()}-wal")
    return log.stat().st_size if log.exists() else 0


def checkpoint() -> None:
    """Copies SQLite's log into its database, while holding the right to write.

    Before 3.51.3, a checkpoint that met another connection's commit could lose that commit
    (sqlite.org/wal.html#walresetbug). So no connection makes its own, and none can commit now.
    """
    with transaction.atomic(), closing(connections.create_connection("default")) as second:
        second.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
