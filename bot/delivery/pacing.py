"""Telegram's allowances for sends and edits, kept by waiting rather than by being refused."""

import math
from collections import deque

from games.notices.models import Priority

# Each is so many calls in any stretch of so many seconds.
ANY_CHAT = 3, 3.0
A_GROUP = 20, 60.0
OVERALL = 30, 1.0
# Once half of a group's minute is spent, all but news slows down, and leaves news some room.
THRIFTY_FROM, THRIFTY_GAP = 10, 6.0
MEMORY = A_GROUP[1]


class Pacer:
    """A call is noted when it ends, the latest moment at which Telegram can have counted it."""

    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._overall: deque[float] = deque(maxlen=OVERALL[0])
        self._chats: dict[int, deque[float]] = {}

    def note(self, chat: int, at: float) -> None:
        calls = self._chats.pop(chat, None) or deque(maxlen=A_GROUP[0])
        calls.append(at)
        self._overall.append(at)
        self._chats[chat] = calls
        while self._chats[oldest := next(iter(self._chats))][-1] < at - MEMORY:
            del self._chats[oldest]

    def forget(self) -> None:
        self._overall.clear()
        self._chats.clear()

    def free_at(self, chat: int, priority: int, in_flight: int) -> float:
        """The moment from which the chat may have a call, with so many to others under way."""
        if not self._enabled:
            return -math.inf
        calls = self._chats.get(chat, deque())
        free = max(
            _after(self._overall, OVERALL[0] - in_flight, OVERALL[1]), _after(calls, *ANY_CHAT)
        )
        if chat < 0:
            free = max(free, _after(calls, *A_GROUP))
            if priority != Priority.NEWS:
                thrifty = _after(calls, THRIFTY_FROM, MEMORY), _after(calls, 1, THRIFTY_GAP)
                free = max(free, min(thrifty))
        return free


def _after(calls: deque[float], most: int, seconds: float) -> float:
    return calls[-most] + seconds if len(calls) >= most else -math.inf
