"""Requests wait their turn: few at a time, behind the bot's own work, and not for ever."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable

from bot.runtime import database
from red7site.web.answers import Answer, plain

Work = Callable[[], Awaitable[Answer]]

MOST_WAITING = 500
# In seconds: for a turn, for the bot to finish what it is doing, and after a request.
LONGEST_WAIT, LONGEST_DEFERENCE, LONGEST_REST = 12, 0.1, 1
BUSY = plain(503, "The site is busy. Try again in a moment.", {"Retry-After": "5"})


class Lane:
    def __init__(self, width: int) -> None:
        self._places = asyncio.Semaphore(width)
        self._waiting = 0
        self._queued: dict[Hashable, asyncio.Task[Answer]] = {}

    async def shared(self, key: Hashable, work: Work) -> Answer:
        """Equal requests have one answer, which is begun after the last of them came."""
        if key not in self._queued:
            self._queued[key] = asyncio.create_task(self.answer(work, key))
        return await asyncio.shield(self._queued[key])

    async def answer(self, work: Work, key: Hashable = None) -> Answer:
        try:
            if not await self._enter():
                return BUSY
        finally:
            self._queued.pop(key, None)
        began = time.monotonic()
        try:
            return await work()
        finally:
            # Python runs one thread at a time, so the bot must have the machine half the time.
            rest = min(time.monotonic() - began, LONGEST_REST)
            asyncio.get_running_loop().call_later(rest, self._places.release)

    async def _enter(self) -> bool:
        if self._waiting >= MOST_WAITING:
            return False
        self._waiting += 1
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._places.acquire()
        except TimeoutError:
            return False
        finally:
            self._waiting -= 1
        await after_the_bot()
        return True


async def after_the_bot() -> None:
    give_up = time.monotonic() + LONGEST_DEFERENCE
    while database.busy() and time.monotonic() < give_up:  # noqa: ASYNC110
        await asyncio.sleep(0.007)
