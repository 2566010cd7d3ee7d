"""The pages that need no signing in. A match's is drawn once for all who are watching it."""

import asyncio
import re
import time
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.db import Error, close_old_connections
from django.utils.translation import get_language_from_request

from games.pages import matches
from games.pages.responses import HEADERS
from red7site.web.answers import Answer, answer_of, plain
from red7site.web.lanes import BUSY, Lane, after_the_bot

MATCH = re.compile("/match/([0-9a-f]{24})/")
POLL = re.compile(b"seen=([0-9a-f]+)")
UNCHANGED = plain(204, headers=HEADERS)
# In seconds. Pages are kept only briefly, as a match's version leaves out its league's name.
BETWEEN_LOOKS, KEPT_FOR = 0.25, 5


class Spectators:
    def __init__(self, django: Any) -> None:
        self._django, self._lane, self._versions = django, Lane(1), _Versions()
        self._drawn: dict[Hashable, Answer] = {}
        self._drawn_since = 0.0

    async def answer(self, scope: Any) -> Answer:
        version = None
        if address := MATCH.fullmatch(scope["path"]):
            try:
                version = await self._versions.of(address[1])
            except Error:
                return BUSY
        if version and (seen := POLL.fullmatch(scope["query_string"])):
            if seen[1] == version.encode():
                return UNCHANGED
            scope = scope | {"query_string": b"seen=earlier"}
        if time.monotonic() - self._drawn_since > KEPT_FOR:
            self._drawn, self._drawn_since = {}, time.monotonic()
        key = version, *_all_that_a_page_depends_on(scope)

        async def draw() -> Answer:
            answer = self._drawn.get(key) or await answer_of(self._django, scope)
            if version and answer.status == 200:
                self._drawn[key] = answer
            return answer

        return self._drawn.get(key) or await self._lane.shared(key, draw)


def _all_that_a_page_depends_on(scope: Any) -> tuple[Hashable, ...]:
    request = ASGIRequest(scope, BytesIO())
    asked = (scope[part] for part in ("method", "scheme", "path", "query_string"))
    return *asked, request.META.get("HTTP_HOST"), get_language_from_request(request)


class _Versions:
    """One look at the database answers all who have asked since the last, so none is stale."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "versions")
        self._keys: set[str] = set()
        self._next: asyncio.Task[dict[str, str]] | None = None
        self._not_before = 0.0
        self._leaving = asyncio.Lock()

    async def of(self, key: str) -> str | None:
        self._keys.add(key)
        self._next = self._next or asyncio.create_task(self._look())
        found = await asyncio.shield(self._next)
        # One at a time, so that a tap is not kept waiting behind all who were just answered.
        async with self._leaving:
            await asyncio.sleep(0)
        return found.get(key)

    async def _look(self) -> dict[str, str]:
        await asyncio.sleep(self._not_before - time.monotonic())
        await after_the_bot()
        keys, self._keys, self._next = self._keys, set(), None
        self._not_before = time.monotonic() + BETWEEN_LOOKS
        return await asyncio.get_running_loop().run_in_executor(self._thread, _versions, keys)


def _versions(keys: set[str]) -> dict[str, str]:
    try:
        return matches.versions(keys)
    finally:
        close_old_connections()
