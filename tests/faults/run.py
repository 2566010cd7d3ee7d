"""Opens tables and leagues as others finish, has their players act, and times the mishaps."""

import asyncio
import time
from itertools import cycle
from random import Random

import aiohttp

from tests.faults.app import AppPlayer, Site
from tests.faults.groups import FORMATS, League, Table
from tests.faults.mishaps import KILLS_TO_AN_OUTAGE
from tests.faults.players import Player
from tests.faults.repeats import Repeats

# In seconds.
STUCK_AFTER, BETWEEN_KILLS, BETWEEN_REPORTS = 300, (2, 8), 30
IN_LEAGUES = 0.25  # of the matches
MOST_OPENING = 12


class Run:
    def __init__(self, options, telegram, mishaps):
        self._options, self._telegram, self.mishaps = options, telegram, mishaps
        self._random, self._formats = Random(options.seed), cycle(FORMATS)
        self.groups, self.players, self.repeats = [], [], Repeats()
        self._playing, self._by_chat, self._changed = set(), {}, set()
        self._opening, self.stuck = [], []
        self.opened = self._in_leagues = self._done = 0

    async def play(self):
        self.began = time.monotonic()
        self._telegram.fault = self.mishaps.fault
        session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout(40)
        )
        async with session, asyncio.TaskGroup() as tasks:
            self.site = Site(session, tasks, self.mishaps.serving, self._random)
            self._open_table()
            # One turn is sure to span an outage, however short the run.
            self._sleepers = self.players[:]
            for player in self._sleepers:
                player.asleep = True
            havoc, watch = tasks.create_task(self._wreak()), tasks.create_task(self._watch())
            while self._playing or self.opened < self._options.matches or not havoc.done():
                self._open_more()
                self._attend()
                await asyncio.sleep(0.05)
            watch.cancel()

    def _open_more(self):
        wanted = min(self._options.matches, self._done + self._options.at_once)
        if self.opened < wanted and self._keeps_up():
            # A season takes longest, so the last of them begins well before the last table.
            if self._in_leagues < IN_LEAGUES * min(1.5 * self.opened, self._options.matches):
                self._open_league()
            else:
                self._open_table()
        elif not self._playing:
            self._open_table()  # for the kills that are left

    def _keeps_up(self):
        """A bot that is never less than busy would never come to its less urgent messages."""
        self._opening = [g for g in self._opening if g in self._playing and not g.under_way]
        return len(self._opening) < MOST_OPENING and all(
            group.idle < STUCK_AFTER / 3 for group in self._playing
        )

    def _player(self, name, **habits):
        """A third play in the app, and two in five of either kind line turns up."""
        number = len(self.players)
        habits["plans"] = number % 5 in (0, 3)
        shared = self._telegram, self._random, name
        if number % 3 == 2:
            self.players.append(AppPlayer(self.site, *shared, **habits))
        else:
            self.players.append(Player(*shared, **habits))
        return self.players[-1]

    def _rules(self):
        actions = self._random.choice(["off", "off", "on", "v1.1"])
        return f"{self._random.choice(self._options.options)} actions={actions}"

    def _open_table(self):
        players = [self._player(name) for name in "ABCD"[: self._random.randint(2, 4)]]
        # Where a clock that ran on through the outages would end someone's turn.
        clock = " pace=live timeouts=auto" if len(self.groups) % 5 == 4 else ""
        self._open(Table(self._telegram, players, self._rules() + clock))

    def _open_league(self):
        players = [self._player(name, several=True) for name in "ABCD"]
        name = f"League {len(self.groups)}"
        league = League(self._telegram, players, self._rules(), next(self._formats), name)
        self._in_leagues += league.matches
        self._open(league)

    def _open(self, group):
        self.groups.append(group)
        self._playing.add(group)
        self._opening.append(group)
        self.opened += group.matches
        self._by_chat[group.chat.id] = group, group
        self._by_chat |= {player.chat.id: (group, player) for player in group.players}

    def _attend(self):
        """Only a chat that has had a call is read, so the cost does not grow with the run."""
        with self._telegram.lock:
            calls = self._telegram.calls[:]
            self._telegram.calls.clear()
            del self._telegram.updates[:-50]
        self.repeats.note(calls)
        changed, self._changed = self._changed | {call.chat_id for call in calls}, set()
        for group, reader in filter(None, map(self._by_chat.get, changed)):
            with self._telegram.lock:
                if reader.look() and self._random.random() < 0.05:
                    self.mishaps.repeat_an_update()
                if group in self._playing and group.finished:
                    self._finish(group)

    def _finish(self, group):
        self._playing.remove(group)
        self._done += group.matches

    async def _wreak(self):
        mishaps, options = self.mishaps, self._options
        restarts_database = options.database != "sqlite"
        await _until(lambda: any(player.told for player in self._sleepers))
        while (kills := len(mishaps.kills)) < options.kills or not mishaps.outages:
            await asyncio.to_thread(mishaps.until_healthy)
            await asyncio.sleep(self._random.uniform(*BETWEEN_KILLS))
            # Spread over the whole run, however long that takes.
            share = kills / max(options.kills, 1)
            await _until(lambda share=share: self.opened >= share * options.matches)
            if restarts_database and kills >= options.kills // 2:
                restarts_database = False
                await asyncio.to_thread(mishaps.restart_the_database)
            if kills >= mishaps.outages * KILLS_TO_AN_OUTAGE:
                await asyncio.to_thread(mishaps.outage)
                self._wake_sleepers()
            else:
                await asyncio.to_thread(mishaps.kill)

    def _wake_sleepers(self):
        for player in self._sleepers:
            player.asleep = False
            self._changed.add(player.chat.id)

    async def _watch(self):
        while True:
            await asyncio.sleep(BETWEEN_REPORTS)
            idlest = max(self._playing, key=lambda group: group.idle, default=None)
            idle = idlest.idle if idlest else 0
            print(
                f"{time.monotonic() - self.began:.0f} s: {self._done} of {self.opened} matches "
                f"finished, {self.moves} moves, {self.mishaps.faults.total()} calls, "
                f"{len(self.mishaps.kills)} kills; the longest wait is {idle:.0f} s",
                flush=True,
            )
            if idle > STUCK_AFTER:
                # The others play on, so that one long run finds all that it can.
                print(f"Stuck:\n{idlest.last_words()}", flush=True)
                self.stuck.append(idlest)
                self._finish(idlest)

    @property
    def moves(self):
        return sum(len(sent) for player in self.players for sent in player.moves.values())


async def _until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.5)
