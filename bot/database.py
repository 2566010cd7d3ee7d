"""The one thread on which the bot uses the database, so that its writers never compete."""

import asyncio
import logging
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

# The database is away or busy: nothing is wrong with the work, which is tried again.
PASSING_FAULTS = (OperationalError, InterfaceError)

log = logging.getLogger("red7")
thread = ThreadPoolExecutor(1, "database")


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def unit() -> T:
        try:
            return work(*args, **kwargs)
        finally:
            # Otherwise it is kept: taking one from the pool costs more than most of the work.
            if connection.errors_occurred:
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(thread, unit)


async def insist(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs work that records something already done, however long the database is away."""
    while True:
        try:
            return await run(work, *args, **kwargs)
        except PASSING_FAULTS:
            await asyncio.sleep(0.2)


def report(what: object, error: Exception) -> str:
    """Logs a bug and gives a line on it. Its message is left out, as it may quote a hand."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s failed with %s\n%s", what, type(error).__name__, frames)
    return f"{type(error).__name__} in {Path(last.filename).name}, line {last.lineno}"
