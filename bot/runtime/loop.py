"""The shape of each job that the bot does over and over."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress

from django.db import Error

from bot.runtime import database, troubles

STALLED_AFTER = 60


class Loop:
    name: str
    rest = 0.25  # between rounds with nothing to do; only work from another process waits so long

    def __init__(self) -> None:
        self._bell = asyncio.Event()
        self._stopping = False
        self._last_round = time.monotonic()
        self._errands: set[asyncio.Task[None]] = set()

    async def round(self) -> float | None:
        """Does what there is to do. May give the seconds to rest before the next round."""
        raise NotImplementedError

    async def run(self) -> None:
        while not self._stopping:
            self._bell.clear()
            await self._save_troubles()
            try:
                rest = await self.round()
                self._last_round = time.monotonic()
                troubles.over(f"the {self.name}")
            except Exception as error:
                troubles.report(f"the {self.name}", error)
                rest = 1
            with suppress(TimeoutError):
                async with asyncio.timeout(self.rest if rest is None else rest):
                    await self._bell.wait()
        await asyncio.gather(*self._errands, return_exceptions=True)

    async def _save_troubles(self) -> None:
        if troubles.unsaved():
            # A database that cannot take them is itself among them, and so in the log.
            with suppress(Error):
                await database.run(troubles.save)

    def errand(self, work: Coroutine[None, None, None]) -> None:
        """Runs work beside the loop, which finishes it before it stops."""
        task = asyncio.create_task(work)
        self._errands.add(task)
        task.add_done_callback(self._errand_done)

    def _errand_done(self, task: asyncio.Task[None]) -> None:
        self._errands.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            database.report(f"An errand of the {self.name}", error)

    def wake(self) -> None:
        self._bell.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()

    @property
    def stalled(self) -> bool:
        return time.monotonic() - self._last_round > STALLED_AFTER
