"""The limit on what one person asks of a process. As in the chat, moves are never shut out."""

import time
from collections import Counter

WINDOW = 60  # seconds
MOST = 120  # twice the chat's, as the app also asks where the chat would be told
EARNED_BY_A_MOVE = 4  # the next table, and the news that follows


class Flood:
    def __init__(self) -> None:
        self._since, self._counts = time.monotonic(), Counter[int]()

    def shuts_out(self, user: int, *, moving: bool) -> bool:
        if time.monotonic() - self._since > WINDOW:
            self._since, self._counts = time.monotonic(), Counter()
        # Only moves that are refused, time after time, get this far.
        return self._counts[user] >= MOST * (2 if moving else 1)

    def count(self, user: int) -> None:
        self._counts[user] += 1

    def moved(self, user: int) -> None:
        self._counts[user] = max(self._counts[user] - 1 - EARNED_BY_A_MOVE, 0)
