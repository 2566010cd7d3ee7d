"""Messages sent to one chat by the bot's own sending code, and removed afterwards."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from telegram import Bot
from telegram.error import RetryAfter, TelegramError

from bot.delivery.failures import seconds_to_wait
from bot.delivery.outgoing import Outgoing, post
from bot.runtime.transport import Transport
from bot.ui.screen import Screen
from games.core.reading import Json
from games.notices.models import Notice
from red7site.environment import Environment

T = TypeVar("T")
LONGEST_WAIT = 60  # in seconds


class _Listening(Transport):
    """Keeps the last answer, of which the sending code gives only the id."""

    answer = b""

    async def do_request(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        status, self.answer = await super().do_request(*args, **kwargs)
        return status, self.answer


class Trial:
    def __init__(self, environment: Environment, chat: int) -> None:
        self._transport, self._paced = _Listening(environment.api_url), environment.paced
        self.bot = Bot(
            environment.token,
            f"{environment.api_url}/bot",
            request=self._transport,
            get_updates_request=Transport(environment.api_url),
        )
        self.chat, self.language = chat, "en"
        self.standing: set[int] = set()

    async def show(self, screen: Screen, edit: int | None = None, **how: Any) -> Json:
        """Sends or edits, and gives the message as Telegram has understood it."""
        message_id = await self._post(screen, edit, **how)
        if edit is None:
            self.standing.add(message_id)
        message: Json = json.loads(self._transport.answer)["result"]
        return message

    async def delete(self, message_id: int) -> None:
        await self._post(None, message_id)
        self.standing.discard(message_id)

    async def tidy(self) -> None:
        for message_id in sorted(self.standing):
            with suppress(TelegramError):
                await self.delete(message_id)

    async def _post(self, screen: Screen | None, edit: int | None, **how: Any) -> int:
        outgoing = Outgoing(Notice(address=self.chat), screen, edit, language=self.language, **how)
        return await self._patiently(lambda: post(self.bot, outgoing))

    async def _patiently(self, call: Callable[[], Awaitable[T]]) -> T:
        await asyncio.sleep(1 if self._paced else 0)
        try:
            return await call()
        except RetryAfter as error:
            await asyncio.sleep(min(seconds_to_wait(error), LONGEST_WAIT))
            return await call()
