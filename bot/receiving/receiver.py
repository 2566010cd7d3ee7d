"""Gets updates from Telegram, by polling or by keeping the webhook in place."""

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone
from telegram import Bot
from telegram.error import Conflict, RetryAfter, TelegramError, TimedOut

from bot import inbox
from bot.delivery.failures import seconds_to_wait
from bot.receiving.door import Door
from bot.runtime import database, troubles
from bot.runtime.loop import Loop
from bot.runtime.roles import RECEIVING, Roles
from games.matches import timekeeping

POLL_SECONDS = 8
NOTED_EVERY = timedelta(seconds=1)
SUBJECT = "receiving updates"


@dataclass(frozen=True)
class Webhook:
    url: str
    secret: str = field(repr=False)


class Receiver(Loop):
    name = "receiver"

    def __init__(
        self, bot: Bot, roles: Roles, decider: Loop, door: Door, webhook: Webhook | None
    ) -> None:
        super().__init__()
        self._bot, self._roles, self._decider, self.webhook = bot, roles, decider, webhook
        self._door = door
        self._set_up = False
        self._failures = 0
        self._noted = timezone.now() - NOTED_EVERY
        self._offset: int | None = None
        self._poll: asyncio.Task[Any] | None = None

    async def round(self) -> float | None:
        if not self._roles.holds(RECEIVING):
            self._set_up = False
            return None
        try:
            if not self._set_up:
                await self._choose_mode()
            rest = await (self._check_webhook(self.webhook) if self.webhook else self._poll_once())
        except TelegramError as error:
            passing = isinstance(error, TimedOut | RetryAfter)
            troubles.report(SUBJECT, f"Cannot receive updates: {error}", passing=passing)
            self._set_up &= not isinstance(error, Conflict)
            self._failures += 1
            if isinstance(error, RetryAfter):
                return seconds_to_wait(error)
            return min(0.1 * 2.0 ** min(self._failures, 6), 5)
        self._failures = 0
        troubles.over(SUBJECT)
        return rest

    async def receive(self, updates: list[Any]) -> None:
        # Woken now, the decider is next in line for the database's thread, ahead of any sending.
        self._decider.wake()
        if settings.PRIVATE:
            await database.run(self._note_contact)
            await self._door.receive(updates)
            self._decider.wake()
        else:
            await database.run(self._store, updates)

    def _store(self, updates: list[Any]) -> None:
        self._note_contact()
        inbox.store(updates)

    def _note_contact(self) -> None:
        # First, so that no update is handled before the outage that it waited out is on record.
        if abs(timezone.now() - self._noted) > NOTED_EVERY:
            timekeeping.note_contact()
            self._noted = timezone.now()

    async def _choose_mode(self) -> None:
        if self.webhook:
            url, secret = self.webhook.url, self.webhook.secret
            await self._bot.set_webhook(url, allowed_updates=inbox.KINDS, secret_token=secret)
        else:
            await self._bot.delete_webhook()
        await database.run(timekeeping.note_contact, after_break=True)
        self._set_up = True

    async def _check_webhook(self, webhook: Webhook) -> float:
        info = await self._bot.get_webhook_info()
        self._set_up = info.url == webhook.url
        # Updates that Telegram cannot hand over are an outage, though it answers our calls.
        if self._set_up and not (info.pending_update_count and info.last_error_date):
            await self.receive([])
        return POLL_SECONDS

    async def _poll_once(self) -> float:
        # An offset discards every lower id, and ids can start again lower. So one goes out only
        # to confirm the batch just stored, in a call that does not linger.
        wait = POLL_SECONDS if self._offset is None else 0
        asked = {"offset": self._offset, "timeout": wait, "allowed_updates": inbox.KINDS}
        # Raw updates, since one that the library cannot parse must not block the rest.
        self._poll = asyncio.create_task(
            self._bot.do_api_request("getUpdates", asked, read_timeout=wait + 5)
        )
        await asyncio.wait([self._poll])
        if self._poll.cancelled():
            return 0
        updates = self._poll.result()
        if updates or wait:
            await self.receive(updates)
        ids = [each.get("update_id") for each in updates if isinstance(each, dict)]
        self._offset = max((each + 1 for each in ids if isinstance(each, int)), default=None)
        return 0

    def stop(self) -> None:
        super().stop()
        if self._poll:
            self._poll.cancel()
