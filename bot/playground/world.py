"""Everything the playground's Telegram remembers."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, TypeVar

from bot.playground.chats import Chat, Tap, User
from bot.playground.protocol import Json
from bot.playground.traffic import Allowance, Call, Fault
from bot.playground.updates import UpdateQueue

T = TypeVar("T")


class Webhook(NamedTuple):
    url: str
    secret: str | None


class Bell:
    """Lets any thread wake the long polls waiting in an event loop."""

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


class World:
    def __init__(
        self, token: str = "1:playground", username: str = "red7bot", limits: bool = False
    ) -> None:
        self.token = token
        self.username = username
        self.bot = User(int(token.partition(":")[0]), "Red7", username=username, is_bot=True)
        self.users: dict[int, User] = {}
        self.chats: dict[int, Chat] = {}
        self.taps: dict[str, Tap] = {}

        self.webhook: Webhook | None = None
        # By (scope, language). A scope is its type, then any ids: "chat_member:-5:7".
        self.commands: dict[tuple[str, str], list[Json]] = {}
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}

        self.queue = UpdateQueue()
        self.next_update_id = 1
        self.newest_poll: object = None

        self.updates: list[Json] = []
        self.calls: list[Call] = []
        # How many entries each of the two logs keeps; None for all.
        self.log_size: int | None = None

        self.fault: Callable[[str, Json], Fault | None] | None = None
        self.limits = limits
        self.allowance = Allowance()
        self.exceeded = 0

        self.lock = threading.RLock()
        self.version = 0
        self.closed = False
        self.bot_bell = Bell()
        self.page_bell = Bell()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock for a change, then tell the open pages."""
        with self.lock:
            yield
            self.version += 1
        self.page_bell.ring()

    @property
    def pending(self) -> list[Json]:
        with self.lock:
            return [entry.update for entry in self.queue.live()]

    def push(self, update: Json) -> Json:
        """Queue a raw update, whatever the bot subscribed to."""
        with self.lock:
            if "update_id" not in update:
                update = {"update_id": self.next_update_id, **update}
                self.next_update_id += 1
            self.queue.add(update)
            self.log(self.updates, update)
        self.bot_bell.ring()
        return update

    def confirm(self, update: Json) -> None:
        """Take an update out of `pending`, as a webhook's 200 does."""
        with self.lock:
            self.queue.waiting = [entry for entry in self.queue.waiting if entry.update != update]

    def log(self, entries: list[T], entry: T) -> None:
        with self.lock:
            entries.append(entry)
            if self.log_size:
                del entries[: -self.log_size]

    def close(self) -> None:
        """End long polls and hanging calls, now and from now on, so that a server can stop."""
        self.closed = True
        self.bot_bell.ring()
        self.page_bell.ring()
