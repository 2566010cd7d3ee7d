"""Everything that `serve` answers over HTTP."""

from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIHandler

from bot import playground
from bot.miniapp import api, page
from bot.receiving import webhook
from bot.service import Service
from games.leagues import sheets
from red7site.web import miniapp
from red7site.web.answers import Answer, answer_of, plain, read_into
from red7site.web.compression import compressed
from red7site.web.lanes import Lane
from red7site.web.playground import Playground
from red7site.web.spectators import Spectators

LARGEST_BODY = 2 * sheets.MAX_BYTES
TOO_LARGE = plain(413, "That is too large. A roster can have up to 5 MB.")
CHOOSE_A_FILE = (b"host", b"accept-encoding", b"if-modified-since", b"if-none-match", b"range")


class Site:
    """Each kind of request has its own lane, so that a crowd at one does not shut out another."""

    def __init__(self, service: Service, telegram: playground.Telegram | None = None) -> None:
        self._service = service
        self._django = ASGIHandler()
        self._playground = Playground(telegram, service) if telegram else None
        self._spectators = Spectators(self._django)
        self._health, self._files, self._admin = Lane(1), Lane(2), Lane(2)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if self._playground and scope["path"].startswith("/playground/"):
            await self._playground(scope, receive, send)
        else:
            await (await self._answer(scope, receive)).send(send)

    async def _answer(self, scope: Any, receive: Any) -> Answer:
        path, headers = scope["path"], dict(scope["headers"])
        if path == webhook.PATH:
            return plain(await webhook.accept(self._service.receiver, scope, receive))
        if path.startswith(api.PATH):
            return await miniapp.answer(self._service.app, scope, receive)
        if path == "/healthz":
            return await self._health.shared(path, self._check_health)
        if int(headers.get(b"content-length", 0)) > LARGEST_BODY:
            return TOO_LARGE
        if self._playground and path in ("/", "/playground"):
            return plain(302, headers={"Location": "/playground/"})
        if path.startswith("/admin") or scope["method"] not in ("GET", "HEAD"):
            return await self._for_one(scope, receive)
        if path.startswith(settings.STATIC_URL):
            key = scope["method"], scope["scheme"], path, *map(headers.get, CHOOSE_A_FILE)
            return await self._files.shared(key, partial(self._file, scope))
        if path == page.PATH:
            # Players do not queue behind spectators, and the page reads no database.
            key = scope["method"], scope["scheme"], scope["query_string"]
            chosen = map(headers.get, (*CHOOSE_A_FILE, b"accept-language"))
            return await self._files.shared((*key, *chosen), partial(self._file, scope))
        return await self._spectators.answer(scope)

    async def _file(self, scope: Any) -> Answer:
        return compressed(await answer_of(self._django, scope), scope)

    async def _check_health(self) -> Answer:
        trouble = await self._service.trouble()
        return plain(503 if trouble else 200, trouble or "ok")

    async def _for_one(self, scope: Any, receive: Any) -> Answer:
        with SpooledTemporaryFile(100_000) as body:
            if not await read_into(body, receive, LARGEST_BODY):
                return TOO_LARGE
            body.seek(0)
            return await self._admin.answer(lambda: answer_of(self._django, scope, body.read()))
