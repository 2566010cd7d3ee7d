"""The one thread on which the bot uses the database, so that its writers never compete."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

from bot.runtime import faults, troubles

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("red7")
thread = ThreadPoolExecutor(1, "database")
_in_hand: set[object] = set()


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def unit() -> T:
        try:
            return work(*args, **kwargs)
        finally:
            # Otherwise it is kept: taking one from the pool costs more than most of the work.
            if connection.errors_occurred:
                connection.close()

    _in_hand.add(unit)
    try:
        return await asyncio.get_running_loop().run_in_executor(thread, unit)
    finally:
        _in_hand.discard(unit)


def busy() -> bool:
    return bool(_in_hand)


async def retry(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs work that records something already done, however long the database is away."""
    while True:
        try:
            result = await run(work, *args, **kwargs)
        except Error as error:
            if not faults.of_the_database(error):
                raise
            troubles.report("the database", error)
            await asyncio.sleep(0.2)
        else:
            troubles.over("the database")
            return result


def report(what: object, error: Exception) -> str:
    """Logs a bug in work that is not tried again, and gives a line on it."""
    cause = faults.describe(error)
    log.error("%s failed: %s\n%s", what, cause, faults.trace(error))
    return cause
