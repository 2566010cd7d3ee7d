"""Lets any thread wake the long polls waiting in an event loop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress


class Bell:
    def __init__(self) -> None:
        self._waiters: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    def ring(self) -> None:
        for event, loop in self._waiters.copy().items():
            with suppress(RuntimeError):  # The loop has just closed.
                loop.call_soon_threadsafe(event.set)

    async def until(self, ready: Callable[[], object], seconds: float) -> None:
        """Return once `ready()` holds, asking again at each ring, or when the time is up."""
        event = asyncio.Event()
        self._waiters[event] = asyncio.get_running_loop()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while not ready():
                        await event.wait()
                        event.clear()
        finally:
            del self._waiters[event]
