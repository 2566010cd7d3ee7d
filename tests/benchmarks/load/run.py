"""One database's run: the order of the measures, and their targets."""

import asyncio
import os
from contextlib import asynccontextmanager
from functools import partial
from random import Random
from statistics import mean

from django.core.management import call_command
from django.db import connection

from games.matches import dealer
from games.matches.models import Match, Step
from tests.benchmarks.load import miniapp, players, scans, spectators
from tests.benchmarks.load.api import Api
from tests.benchmarks.load.history import History
from tests.benchmarks.load.measures import TABLES, Bench, echo_rate, report
from tests.benchmarks.load.table import Table

SHARES = {("typed", "pictures"): 20, ("tapped", "pictures"): 28}


async def run(host, options):
    """Each stage has a `serve` of its own, so that none finds it warmer than another."""
    call_command("migrate", verbosity=0)
    dealer.CHANCE = Random(7)  # so that the history is the same in every run
    history, wanted = History("target=15"), set(options.measures)
    _grow(history, options.clubs // 10, free=TABLES)
    async with Api().serving() as api:
        bench = Bench(api)
        serving = partial(_serving, host, api, bench)
        if "players" in wanted:
            async with serving() as serve:
                await players.measure(bench, api, serve.address)
        if "turns" in wanted:
            async with serving():
                await _throughput(bench, options.turns, options.forms)
                bench.peak_memory()
        if "memory" in wanted:
            async with serving():
                await bench.memory(20_000)
                bench.peak_memory()
        if "taps" in wanted:
            async with serving():
                small = await bench.latency("a tenth of the matches", options.seconds)
        if "spectators" in wanted:
            async with serving() as serve:
                await spectators.measure(bench, serve.address, options.seconds)
        if "app" in wanted:
            async with serving() as serve:
                await miniapp.measure(bench, api, serve.address, 3 * options.turns)
        if "scale" in wanted:
            before = await _costs()
            _grow(history, options.clubs - history.clubs)
            _scans(before, await _costs())
        async with serving():
            if {"taps", "scale"} <= wanted:
                large = await bench.latency("all the matches", options.seconds)
                answer, message = (big / little for big, little in zip(large, small, strict=True))
                figures = f"answer {answer:.2f} times, message {message:.2f} times"
                report("  against a tenth", figures, max(answer, message) <= 1.2)
            if "idle" in wanted:
                await bench.idle(20)


def _grow(history, clubs, free=0):
    history.add(clubs, free=free)
    # What each database would have done by itself, had the rows come in over months.
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
        else:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    os.sync()
    running, finished = (
        Match.objects.filter(status=each).count() for each in ("running", "finished")
    )
    report("matches", f"{running} open, {finished} finished, {Step.objects.count()} steps")


@asynccontextmanager
async def _serving(host, api, bench):
    serve = await asyncio.to_thread(host.serve, TELEGRAM_API_URL=api.url)
    bench.pid = serve.pid
    try:
        yield serve
    finally:
        await asyncio.to_thread(serve.stop)
        assert " ERROR " not in serve.output, serve.output[-3000:]


async def _throughput(bench, turns, forms):
    echoes, rates = [await echo_rate()], {}
    for form in forms:
        for how, turn in (("typed", Table.type_turn), ("tapped", Table.tap_turn)):
            rates[how, form] = await bench.throughput(turn, turns, pictures=form == "pictures")
        echoes.append(await echo_rate())
    for (how, form), (rate, cost) in rates.items():
        share = mean(echoes) / rate
        figures = f"{rate:5.1f} turns/s, 1/{share:.1f} of the echo bot, {cost}"
        target = SHARES.get((how, form))
        report(f"{how} turns, {form}", figures, share <= target if target else None)


async def _costs():
    # Django's test client, which opens the admin's pages, cannot run inside an event loop.
    return await asyncio.to_thread(scans.costs)


def _scans(before, after):
    found = scans.scanning(before, after, growth=10)
    report("whole tables read", f"by {len(found)} of {len(before)} statements", not found)
    for (work, sql), plan in found.items():
        print(f"    {work}: {sql}\n      {plan}")
