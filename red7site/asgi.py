"""Everything that `serve` answers over HTTP."""

from typing import Any

from django.core.handlers.asgi import ASGIHandler

from bot import playground
from bot.receiving import webhook
from bot.service import Service
from games.leagues import sheets

LARGEST_BODY = 2 * sheets.MAX_BYTES


class Site:
    """The health check and the webhook come before Django, which would read any body whole."""

    def __init__(self, service: Service, telegram: playground.Telegram | None = None) -> None:
        self._service = service
        self._django = ASGIHandler()
        self._playground = playground.asgi_app(telegram) if telegram else None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path = scope["path"]
        if path == "/healthz":
            trouble = await self._service.trouble()
            await _answer(send, 503 if trouble else 200, trouble or "ok")
        elif path == webhook.PATH:
            await _answer(send, await webhook.accept(self._service.receiver, scope, receive))
        elif int(dict(scope["headers"]).get(b"content-length", 0)) > LARGEST_BODY:
            await _answer(send, 413, "That is too large. A roster can have up to 5 MB.")
        elif self._playground and path in ("/", "/playground"):
            await _answer(send, 302, location="/playground/")
        elif self._playground and path.startswith("/playground/"):
            await self._playground(scope, receive, send)
        else:
            await self._django(scope, receive, send)


async def _answer(send: Any, status: int, text: str = "", **headers: str) -> None:
    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    pairs.append((b"content-type", b"text/plain"))
    await send({"type": "http.response.start", "status": status, "headers": pairs})
    await send({"type": "http.response.body", "body": text.encode()})
