"""A club of players who play match after match in their group."""

import asyncio
import time
from collections import deque
from random import Random

from games.core.game import MAX_PLAYERS
from games.matches.models import Match
from tests.benchmarks.load import history

PATIENCE = 60


class Table:
    """It plays on only when every message of its last turn has come, so none are merged away."""

    def __init__(self, api, club):
        self._api, self._random = api, Random(club)
        self._group, players = history.addresses(club)
        self._players = players[: 2 + club % 3]
        self._heard = {}  # since the last thing that we did: the time of each chat's first message
        self._prompt = self._table = None
        self._moved_at = 0, 0  # the match and the step count of our last move
        self._lately = deque(maxlen=12)
        self._over, self._news = True, asyncio.Event()
        for chat in (self._group, *self._players):
            api.listeners[chat] = self._hear

    def _hear(self, message):
        chat, text = message["chat"]["id"], message.get("text") or message["caption"]
        self._heard.setdefault(chat, time.perf_counter())
        self._lately.append(f"{chat}: {text[:200]!r}")
        if chat == self._group:
            self._over |= text.startswith("🏆")
            if any(button["text"] == "My hand" for button in _buttons(message)):
                self._table = message
        elif text.startswith("Your turn ·") and _place(message) > self._moved_at:
            self._prompt = message
        self._news.set()

    async def _until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise AssertionError("stuck after:\n" + "\n".join(self._lately)) from None

    def _forget(self):
        self._heard, self._prompt, self._table = {}, None, None

    def _told(self):
        return self._over or (self._prompt and self._table)

    async def deal(self):
        """Begins a match, unless one is running."""
        if self._over:
            self._over = False
            self._forget()
            first, *others = self._players
            self._api.say(first, self._group, "/new@red7bot")
            for player in others:
                self._api.say(player, self._group, "/join@red7bot")
            if len(self._players) < MAX_PLAYERS:
                self._api.say(first, self._group, "/begin@red7bot")
            await self._until(self._told)

    async def type_turn(self):
        await self.deal()
        mover, self._moved_at = self._prompt["chat"]["id"], _place(self._prompt)
        # A screen does not list whole turns, so the typist looks at the stored match.
        steps = history.any_turn(Match.objects.get(pk=self._moved_at[0]), self._random)
        self._forget()
        self._api.say(mover, mover, "/" + " ".join(steps).removesuffix(" end"))
        await self._until(lambda: mover in self._heard and self._told())

    async def tap_turn(self, thinking=0):
        """Gives, for each tap, the seconds until its answer and until its message changed."""
        await self.deal()
        waits = []
        while True:
            prompt = self._prompt
            assert prompt, "no prompt after:\n" + "\n".join(self._lately)
            mover, data = prompt["chat"]["id"], self._random.choice(moves(prompt))
            self._forget()
            if data.startswith("m:"):
                self._moved_at = _place(prompt)
            began = time.perf_counter()
            answered = await self._api.tap(mover, prompt, data)
            await self._until(lambda mover=mover: mover in self._heard)
            waits.append((answered - began, self._heard[mover] - began))
            if data.startswith("m:"):
                await self._until(self._told)
                return waits
            await self._until(lambda: self._prompt)
            await asyncio.sleep(thinking)


def _buttons(message):
    return [
        each for row in message.get("reply_markup", {}).get("inline_keyboard", []) for each in row
    ]


def moves(prompt):
    return [
        button["callback_data"]
        for button in _buttons(prompt)
        if button["callback_data"].startswith(("d:", "m:"))
        and not button["text"].startswith(("‹", "Give up"))
    ]


def _place(prompt):
    _action, match, step_count, *_ = moves(prompt)[0].split(":")
    return int(match), int(step_count)
