"""The updates that wait for the bot."""

import time
from dataclasses import dataclass, field

from bot.playground.protocol import Json

TAP_LIFETIME = 150
UPDATE_LIFETIME = 24 * 60 * 60


@dataclass
class Waiting:
    update: Json
    expires: float
    # Repeated, reordered or garbled on purpose. Such an update is handed out once whatever the
    # offset, or the bot would never meet it.
    stray: bool

    def survives(self, offset: int) -> bool:
        number = self.update["update_id"]
        return self.stray or (isinstance(number, int) and number >= offset)


@dataclass
class UpdateQueue:
    waiting: list[Waiting] = field(default_factory=list)
    allowed: list[str] = field(default_factory=list)
    highest_id: int = 0

    def wants(self, kind: str) -> bool:
        return kind in self.allowed if self.allowed else kind != "chat_member"

    def add(self, update: Json) -> None:
        number = update["update_id"]
        in_sequence = isinstance(number, int) and number > self.highest_id
        if in_sequence:
            self.highest_id = number
        lifetime = TAP_LIFETIME if "callback_query" in update else UPDATE_LIFETIME
        self.waiting.append(Waiting(update, time.time() + lifetime, stray=not in_sequence))

    def live(self) -> list[Waiting]:
        now = time.time()
        self.waiting = [entry for entry in self.waiting if entry.expires >= now]
        return self.waiting

    def confirm(self, offset: int) -> None:
        if offset < 0:
            self.waiting = self.live()[offset:]
        elif offset > 0:
            self.waiting = [entry for entry in self.waiting if entry.survives(offset)]

    def hand_out(self, limit: int) -> list[Json]:
        batch = self.live()[:limit]
        for entry in batch:
            entry.stray = False
        return [entry.update for entry in batch]
