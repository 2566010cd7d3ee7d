"""The fault run: whole matches through real processes, while everything goes wrong.

python -m tests.faults --help
"""

import argparse
import signal
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from random import Random

from bot.playground import Fault, Telegram
from tests import pgbouncer, postgresql
from tests.bot.club import Club
from tests.bot.playground.server import serving
from tests.faults import verdict
from tests.faults.table import Table
from tests.host import Host

STUCK_AFTER = 150
SECONDS_BETWEEN_KILLS = 6


def main():
    parser = argparse.ArgumentParser("python -m tests.faults")
    parser.add_argument("database", choices=["sqlite", "postgresql", "pgbouncer"])
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--options", default="target=10", help="for /new")
    parser.add_argument("--paced", action="store_true", help="pace sends; count what exceeds")
    parser.add_argument("--seed", type=int, default=7)
    options = parser.parse_args()
    telegram = Telegram(limits=options.paced)
    with ExitStack() as stack:
        server = stack.enter_context(postgresql.running()) if options.database != "sqlite" else None
        url = server.url if server else ""
        if options.database == "pgbouncer":
            url = stack.enter_context(pgbouncer.before(url))
        host = Host(
            stack.enter_context(tempfile.TemporaryDirectory()),
            TELEGRAM_BOT_TOKEN=telegram.token,
            TELEGRAM_API_URL=stack.enter_context(serving(telegram)) + "api",
            DATABASE_URL=url,
            RED7_SEND_LIMITS="on" if options.paced else "off",
        )
        stack.callback(host.close)
        run = Run(options, telegram, host, server)
        try:
            run.play()
            run.judge()
        finally:
            bugs = [each.output for each in host.processes if " ERROR " in each.output]
            assert not bugs, bugs[0][bugs[0].index(" ERROR ") :][:3000]


class Run:
    def __init__(self, options, telegram, host, server):
        self.options, self.telegram, self.host, self.server = options, telegram, host, server
        self.random, self.luck = Random(options.seed), Random(options.seed)
        self.tables, self.kills, self.faults = [], [], Counter()
        self.serving = [host.serve() for _ in range(2 if server else 1)]

    def fault(self, method, params):
        roll = self.luck.random()
        kind = (
            "429" if roll < 0.09 else "5xx" if roll < 0.18 else "time-out" if roll < 0.2 else "none"
        )
        self.faults[kind] += 1
        return {
            "429": Fault(429, retry_after=1),
            "5xx": Fault(self.luck.choice([500, 502, 503])),
            "time-out": Fault(hang=6, applied=self.luck.random() < 0.5),
        }.get(kind)

    def play(self):
        if self.server:
            self.time_takeovers()
        self.telegram.fault = self.fault
        self.began = active = last_kill = time.monotonic()
        playing = [self.open_table() for _ in range(self.options.matches)]
        while playing:
            now = time.monotonic()
            for table in playing:
                if table.act():
                    active = now
                    if self.random.random() < 0.05:
                        self.telegram.push(self.random.choice(self.telegram.updates[-50:]))
            playing = [table for table in playing if not table.finished]
            if len(self.kills) < self.options.kills:
                playing = playing or [self.open_table()]
                if now - last_kill > SECONDS_BETWEEN_KILLS * self.random.uniform(1, 3):
                    self.kill()
                    last_kill = time.monotonic()
            assert now - active < STUCK_AFTER, self.last_words(playing[0])
            time.sleep(0.1)

    def open_table(self):
        actions = self.random.choice(["off", "off", "on", "v1.1"])
        self.tables.append(
            Table(self.telegram, self.random, f"{self.options.options} actions={actions}")
        )
        return self.tables[-1]

    def kill(self):
        if self.server and len(self.kills) == self.options.kills // 2:
            # A process that is still starting would exit, as it must without a database.
            self.until_healthy()
            self.server.control("stop", "immediate")
            Club.until(lambda: self.serving[0].health() == 503)
            self.server.control("start")
            self.until_healthy()
        # The older process is the one more likely to be receiving and sending.
        victim = self.serving.pop(0 if self.random.random() < 0.7 else -1)
        assert victim.poll() is None, victim.output
        victim.kill()
        victim.wait()
        self.kills.append(time.monotonic())
        self.serving.append(self.host.spawn())

    def until_healthy(self):
        for each in self.serving:
            Club.until(lambda each=each: each.poll() is not None or each.health() == 200)
            assert each.poll() is None, each.output

    def time_takeovers(self):
        for fate in (signal.SIGKILL, signal.SIGSTOP):
            victim, user = self.serving.pop(0), self.telegram.add_user("Probe")
            victim.send_signal(fate)
            began = time.monotonic()
            self.telegram.say(user, user.chat, "/games")
            Club.until(lambda user=user: Club.heard(user, "no match"), 60)
            print(
                f"After {fate.name} the other process answered in {time.monotonic() - began:.1f} s"
            )
            victim.kill()
            self.serving.append(self.host.serve())

    @staticmethod
    def last_words(table):
        chats = [table.group, *(player.chat for player in table.players)]
        return "stuck:\n" + "\n\n".join(str(chat.messages[-3:]) for chat in chats)

    def judge(self):
        records = {written["chat"]: written for written in self.host.export()}
        for table in self.tables:
            verdict.check_moves(table, records[table.group.id])
        repeats = verdict.count_repeats(self.telegram.calls, self.kills)
        print(
            f"{self.options.database}: {len(self.tables)} matches finished, "
            f"{sum(len(table.moves) for table in self.tables)} moves, none lost or doubled; "
            f"{len(self.kills)} kills; faults {dict(self.faults)}; repeated messages {repeats}; "
            f"{time.monotonic() - self.began:.0f} s"
        )
        if self.options.paced:
            print(f"Calls beyond an allowance: {self.telegram.exceeded}")
            assert not self.telegram.exceeded


if __name__ == "__main__":
    main()
