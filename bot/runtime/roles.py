"""Which of several processes on one PostgreSQL database receives, and which sends."""

import asyncio
import time
from typing import Any

import psycopg
from django.db import connection
from django.utils.crypto import salted_hmac

from bot.runtime import troubles
from bot.runtime.database import log
from bot.runtime.loop import Loop

# Advisory locks are pairs of numbers. The first tells ours from other programs'.
LOCKS = 0x52454437
RECEIVING, SENDING, SERVING, STARTING = 1, 2, 3, 4
KEY_LOCKS = LOCKS + 1  # paired with `key_mark()`

# The server drops a silent holder's locks after PATIENCE; the holder gives up well before.
PATIENCE = 10
TRUSTED_FOR = 4
# After the database returns, the last sender gets this long to record what it had sent.
GRACE = 4
SUBJECT = "the connection that holds our roles"


def connection_settings() -> dict[str, Any]:
    """For a connection outside the pool: advisory locks last as long as their connection."""
    settings: dict[str, Any] = connection.get_connection_params()
    return settings | {"autocommit": True, "connect_timeout": 3, "cursor_factory": None}


class Roles(Loop):
    """On SQLite there is only ever one process, which has every role."""

    name = "keeper of roles"
    rest = 1

    def __init__(self) -> None:
        super().__init__()
        self._alone = connection.vendor != "postgresql"
        self._connection: psycopg.AsyncConnection[Any] | None = None
        self._held: set[int] = set()
        self._confirmed = 0.0
        self._lost = False

    def holds(self, role: int) -> bool:
        fresh = time.monotonic() - self._confirmed < TRUSTED_FOR
        return self._alone or (fresh and role in self._held)

    async def round(self) -> float | None:
        if self._alone:
            return 30
        try:
            async with asyncio.timeout(TRUSTED_FOR):
                rest = await self._take_roles()
        except (psycopg.Error, TimeoutError) as error:
            cause = str(error).partition("\n")[0] or "The database does not answer"
            troubles.report(SUBJECT, cause, passing=True)
            self._lost = True
            await self.let_go()
            return None
        troubles.over(SUBJECT)
        return rest

    async def _take_roles(self) -> float | None:
        if self._connection is None:
            self._connection = await psycopg.AsyncConnection.connect(**connection_settings())
            await self._connection.execute(f"SET idle_session_timeout = '{PATIENCE}s'")
            await self._connection.execute(presence())
            if self._lost:
                return GRACE
        asked = time.monotonic()
        await self._connection.execute("SELECT 1")
        for role in {RECEIVING, SENDING} - self._held:
            cursor = await self._connection.execute(f"SELECT pg_try_advisory_lock({LOCKS}, {role})")
            if await cursor.fetchone() == (True,):
                log.info("This process now %s.", "receives" if role == RECEIVING else "sends")
                self._held.add(role)
        self._confirmed = asked
        return None

    async def let_go(self) -> None:
        self._held.clear()
        if self._connection:
            await self._connection.close()
            self._connection = None


def key_mark() -> int:
    """A number that processes share only if they share the secret key."""
    return int(salted_hmac("red7.key-mark", "", algorithm="sha256").hexdigest()[:7], 16)


def presence() -> str:
    """The statement by which a process shows that it is serving, and with which key."""
    serving, key = f"{LOCKS}, {SERVING}", f"{KEY_LOCKS}, {key_mark()}"
    return f"SELECT pg_advisory_lock_shared({serving}), pg_advisory_lock_shared({key})"
