"""The one reply that a stranger gets. It is kept only in memory, so a restart can lose it."""

import time
from collections import deque
from collections.abc import Hashable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from django.utils import timezone, translation
from django.utils.translation import gettext as _
from telegram import Bot
from telegram.error import TelegramError

from bot.delivery.pacing import OVERALL, Pacer
from bot.receiving.callers import Caller
from bot.runtime.loop import Loop
from bot.ui.buttons import links
from games.notices.models import Priority
from games.players import languages

K = TypeVar("K", bound=Hashable)

TOLD_AGAIN_AFTER = timedelta(days=1)
MOST_REMEMBERED, MOST_QUEUED = 10_000, 30
# A reply waits until this many of the second's calls are to spare, and a second after the last.
SPARE, GAP = OVERALL[0] * 2 // 3, 1.0


class Recent(Generic[K]):
    """A set that forgets: after a while, and the oldest first when it is full."""

    def __init__(self, lasting: timedelta) -> None:
        self._lasting = lasting
        self._added: dict[K, datetime] = {}

    def __contains__(self, key: K) -> bool:
        return key in self._added and timezone.now() - self._added[key] < self._lasting

    def add(self, key: K) -> None:
        self._added.pop(key, None)
        self._added[key] = timezone.now()
        if len(self._added) > MOST_REMEMBERED:
            del self._added[next(iter(self._added))]


class Apologiser(Loop):
    name = "apologiser"
    rest = 10

    def __init__(self, bot: Bot, pacer: Pacer) -> None:
        super().__init__()
        self._bot, self._pacer = bot, pacer
        self._told: Recent[tuple[int, int]] = Recent(TOLD_AGAIN_AFTER)
        self._next_at = 0.0
        self.queue: deque[Caller] = deque()

    def turn_away(self, caller: Caller) -> None:
        # A message is for the whole chat, and the answer to a tap for one person.
        audience = caller.chat, caller.person if caller.tap else caller.chat
        if audience not in self._told and len(self.queue) < MOST_QUEUED:
            self._told.add(audience)
            self.queue.append(caller)
            self.wake()

    async def round(self) -> float | None:
        if not self.queue:
            return None
        caller = self.queue[0]
        free_at = max(self._next_at, self._pacer.free_at(caller.chat, Priority.CHATTER, SPARE))
        if (wait := free_at - time.monotonic()) > 0:
            return wait
        try:
            with suppress(TelegramError):
                await self._reply(caller)
        finally:
            self.queue.popleft()
            self._next_at = time.monotonic() + GAP
        return 0

    async def _reply(self, caller: Caller) -> None:
        with translation.override(languages.nearest(caller.language)):
            sorry, advice = _("Sorry, this bot is private."), _advice(caller)
        if caller.tap:
            await self._bot.answer_callback_query(caller.tap, sorry, show_alert=True)
            return
        topic = caller.part("message_thread_id") if caller.part("is_topic_message") else None
        await self._bot.send_message(caller.chat, f"{sorry}\n\n{advice}", message_thread_id=topic)
        self._pacer.note(caller.chat, time.monotonic())


def _advice(caller: Caller) -> str:
    if caller.in_group:
        text = _("I will play here once my operator sends %(command)s under their own name.")
        return text % {"command": f"/start@{links.username}"}
    text = _(
        "If you are in one of my groups, send %(command)s there. Otherwise, ask someone who is "
        "for a new invitation link. Your Telegram id is %(id)s."
    )
    return text % {"command": f"/start@{links.username}", "id": caller.person}
