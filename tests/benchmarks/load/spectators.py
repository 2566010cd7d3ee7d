"""What a crowd that watches one match costs its players."""

import asyncio
import multiprocessing
import os
import re
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import median, quantiles

import aiohttp
from django.urls import reverse

from games.matches.models import Match
from tests.benchmarks.load import history
from tests.benchmarks.load.measures import TABLES, Stopwatch, report
from tests.benchmarks.load.table import Table

SPECTATORS, POLL_SECONDS = 200, 2
LANGUAGES = ("en-GB,en;q=0.9", "en-US", "fr-FR,fr;q=0.9", "nl")
# The watched match has a turn this often, and the others together have two a second.
WATCHED_EVERY, OTHERS_EVERY = 3, 0.5
TARGET = 1.5


async def measure(bench, address, seconds):
    """Alone and watched take turns, so that a change in the machine's load falls on both."""
    bench.show_pictures(TABLES)
    await bench.play(Table.tap_turn, TABLES)
    waits, answers = {False: [], True: []}, Counter()
    # They stand for other machines, so they have a process of their own, which comes last.
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork"), os.nice, [19]) as crowd:

        def watch(url, seconds):
            return asyncio.wrap_future(crowd.submit(_crowd, url, seconds))

        for lap, watched in enumerate((False, True) * 2):
            # A table of four with a fresh match, which will outlast the lap.
            club = 2 + 3 * lap
            await bench.tables[club].deal()
            match = Match.objects.get(group__telegram_id=history.addresses(club)[0], ended_at=None)
            url = address + reverse("pages:match", args=[match.page_key])
            watching = watch(url, seconds / 2) if watched else None
            waits[watched] += await _taps(bench, bench.tables[club], seconds / 2)
            answers += await watching if watching else Counter()
        await bench.tables[club].deal()
        match = Match.objects.get(group__telegram_id=history.addresses(club)[0], ended_at=None)
        cost = await _poll_cost(
            bench, watch, address + reverse("pages:match", args=[match.page_key])
        )
    errors = sum(count for answer, count in answers.items() if answer not in (200, 204))
    report(f"{SPECTATORS} spectators", f"answers {dict(answers)}, {errors} errors", not errors)
    report("  an unchanged poll", f"{1000 * cost:.2f} ms of CPU")
    for column, name in enumerate(("its answer", "its message")):
        alone, watched = ([wait[column] for wait in waits[each]] for each in (False, True))
        middle, slow = median(watched) / median(alone), _slow(watched) / _slow(alone)
        report(
            f"  from a tap to {name}",
            f"median {1000 * median(alone):.0f} to {1000 * median(watched):.0f} ms ({middle:.2f}"
            f" times), 95% within {1000 * _slow(alone):.0f} to {1000 * _slow(watched):.0f} ms"
            f" ({slow:.2f} times), {len(watched)} taps",
            max(middle, slow) <= TARGET,
        )


def _slow(times):
    return quantiles(times, n=20)[-1]


async def _taps(bench, watched, seconds):
    waits, random, until = [], Random(7), time.monotonic() + seconds

    async def keep_playing(tables, every):
        while time.monotonic() < until:
            pause = asyncio.create_task(asyncio.sleep(every * random.uniform(0.5, 1.5)))
            waits.extend(await random.choice(tables).tap_turn(0.2))
            await pause

    others = bench.tables[TABLES // 2 :]
    await asyncio.gather(keep_playing([watched], WATCHED_EVERY), keep_playing(others, OTHERS_EVERY))
    return waits


async def _poll_cost(bench, watch, url):
    """With nobody playing, and less what the process uses when idle."""
    stopwatch = Stopwatch(bench.pid)
    await asyncio.sleep(5)
    passed, idle, _ = stopwatch.stop()
    watching = watch(url, 12)
    await asyncio.sleep(2 * POLL_SECONDS)
    stopwatch = Stopwatch(bench.pid)
    await asyncio.sleep(6)
    seconds, used, _ = stopwatch.stop()
    answers = await watching
    polls_a_second = answers[204] / (12 - POLL_SECONDS)
    return (used / seconds - idle / passed) / polls_a_second


def _crowd(url, seconds):
    async def spectator(session, number):
        """As the page's script does, from its first load on."""
        await asyncio.sleep(POLL_SECONDS * number / SPECTATORS)
        headers, query = {"Accept-Language": LANGUAGES[number % len(LANGUAGES)]}, ""
        while time.monotonic() < until:
            try:
                async with session.get(url + query, headers=headers) as response:
                    page = await response.text()
                answers[response.status] += 1
                if response.status == 200:
                    if not (poll := re.search('data-poll="([^"]*)"', page)):
                        return
                    query = poll[1]
            except (aiohttp.ClientError, TimeoutError) as error:
                answers[type(error).__name__] += 1
            await asyncio.sleep(POLL_SECONDS)

    async def everyone():
        # A connection for each request, as from nginx.
        connector = aiohttp.TCPConnector(limit=0, force_close=True)
        patience = aiohttp.ClientTimeout(15)
        async with aiohttp.ClientSession(connector=connector, timeout=patience) as session:
            await asyncio.gather(*(spectator(session, number) for number in range(SPECTATORS)))

    answers, until = Counter(), time.monotonic() + seconds
    asyncio.run(everyone())
    return answers
