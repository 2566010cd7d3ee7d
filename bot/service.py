"""The running bot: its Telegram client and its loops."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import Error, connection
from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from bot.delivery.pacing import Pacer
from bot.delivery.sender import Sender
from bot.jobs import resuming
from bot.jobs.thinker import Thinker
from bot.jobs.timekeeper import Timekeeper
from bot.miniapp.api import Api
from bot.miniapp.watching import Watcher
from bot.receiving.decider import Decider
from bot.receiving.door import Door
from bot.receiving.receiver import Receiver, Webhook
from bot.receiving.strangers import Apologiser
from bot.runtime import database, faults, identity, troubles
from bot.runtime.roles import Roles
from bot.runtime.transport import Transport
from bot.screens import profile
from bot.ui.buttons import links
from games.matches import timekeeping


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    api_url: str
    paced: bool = True
    webhook: Webhook | None = None
    introduces: bool = True  # sets the bot's menus and descriptions at the start


class Service:
    def __init__(self, config: Config) -> None:
        sending, polling = Transport(config.api_url), Transport(config.api_url)
        self.bot = Bot(
            config.token, f"{config.api_url}/bot", request=sending, get_updates_request=polling
        )
        self.roles = Roles()
        pacer = Pacer(enabled=config.paced)
        self.sender = Sender(self.bot, self.roles, pacer)
        self.thinker = Thinker(self.roles, self.sender)
        self.decider = Decider(self.bot, self.sender, self.thinker)
        self.apologiser = Apologiser(self.bot, pacer)
        door = Door(self.bot, self.apologiser)
        self.receiver = Receiver(self.bot, self.roles, self.decider, door, config.webhook)
        self.timekeeper = Timekeeper(self.sender)
        self.watcher = Watcher()
        self.app = Api(config.token, self.watcher, self.sender, self.thinker)
        self._loops = [
            self.receiver,
            self.apologiser,
            self.watcher,
            self.decider,
            self.timekeeper,
            self.thinker,
            self.sender,
            self.roles,
        ]
        self._tasks: list[asyncio.Task[None]] = []
        self._introduces = config.introduces
        self._introduction: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Waits for Telegram, then starts every loop. Raises InvalidToken or OtherBot."""
        troubles.reset()
        await database.retry(resuming.note_restart)
        while True:
            try:
                await self.bot.initialize()
                break
            except InvalidToken:
                raise
            except TelegramError as error:
                database.log.warning("No answer from TELEGRAM_API_URL, trying again: %s", error)
                await asyncio.sleep(2)
        await database.retry(identity.claim, self.bot.id, self.bot.username)
        links.username = self.bot.username
        await database.retry(timekeeping.set_start_link, links.start(""))
        await self.roles.round()
        self._tasks = [asyncio.create_task(loop.run()) for loop in self._loops]
        if self._introduces:
            self._introduction = asyncio.create_task(profile.publish(self.bot))

    async def stop(self) -> None:
        """Finishes the work in hand, from the receiving end to the sending one."""
        if self._introduction:
            # It may be sitting out a long wait, and the next start takes it up again.
            self._introduction.cancel()
            await asyncio.wait([self._introduction])
        for loop, task in zip(self._loops, self._tasks, strict=False):
            loop.stop()
            with suppress(TimeoutError):
                await asyncio.wait_for(task, 30)
        await self.roles.let_go()
        await self.bot.shutdown()

    async def trouble(self) -> str | None:
        """What keeps the bot from being healthy, if anything."""
        if not self._tasks:
            return "waiting for Telegram"
        try:
            await asyncio.wait_for(database.run(_ping), 3)
        except (Error, TimeoutError) as error:
            away = isinstance(error, TimeoutError) or faults.passing(error)
            return "the database does not answer" if away else faults.describe(error)
        return next((f"the {loop.name} has stalled" for loop in self._loops if loop.stalled), None)


def _ping() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM bot_update LIMIT 1")
