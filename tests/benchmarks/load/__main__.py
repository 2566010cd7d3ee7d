"""How fast `serve` is, beside a bare echo bot: python -m tests.benchmarks.load --help"""

import argparse
import asyncio
import multiprocessing
import os
import sys
import tempfile
from contextlib import ExitStack

import django

from tests import postgresql
from tests.benchmarks.load.api import TOKEN

DATABASES = ["sqlite", "postgresql"]
FORMS = ["text", "pictures"]
MEASURES = ["players", "turns", "memory", "taps", "spectators", "app", "scale", "idle"]


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.load")
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--measures", nargs="+", choices=MEASURES, default=MEASURES)
    parser.add_argument("--forms", nargs="+", choices=FORMS, default=FORMS)
    parser.add_argument("--turns", type=int, default=600, help="for each rate of turns")
    parser.add_argument("--seconds", type=int, default=60, help="for each timing of taps")
    parser.add_argument(
        "--clubs", type=int, default=5000, help="each has 2 open, 20 finished matches"
    )
    options = parser.parse_args()
    for database in options.databases:
        print(database, flush=True)
        # A process for each, since Django reads its settings once.
        process = multiprocessing.get_context("fork").Process(target=on, args=(database, options))
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(process.exitcode)


def on(database, options):
    with ExitStack() as stack:
        server = stack.enter_context(postgresql.running()) if database != "sqlite" else None
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        variables = {
            "TELEGRAM_BOT_TOKEN": TOKEN,
            "DATABASE_URL": server.url if server else f"sqlite:///{folder}/red7.sqlite3",
            "RED7_DATA_DIR": folder,
            "RED7_SEND_LIMITS": "off",
        }
        os.environ |= variables | {"DJANGO_SETTINGS_MODULE": "red7site.settings"}
        # The driver's few reads are quicker than handing them to a thread.
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
        django.setup()
        from tests.benchmarks.load.run import run
        from tests.host import Host

        host = Host(folder, **variables)
        stack.callback(host.close)
        asyncio.run(run(host, options))


if __name__ == "__main__":
    main()
