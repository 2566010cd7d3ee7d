"""Each measure of a running `serve`, and the line that reports it."""

import asyncio
import subprocess
import sys
import time
from random import Random
from statistics import median, quantiles

from bot import inbox
from games.notices.services import waiting
from games.players.models import Group, Player
from tests.benchmarks.load import history
from tests.benchmarks.load.api import TOKEN, Api
from tests.benchmarks.load.process import megabytes, processor_seconds
from tests.benchmarks.load.table import Table

TABLES = 60
TURNS_A_SECOND, BETWEEN_TAPS = 10, 0.5


def report(label, figures, met=None):
    verdict = {None: "", True: "  ok", False: "  MISSED"}[met]
    print(f"  {label:<30}{figures}{verdict}", flush=True)


class Stopwatch:
    def __init__(self, pid):
        self._pid = pid
        self._began = self._read()

    def _read(self):
        return time.perf_counter(), processor_seconds(self._pid), time.process_time()

    def stop(self):
        """The seconds that passed, and those that the bot and the benchmark spent working."""
        return [now - then for now, then in zip(self._read(), self._began, strict=True)]


async def echo_rate(updates=2000):
    """With a backlog, which spares it all but one poll in a hundred updates."""
    async with Api().serving() as api:
        command = [sys.executable, "-m", "tests.benchmarks.load.echo", api.url, TOKEN]
        bot, replies = await asyncio.to_thread(_start_echo, command), asyncio.Queue()
        api.listeners[1] = replies.put_nowait
        try:
            for batch in (100, updates):
                watch = Stopwatch(bot.pid)
                for _ in range(batch):
                    api.say(1, 1, "/play R7")
                async with asyncio.timeout(120):
                    for _ in range(batch):
                        await replies.get()
            seconds, used, own = watch.stop()
        finally:
            bot.kill()
            bot.wait()
    report(
        "echo bot",
        f"{updates / seconds:5.0f} updates/s, {1000 * used / updates:.2f} ms of CPU each,"
        f" driver {own / seconds:.0%} busy",
    )
    return updates / seconds


def _start_echo(command):
    return subprocess.Popen(command, env={"NO_PROXY": "127.0.0.1"})


class Bench:
    def __init__(self, api):
        self._api, self.pid = api, None
        self.tables = [Table(api, club) for club in range(TABLES)]

    @staticmethod
    def show_pictures(tables):
        """At so many of the tables."""
        for club in range(TABLES):
            group, players = history.addresses(club)
            Group.objects.filter(telegram_id=group).update(pictures=club < tables)
            Player.objects.filter(telegram_id__in=players).update(pictures=club < tables)

    async def play(self, turn, turns):
        """Every table plays as fast as it can, until all is sent of so many turns between them."""
        left = iter(range(turns))

        async def keep_playing(table):
            for _ in left:
                await turn(table)

        await asyncio.gather(*map(keep_playing, self.tables))
        await self.all_sent()

    @staticmethod
    async def all_sent():
        async with asyncio.timeout(60):
            while inbox.waiting().exists() or waiting().exists():  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def throughput(self, turn, turns, *, pictures):
        """Gives the turns a second, and a line on what they cost."""
        self.show_pictures(TABLES if pictures else 0)
        await self.play(turn, TABLES)
        self._api.calls.clear()
        watch = Stopwatch(self.pid)
        await self.play(turn, turns)
        seconds, used, own = watch.stop()
        sends = self._api.sends
        return turns / seconds, (
            f"{1000 * used / turns:.1f} ms of CPU and {sends / turns:.1f} sends each,"
            f" driver {own / seconds:.0%} busy"
        )

    async def latency(self, label, seconds):
        """Turns arrive at random, whether or not the bot has kept up. Gives the 95th centiles."""
        self.show_pictures(TABLES)
        await self.play(Table.tap_turn, 3 * TABLES)
        free, waits, random = asyncio.Queue(), [], Random(7)
        for table in self.tables:
            free.put_nowait(table)

        async def turn(at):
            await asyncio.sleep(at)
            table = free.get_nowait() if free.qsize() else await free.get()
            waits.extend(await table.tap_turn(BETWEEN_TAPS))
            await table.deal()
            free.put_nowait(table)

        turns, watch = TURNS_A_SECOND * seconds, Stopwatch(self.pid)
        await asyncio.gather(*(turn(random.uniform(0, seconds)) for _ in range(turns)))
        await self.all_sent()
        report(label, f"{len(waits)} taps, {1000 * watch.stop()[1] / turns:.1f} ms of CPU a turn")
        slowest = []
        for name, times in zip(
            ("its answer", "its message"), zip(*waits, strict=True), strict=True
        ):
            slowest.append(quantiles(times, n=20)[-1])
            figures = (
                f"median {1000 * median(times):.0f} ms, 95% within {1000 * slowest[-1]:.0f} ms"
            )
            report(f"  from a tap to {name}", figures, slowest[-1] <= 0.1)
        return slowest

    async def idle(self, seconds):
        await asyncio.sleep(1)
        watch = Stopwatch(self.pid)
        await asyncio.sleep(seconds)
        passed, used, _ = watch.stop()
        report("idle", f"{used / passed:.1%} of a core", used / passed < 0.02)

    def peak_memory(self):
        most = megabytes(self.pid, "VmHWM")
        report("memory at its highest", f"{most:.0f} MB", most < 200)

    async def memory(self, turns):
        self.show_pictures(TABLES // 4)
        sizes = []
        for tenth in range(10):
            await self.play(Table.tap_turn if tenth % 2 else Table.type_turn, turns // 10)
            sizes.append(megabytes(self.pid))
            report(f"memory after {(tenth + 1) * turns // 10} turns", f"{sizes[-1]:.0f} MB")
        growth = sizes[-1] / sizes[4] - 1
        report("  over the second half", f"{growth:+.1%}", growth < 0.02)
