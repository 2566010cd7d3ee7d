"""The record of a bot's calls, and what can go wrong with them on purpose."""

import math
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field

from bot.playground.chats import Chat
from bot.playground.protocol import Json

# As (messages, seconds).
CHAT_RATE = (3, 3)
GROUP_RATE = (20, 60)
OVERALL_RATE = (30, 1)


@dataclass
class Call:
    method: str
    params: Json
    chat_id: int | None
    status: int | None = None
    applied: bool = False
    at: float = field(default_factory=lambda: time.monotonic())

    @property
    def text(self) -> str:
        """The text or caption as it was sent, markup included."""
        media = self.params.get("media")
        fields = media if isinstance(media, dict) else self.params
        return str(fields.get("text") or fields.get("caption") or "")


@dataclass(frozen=True)
class Fault:
    """An error answer, or with `hang` no answer to a call that is `applied` or not.

    A 5xx status without a description comes as a proxy's HTML page.
    """

    status: int = 502
    description: str = ""
    retry_after: int = 1
    hang: float | None = None
    applied: bool = False


class Allowance:
    """Sliding windows over the sends and edits that were let through."""

    def __init__(self) -> None:
        self._windows: dict[tuple[int, tuple[int, int]], deque[float]] = defaultdict(deque)

    def take(self, chat: Chat) -> int:
        """Spend one message and return 0, or return the seconds until that is possible."""
        now = time.monotonic()
        keys = [(0, OVERALL_RATE), (chat.id, CHAT_RATE)]
        if not chat.user:
            keys.append((chat.id, GROUP_RATE))
        wait = 0
        for key in keys:
            window, (messages, seconds) = self._windows[key], key[1]
            while window and window[0] + seconds <= now:
                window.popleft()
            if len(window) >= messages:
                wait = max(wait, math.ceil(window[0] + seconds - now))
        if not wait:
            for key in keys:
                self._windows[key].append(now)
        return wait
