"""All that goes wrong: calls that fail, processes that die, and outages."""

import signal
import time
from collections import Counter
from itertools import cycle
from random import Random

from bot.playground import Fault
from games.matches.clock import SILENCE
from tests.bot.club import Club
from tests.host import PATIENCE

LONG_OUTAGE = SILENCE.total_seconds() + 3
KILLS_TO_AN_OUTAGE = 40


class Mishaps:
    def __init__(self, telegram, host, database, seed):
        self._telegram, self._host, self._database = telegram, host, database
        self._random, self._luck = Random(seed), Random(seed)
        self.serving = [host.serve() for _ in range(2 if database else 1)]
        self.kills, self.database_crashes, self.faults = [], [], Counter()
        self.downtime = []  # spells by the wall clock, in which the bot was certainly out of reach
        self.outages = 0
        self._dead_since, self._cut_off = None, False
        kinds = [self._stop_everything, self._cut_telegram_off]
        self._outages = cycle(kinds if database else kinds[::-1])

    def fault(self, method, params):
        if method == "getMe" and self._dead_since:
            # The first sign of life from a new process.
            self.downtime.append((self._dead_since, time.time()))
            self._dead_since = None
        if self._cut_off:
            return Fault(502)
        roll = self._luck.random()
        kind = (
            "429" if roll < 0.09 else "5xx" if roll < 0.18 else "time-out" if roll < 0.2 else "none"
        )
        self.faults[kind] += 1
        return {
            "429": Fault(429, retry_after=1),
            "5xx": Fault(self._luck.choice([500, 502, 503])),
            "time-out": Fault(hang=6, applied=self._luck.random() < 0.5),
        }.get(kind)

    def repeat_an_update(self):
        self._telegram.push(self._random.choice(self._telegram.updates[-50:]))

    def kill(self):
        # The older process is the one more likely to be receiving and sending.
        self._kill(self.serving[0 if self._random.random() < 0.7 else -1])
        self._start()

    def _kill(self, victim):
        self.serving.remove(victim)
        assert victim.poll() is None, victim.output
        victim.kill()
        victim.wait()
        self.kills.append(time.monotonic())

    def _start(self, after=0):
        if not self.serving:
            dead_since = self._dead_since or time.time()
            self._dead_since = None
            time.sleep(max(after, 0.1))  # for the calls that the dead had under way
            self._dead_since = dead_since
        self.serving.append(self._host.spawn())

    def outage(self):
        """One too long to pass for the usual silence between polls."""
        next(self._outages)()
        self.outages += 1

    def _stop_everything(self):
        count = len(self.serving)
        for victim in self.serving[:]:
            self._kill(victim)
        for _ in range(count):
            self._start(after=LONG_OUTAGE)

    def _cut_telegram_off(self):
        self._cut_off = True
        self.repeat_an_update()  # which ends the poll that is under way
        time.sleep(2)
        start = time.time()
        time.sleep(LONG_OUTAGE)
        self.downtime.append((start, time.time()))
        self._cut_off = False

    def restart_the_database(self):
        """Not while a process is starting: it would exit, as it must without a database."""
        self._database.control("stop", "immediate")
        self.database_crashes.append(time.monotonic())
        Club.until(lambda: self.serving[0].health() == 503)
        self._database.control("start")
        self.until_healthy()

    def until_healthy(self):
        for each in self.serving:
            give_up = time.monotonic() + PATIENCE
            while each.poll() is None and each.health() != 200:
                assert time.monotonic() < give_up, f"never healthy:\n{each.output}"
                time.sleep(0.25)
            assert each.poll() is None, each.output

    def time_takeovers(self):
        for fate in (signal.SIGKILL, signal.SIGSTOP):
            victim, user = self.serving.pop(0), self._telegram.add_user("Probe")
            victim.send_signal(fate)
            began = time.monotonic()
            self._telegram.say(user, user.chat, "/games")
            Club.until(lambda user=user: Club.heard(user, "no match"), 60)
            print(
                f"After {fate.name} the other process answered in {time.monotonic() - began:.1f} s"
            )
            victim.kill()
            self.serving.append(self._host.serve())
