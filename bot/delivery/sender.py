"""Sends each chat its notices in order, many chats at a time."""

import asyncio
import time
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from telegram import Bot
from telegram.error import BadRequest, NetworkError, TelegramError

from bot.delivery import failures, outbox
from bot.delivery.outgoing import Outgoing, post
from bot.delivery.pacing import ANY_CHAT, MEMORY, Pacer
from bot.runtime import database, faults, troubles
from bot.runtime.loop import Loop
from bot.runtime.roles import SENDING, Roles

# Enough for Telegram's 30 calls a second while each takes half a second.
AT_ONCE = 16
# The send before it is not yet recorded, so a process that dies meanwhile would repeat it.
DELETING_SECONDS = 1
SUBJECT = "sending to Telegram"

Outcome = tuple[Outgoing, int | Exception]  # with the id of its message, or why there is none


class Sender(Loop):
    name = "sender"

    def __init__(self, bot: Bot, roles: Roles, pacer: Pacer) -> None:
        super().__init__()
        self._bot, self._roles, self._pacer = bot, roles, pacer
        self._busy: set[int] = set()  # from writing a chat's message until its outcome is recorded
        self._outcomes: list[Outcome] = []
        self._in_charge = False

    async def run(self) -> None:
        await super().run()
        await self._record()

    async def round(self) -> float | None:
        await self._record()
        if not self._roles.holds(SENDING):
            self._in_charge = False
            return None
        if not self._in_charge:
            await self._recall_recent_sends()
        chats, rest = self._allowed(await database.run(outbox.chats_waiting))
        if not chats:
            return rest
        messages = await database.run(outbox.next_messages, chats)
        if self._roles.holds(SENDING):
            for outgoing in messages:
                self._busy.add(outgoing.notice.address)
                self.errand(self._send(outgoing))
        return rest if len(messages) == len(chats) else 0

    def _allowed(self, waiting: list[tuple[int, int]]) -> tuple[list[int], float]:
        """The chats that may have a call now, and the seconds until the next one may."""
        chats: list[int] = []
        rest = self.rest
        for chat, priority in waiting:
            in_flight = len(self._busy) + len(chats)
            if chat in self._busy or in_flight >= AT_ONCE:
                continue
            wait = self._pacer.free_at(chat, priority, in_flight) - time.monotonic()
            if wait > 0:
                rest = min(rest, wait)
            else:
                chats.append(chat)
        return chats, rest

    async def _recall_recent_sends(self) -> None:
        """What the last sender sent counts against our allowances too."""
        since = timezone.now() - timedelta(seconds=MEMORY)
        sent = await database.run(outbox.calls_since, since, unrecorded=ANY_CHAT[0])
        self._pacer.forget()
        for chat, at in sent:
            self._pacer.note(chat, time.monotonic() - (timezone.now() - at).total_seconds())
        self._in_charge = True

    async def _send(self, outgoing: Outgoing) -> None:
        chat = outgoing.notice.address
        result: int | Exception
        try:
            result = await post(self._bot, outgoing)
            troubles.over(SUBJECT)
        except Exception as error:
            result = error
            if isinstance(error, NetworkError) and not isinstance(error, BadRequest):
                # Its text can be a proxy's whole page, which may quote what we sent.
                troubles.report(SUBJECT, f"Cannot send: {type(error).__name__}", passing=True)
        self._pacer.note(chat, time.monotonic())
        if isinstance(result, int):
            await self._delete_outdated(outgoing)
        self._outcomes.append((outgoing, result))
        self.wake()

    async def _delete_outdated(self, outgoing: Outgoing) -> None:
        """At once if the allowances let us, which spares the queue. What is left goes into it."""
        chat = outgoing.notice.address
        for removal in [each for each in outgoing.outdates if each.data.get("delete")]:
            if self._pacer.free_at(chat, removal.priority, len(self._busy) - 1) > time.monotonic():
                return
            with suppress(TelegramError, TimeoutError):
                async with asyncio.timeout(DELETING_SECONDS):
                    await self._bot.delete_message(chat, removal.data["message"])
                outgoing.outdates = [each for each in outgoing.outdates if each is not removal]
            self._pacer.note(chat, time.monotonic())

    async def _record(self) -> None:
        if outcomes := self._outcomes[:]:
            await database.retry(_record, outcomes)
            del self._outcomes[: len(outcomes)]
            self._busy -= {outgoing.notice.address for outgoing, _result in outcomes}


def _record(outcomes: list[Outcome]) -> None:
    """All in one transaction, since each commit waits for the disk."""
    try:
        with transaction.atomic():
            outbox.delivered([(each, sent) for each, sent in outcomes if isinstance(sent, int)])
            for outgoing, result in outcomes:
                if isinstance(result, TelegramError):
                    failures.refused(outgoing, result)
                elif isinstance(result, Exception):
                    _set_aside(outgoing, result)
    except Exception as error:
        if faults.of_the_database(error):
            raise
        if len(outcomes) == 1:
            _set_aside(outcomes[0][0], error)
        else:
            for outcome in outcomes:
                _record([outcome])


def _set_aside(outgoing: Outgoing, error: Exception) -> None:
    why = database.report(f"A send to {outgoing.notice.address}", error)
    outbox.set_aside([outgoing.notice.pk, *outgoing.merged], why)
