"""The fault run: whole matches through real processes, while everything goes wrong.

python -m tests.faults --help
"""

import argparse
import asyncio
import json
import os
import shutil
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from bot.playground import Telegram
from tests import pgbouncer, postgresql
from tests.bot.playground.server import serving
from tests.faults.mishaps import Mishaps
from tests.faults.run import Run
from tests.faults.verdict import Verdict
from tests.host import Host

USUAL_OPTIONS = ["target=10", *["scoring=basic"] * 4]


def main():
    parser = argparse.ArgumentParser("python -m tests.faults")
    parser.add_argument("database", choices=["sqlite", "postgresql", "pgbouncer"])
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--at-once", type=int, default=200, help="the most under way")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--options", nargs="+", default=USUAL_OPTIONS, help="each table draws one")
    parser.add_argument("--paced", action="store_true", help="pace sends; count what exceeds")
    parser.add_argument("--seed", type=int, default=7)
    options = parser.parse_args()
    telegram, folder = Telegram(limits=options.paced), Path(tempfile.mkdtemp(prefix="red7-faults-"))
    with ExitStack() as stack:
        server = stack.enter_context(postgresql.running()) if options.database != "sqlite" else None
        url = server.url if server else ""
        if options.database == "pgbouncer":
            url = stack.enter_context(pgbouncer.before(url))
        host = Host(
            folder,
            TELEGRAM_BOT_TOKEN=telegram.token,
            TELEGRAM_API_URL=stack.enter_context(serving(telegram)) + "api",
            DATABASE_URL=url,
            RED7_BACKUPS="on",
            RED7_SEND_LIMITS="on" if options.paced else "off",
        )
        stack.callback(host.close)
        try:
            play_and_judge(options, telegram, host, server)
        except BaseException:
            keep_evidence(telegram, host)
            raise
    shutil.rmtree(folder)


def play_and_judge(options, telegram, host, server):
    mishaps = Mishaps(telegram, host, server, options.seed)
    if server:
        mishaps.time_takeovers()
    run = Run(options, telegram, mishaps)
    try:
        asyncio.run(run.play())
    finally:
        bugs = [each.output for each in host.processes if " ERROR " in each.output]
        assert not bugs, bugs[0][bugs[0].index(" ERROR ") :][:3000]
    seconds = time.monotonic() - run.began
    host.close()
    stored = host.shell(
        f"import runpy; runpy.run_path({str(Path(__file__).with_name('stored.py'))!r})"
    )
    evidence = {"downtime": mishaps.downtime, "stored": json.loads(stored)}
    (host.folder / "judged.json").write_text(json.dumps(evidence))
    verdict = Verdict(evidence["stored"], run.players, mishaps.downtime)
    verdict.judge([group for group in run.groups if group not in run.stuck])
    repeats, needless = run.repeats.count(mishaps.kills, mishaps.database_crashes, run.players)
    print(
        f"{options.database}: {run.opened} matches and {run.moves} moves in {seconds:.0f} s",
        f"Kills: {len(mishaps.kills)}; long outages: {mishaps.outages}; "
        f"downtime: {sum(end - start for start, end in mishaps.downtime):.0f} s",
        f"Processor time: {sum(os.times()[:2]):.0f} s here, {sum(os.times()[2:4]):.0f} s in `red7`",
        f"Faults: {listed(mishaps.faults)}",
        f"Repeated messages: {listed(repeats)}",
        f"In the app: {listed(run.site.counts)}",
        f"Checked: {listed(verdict.counts)}",
        sep="\n",
    )
    complaints = [f"{group.chat.id} was stuck" for group in run.stuck]
    complaints += verdict.complaints + needless
    if telegram.exceeded:
        complaints.append(f"{telegram.exceeded} calls went beyond an allowance")
    assert not complaints, "\n".join([f"{len(complaints)} complaints:", *complaints[:100]])
    print("Nothing was lost, doubled or stuck, and nobody was charged for downtime.")


def listed(counts):
    return "; ".join(f"{what} {count}" for what, count in sorted(counts.items())) or "none"


def keep_evidence(telegram, host):
    host.close()
    with (host.folder / "chats.txt").open("w") as file:
        for chat in telegram.chats.values():
            print(f"\n=== {chat.id}", *chat.messages, sep="\n", file=file)
    with suppress(Exception):  # The database itself may be what failed.
        host.run("backup", host.folder / "at-the-failure")
    print(f"The logs, the chats and a backup are kept in {host.folder}", flush=True)


if __name__ == "__main__":
    main()
