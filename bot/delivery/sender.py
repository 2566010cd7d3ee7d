"""Sends each chat its notices in order, many chats at a time."""

import time
from datetime import timedelta

from django.utils import timezone
from telegram import Bot
from telegram.error import TelegramError

from bot import database
from bot.delivery import failures, outbox
from bot.delivery.letter import Letter, post
from bot.delivery.pacing import ANY_CHAT, MEMORY, Pacer
from bot.loop import Loop
from bot.roles import SENDING, Roles

# More calls in flight than this make the HTTP client slower, not faster.
AT_ONCE = 16


class Sender(Loop):
    name = "sender"

    def __init__(self, bot: Bot, roles: Roles, pacer: Pacer) -> None:
        super().__init__()
        self._bot, self._roles, self._pacer = bot, roles, pacer
        self._busy: set[int] = set()
        self._in_charge = False

    async def round(self) -> float | None:
        if not self._roles.holds(SENDING):
            self._in_charge = False
            return None
        if not self._in_charge:
            await self._recall_recent_sends()
        rest, were_busy = self.rest, set(self._busy)
        for chat, priority in await database.run(outbox.chats_waiting):
            # A chat that was busy during the query may since have had what the query saw.
            if chat in were_busy or len(self._busy) >= AT_ONCE:
                continue
            wait = self._pacer.free_at(chat, priority, len(self._busy)) - time.monotonic()
            if wait > 0:
                rest = min(rest, wait)
            else:
                self._busy.add(chat)
                self.errand(self._serve(chat))
        return rest

    async def _recall_recent_sends(self) -> None:
        """What the last sender sent counts against our allowances too."""
        since = timezone.now() - timedelta(seconds=MEMORY)
        sent = await database.run(outbox.calls_since, since, unrecorded=ANY_CHAT[0])
        self._pacer.forget()
        for chat, at in sent:
            self._pacer.note(chat, time.monotonic() - (timezone.now() - at).total_seconds())
        self._in_charge = True

    async def _serve(self, chat: int) -> None:
        letter = None
        try:
            letter = await database.insist(outbox.next_letter, chat)
            if letter and self._roles.holds(SENDING):
                await self._send(letter)
            self.wake()
        except Exception as error:
            why = database.report(f"A send to {chat}", error)
            if letter:
                await database.insist(outbox.set_aside, [letter.notice.pk, *letter.merged], why)
        finally:
            self._busy.discard(chat)

    async def _send(self, letter: Letter) -> None:
        try:
            message_id = await post(self._bot, letter)
        except TelegramError as error:
            self._pacer.note(letter.notice.address, time.monotonic())
            await database.insist(failures.refused, letter, error)
        else:
            self._pacer.note(letter.notice.address, time.monotonic())
            await database.insist(outbox.delivered, letter, message_id)
