"""Turns through the Mini App, and what its idle viewers cost."""

import asyncio
import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import mean, median

import aiohttp
from django.db import transaction

from games.matches import officials
from games.matches.models import Match
from games.matches.options import Options
from games.players.models import Player
from tests.benchmarks.load import history
from tests.benchmarks.load.api import TOKEN
from tests.benchmarks.load.measures import Stopwatch, echo_rate, report
from tests.benchmarks.load.process import megabytes
from tests.bot.delivery.sitting.phone import move_unseen
from tests.bot.miniapp.client import signed

PAIRS, VIEWERS, FIRST_ID = 30, 500, 9_000_000_000
SHARE, MOST_SENDS, MOST_CPU, MOST_MEMORY = 10, 0.5, 0.05, 50


class App:
    def __init__(self, session, address, user):
        self._session, self._url, self.state = session, f"{address}/app/api/", None
        self._headers = {"Authorization": f"tma {signed(TOKEN, user)}"}

    async def ask(self, verb, **body):
        async with self._session.post(self._url + verb, json=body, headers=self._headers) as answer:
            assert answer.status in (200, 204), await answer.text()
            if answer.status == 200 and verb != "leave":
                self.state = await answer.json()

    async def wait_for(self, step_count):
        while self.state["table"]["stepCount"] < step_count:
            await self.ask("wait", ticket=self.state["ticket"], present=True)


def connect():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


def _people(count, first):
    made = (Player(telegram_id=first + n, name=f"Viewer {n}", reach="open") for n in range(count))
    people = Player.objects.bulk_create(made)
    return list(zip(people[::2], people[1::2], strict=True))


@transaction.atomic
def _deal(pair):
    return officials.arrange(pair, Options(), "", None, None).pk


async def measure(bench, api, address, turns):
    echoes = [await echo_rate()]
    rate = await _turns(bench, api, address, turns)
    share = mean([*echoes, await echo_rate()]) / rate
    report("turns in the app", f"{rate:.1f} turns/s, 1/{share:.1f} of the echo bot", share <= SHARE)
    await _idle(bench, address)


async def _turns(bench, api, address, turns):
    """Both are in the app, with pictures on in their chats. Every deal and leaving is counted."""
    left, random = iter(range(turns)), Random(7)

    async def play(session, pair):
        apps = [App(session, address, each.telegram_id) for each in pair]
        for _ in left:
            if not apps[0].state or apps[0].state["table"]["result"]:
                match = _deal(pair)
                await asyncio.gather(*(app.ask("open", match=match) for app in apps))
            table = apps[0].state["table"]
            mover, other = apps[table["mover"]], apps[1 - table["mover"]]
            steps = history.any_turn(Match.objects.get(pk=table["match"]), random)
            where = {"match": table["match"], "stepCount": table["stepCount"]}
            await asyncio.gather(
                other.wait_for(table["stepCount"] + 1), mover.ask("move", steps=steps, **where)
            )
        return apps

    pairs = _people(2 * PAIRS, FIRST_ID)
    api.calls.clear()
    watch = Stopwatch(bench.pid)
    async with connect() as session:
        played = await asyncio.gather(*(play(session, pair) for pair in pairs))
        seconds, used, own = watch.stop()
        await asyncio.gather(*(app.ask("leave", idle=0) for apps in played for app in apps))
    await bench.all_sent()
    sends = api.sends
    cost = f"{1000 * used / turns:.1f} ms of CPU, driver {own / seconds:.0%} busy"
    report("a turn in the app", f"{sends / turns:.2f} sends, {cost}", sends / turns < MOST_SENDS)
    return turns / seconds


async def _idle(bench, address, seconds=56):
    """Each has a table open and counts as present, over two whole polls."""
    pairs = _people(VIEWERS, 2 * FIRST_ID)
    seats = [
        (each.telegram_id, match) for pair in pairs for match in [_deal(pair)] for each in pair
    ]
    await bench.all_sent()
    before = megabytes(bench.pid)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork"), os.nice, [19]) as crowd:
        watching = asyncio.wrap_future(crowd.submit(_crowd, address, seats, seconds + 32))
        await asyncio.sleep(29)
        watch = Stopwatch(bench.pid)
        await asyncio.sleep(seconds)
        passed, used, _own = watch.stop()
        grown = megabytes(bench.pid) - before
        delays = await _news(address, pairs[:10], seats)
        await watching
    met = used / passed < MOST_CPU and grown < MOST_MEMORY
    report(f"{VIEWERS} idle viewers", f"{used / passed:.1%} of a core, {grown:+.0f} MB", met)
    figures = f"median {median(delays):.2f} s, slowest {max(delays):.2f} s"
    report("  another process's move", figures, max(delays) < 1)


async def _news(address, pairs, seats):
    """The moves are made here, so `serve` learns of them only from the database."""

    async def one(session, pair, after):
        match = dict(seats)[pair[0].telegram_id]
        app = App(session, address, pair[1].telegram_id)
        await app.ask("open", match=match)
        waiting = asyncio.create_task(app.wait_for(app.state["table"]["stepCount"] + 1))
        await asyncio.sleep(after)
        move_unseen(Match.objects.get(pk=match))
        moved = time.perf_counter()
        await waiting
        return time.perf_counter() - moved

    async with connect() as session:
        return await asyncio.gather(*(one(session, p, 0.3 + n / 7) for n, p in enumerate(pairs)))


def _crowd(address, seats, seconds):
    async def view(session, index, user, match):
        await asyncio.sleep(28 * index / len(seats))
        app = App(session, address, user)
        await app.ask("open", match=match)
        await app.wait_for(10**6)

    async def everyone():
        async with connect() as session:
            views = [asyncio.create_task(view(session, n, *seat)) for n, seat in enumerate(seats)]
            done, waiting = await asyncio.wait(views, timeout=seconds + 3)
            for each in done:
                each.result()
            for each in waiting:
                each.cancel()

    asyncio.run(everyone())
