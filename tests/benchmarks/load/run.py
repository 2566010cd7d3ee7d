"""One database's run: the order of the measures, and their targets."""

import asyncio
from contextlib import asynccontextmanager
from statistics import mean

from django.core.management import call_command
from django.db import connection

from tests.benchmarks.load import scans
from tests.benchmarks.load.api import Api
from tests.benchmarks.load.history import History
from tests.benchmarks.load.measures import TABLES, Bench, echo_rate, report
from tests.benchmarks.load.table import Table

CLUBS = 5000  # which have 10,000 open and 100,000 finished matches
SHARES = {"text": 12, "pictures": 25}


async def run(host, options):
    call_command("migrate", verbosity=0)
    history, wanted = History(), set(options.measures)
    _grow(history, CLUBS // 10, free=TABLES)
    async with Api().serving() as api:
        bench = Bench(api)
        async with _serving(host, api, bench):
            if "turns" in wanted:
                await _throughput(bench, options.turns)
            if wanted & {"taps", "scale"}:
                small = await bench.latency("a tenth of the matches", options.seconds)
            if wanted & {"scale", "scans"}:
                before = scans.costs()
                await asyncio.to_thread(_grow, history, CLUBS - history.clubs)
                _scans(before)
            if "scale" in wanted:
                large = await bench.latency("all the matches", options.seconds)
                ratios = [big / little for big, little in zip(large, small, strict=True)]
                figures = "answer {:.2f} times, message {:.2f} times".format(*ratios)
                report("  against a tenth", figures, max(ratios) <= 1.2)
            if "memory" in wanted:
                await bench.memory(20_000)
            if "idle" in wanted:
                await bench.idle(20)
            bench.peak_memory()


def _grow(history, clubs, free=0):
    history.add(clubs, free=free)
    # What each database would have done by itself, had the rows come in over months.
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
        else:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.close()


@asynccontextmanager
async def _serving(host, api, bench):
    serve = await asyncio.to_thread(host.serve, TELEGRAM_API_URL=api.url)
    bench.pid = serve.pid
    try:
        yield
    finally:
        await asyncio.to_thread(serve.stop)
        assert " ERROR " not in serve.output, serve.output[-3000:]


async def _throughput(bench, turns):
    echoes, rates = [await echo_rate()], {}
    for form in SHARES:
        for how, turn in (("typed", Table.type_turn), ("tapped", Table.tap_turn)):
            rates[how, form] = await bench.throughput(turn, turns, pictures=form == "pictures")
        echoes.append(await echo_rate())
    for (how, form), (rate, cost) in rates.items():
        share = mean(echoes) / rate
        figures = f"{rate:5.1f} turns/s, 1/{share:.1f} of the echo bot, {cost}"
        report(f"{how} turns, {form}", figures, share <= SHARES[form])


def _scans(before):
    found = scans.scanning(before, scans.costs(), growth=10)
    report("whole tables read", f"by {len(found)} of {len(before)} statements", not found)
    for (work, sql), plan in found.items():
        print(f"    {work}: {sql}\n      {plan}")
