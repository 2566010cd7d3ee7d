"""The real bot, over HTTP, in a playground with a group of four friends."""

import asyncio
import socket
import threading
import time
from concurrent.futures import Future
from functools import cache

import uvicorn
from django.db import connections
from django.utils import timezone

from bot import inbox
from bot.delivery.sitting.sound import PRESENT_FOR
from bot.jobs import thinker
from bot.jobs.timekeeper import JOBS
from bot.playground.chats import Message
from bot.runtime import database
from bot.service import Config, Service
from bot.ui.buttons import links
from games.leagues.models import League
from games.matches.models import Heartbeat, Match
from games.matches.replay import replay
from games.notices.services import waiting
from red7site.asgi import Site
from tests.bot.secrecy import Secrecy


class Club:
    def __init__(self, telegram, url, traveller):
        self.telegram, self._url, self.traveller = telegram, url, traveller
        names = "Ann", "Bob", "Cat", "Dan", "Eve"
        *self.friends, self.admin = [*telegram.users.values()] or map(telegram.add_user, names)
        self.ann, self.bob, self.cat, self.dan = self.friends
        groups = [chat for chat in telegram.chats.values() if chat.id < 0]
        self.group = groups[0] if groups else self.add_group("Friday club")
        self.secrecy = Secrecy(telegram)
        self.service = None

    def add_group(self, title, **how):
        group = self.telegram.add_group(title, self.friends, [self.admin], **how)
        self.telegram.add_bot(group, self.admin)
        return group

    # The bot's process.

    def start(self, paced=False, webhook=None, port=0):
        config = Config(self.telegram.token, f"{self._url}api", paced, webhook, introduces=False)
        started, self._stop = Future(), Future()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run(config, started, port)])
        self._thread.start()
        started.result(20)

    async def _run(self, config, started, port):
        self._loop, self.service = asyncio.get_running_loop(), Service(config)
        listener = socket.create_server(("127.0.0.1", port))
        self.port = listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        links.site = self.address
        # It takes a while to make, and most tests never call on it.
        site = cache(lambda: Site(self.service))

        async def answer(scope, receive, send):
            await site()(scope, receive, send)

        web = uvicorn.Server(uvicorn.Config(answer, lifespan="off", ws="none", log_config=None))
        serving = asyncio.create_task(web.serve([listener]))
        await self.service.start()
        started.set_result(None)
        await asyncio.wrap_future(self._stop)
        web.should_exit = True
        await self.service.stop()
        await serving
        await database.run(connections.close_all)

    def stop(self):
        if self.service:
            self._stop.set_result(None)
            self._thread.join()
            self.service = None

    def settle(self):
        """Waits until the bot has done all that it is going to do."""
        for loop in (self.service.decider, self.service.sender):
            self._loop.call_soon_threadsafe(loop.wake)
        self.until(self._idle)
        self.secrecy.check()

    def _idle(self):
        def queues_empty():
            if inbox.waiting().exists() or waiting().exists() or thinker.owed():
                return False
            if any(job.due() for job in JOBS):
                self._loop.call_soon_threadsafe(self.service.timekeeper.wake)
                return False
            return True

        return (
            not (self.telegram.pending or self.service.sender._busy or database.busy())
            and asyncio.run_coroutine_threadsafe(database.run(queues_empty), self._loop).result()
            and not self.service.decider._errands
        )

    @staticmethod
    def until(condition, patience=90):
        give_up = time.monotonic() + patience
        while not (result := condition()):
            assert time.monotonic() < give_up, "it never happened"
            time.sleep(0.01)
        return result

    def shift(self, delay):
        """Moves time on, as if the bot had been in touch with Telegram throughout."""

        def shift():
            self.traveller.shift(delay)
            Heartbeat.objects.update(at=timezone.now())

        asyncio.run_coroutine_threadsafe(database.run(shift), self._loop).result()

    def wait(self, delay):
        self.shift(delay)
        self.settle()

    def go_away(self):
        """Lets the minute pass in which someone who has acted counts as present."""
        self.wait(PRESENT_FOR)

    # What people do.

    def say(self, user, text, chat=None, **how):
        """Gives the text of the bot's new messages in that chat."""
        chat = chat or user.chat
        sent = self.telegram.say(user, chat, text, **how)
        self.settle()
        return "\n".join(each.text for each in chat.messages if each.from_bot and each.id > sent.id)

    def send(self, user, chat, text="", **fields):
        """A message with fields that the playground has no act for. Gives the bot's answers."""
        with self.telegram.changing():
            sent = chat.post(Message(chat, user, text))
        wire = {key: value for key, value in sent.wire().items() if value != ""}
        self.telegram.push({"message": wire | fields})
        self.settle()
        return "\n".join(each.text for each in chat.messages if each.from_bot and each.id > sent.id)

    def post(self, user, text, **how):
        return self.say(user, text, self.group, **how)

    def tap(self, user, label, chat=None):
        """Taps the newest button with that in its label, and gives the answer to the tap."""
        message, button = self.find(label, chat or user.chat)
        return self.press(user, message, button.data)

    def press(self, user, message, data):
        tap = self.telegram.tap(user, message, data)
        self.settle()
        assert tap.answered
        return tap

    def open(self, user, url):
        self.telegram.open_link(user, url)
        self.settle()
        return self.last(user).text

    def lobby(self, *players, options="", chat=None, **how):
        for player in players:
            if not player.chat.messages:
                self.say(player, "/start")
        self.say(players[0], f"/new@red7bot {options}", chat or self.group, **how)
        for player in players[1:]:
            self.say(player, "/join@red7bot", chat or self.group, **how)
        return self.match

    def begin(self, *players, options="", chat=None, **how):
        match = self.lobby(*players, options=options, chat=chat, **how)
        if match.begun_at is None:
            self.say(players[0], f"/begin@red7bot {match}", chat or self.group, **how)
        return self.match

    def league(self, players, options=None, name="Friday League"):
        """Eve founds it, the players join, and with options its season starts."""
        self.post(self.admin, f"/league new {name}")
        for player in [self.admin, *players]:
            self.telegram.say(player, player.chat, "/start")
        for player in players:
            self.telegram.say(player, self.group, "/league@red7bot join")
        self.settle()
        if options is not None:
            self.post(self.admin, f"/league start {options}")
        return League.objects.latest("pk")

    # What there is to see.

    @staticmethod
    def find(label, chat):
        for message in reversed(chat.messages):
            for button in message.buttons:
                if label in button.text:
                    return message, button
        raise AssertionError(f"no button {label!r} in {[each.text for each in chat.messages]}")

    @staticmethod
    def last(who):
        return [each for each in getattr(who, "chat", who).messages if each.from_bot][-1]

    @staticmethod
    def heard(who, text):
        """The bot's messages in a person's or a group's chat that hold the text."""
        messages = getattr(who, "chat", who).messages
        return [each for each in messages if each.from_bot and text in each.text]

    def labels(self, user):
        aside = "Why?", "Details", "My matches", "💬 Table"
        return [button.text for button in self.last(user).buttons if button.text not in aside]

    def table(self, chat=None):
        return self.heard(chat or self.group, "Red7 #")[-1]

    @property
    def match(self):
        return Match.objects.latest("pk")

    @property
    def state(self):
        return replay(self.match).state.match

    @property
    def mover(self):
        return self.telegram.users[self.match.mover.telegram_id]

    def steps(self, match=None):
        rows = (match or self.match).rounds.order_by("steps__number").values_list("steps__text")
        return [text for (text,) in rows if text]

    def sends(self, since=0):
        return [
            call
            for call in self.telegram.calls[since:]
            if call.method.startswith(("send", "edit", "delete")) and call.chat_id
        ]
