"""The ASGI application: who may ask, and which part answers."""

import re
from typing import Any

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden

from bot.playground import api, page
from bot.playground.acts import Telegram

LOOPBACK_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?")
API_PATH = re.compile(r"/playground/api/bot([^/]*)/([^/]*)")


class PlaygroundHandler(ASGIHandler):
    """Django's HTTP plumbing without its middleware, URLs and signals."""

    def __init__(self, telegram: Telegram) -> None:
        self.telegram = telegram

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            response = await self.route(ASGIRequest(scope, body))
        response["Content-Length"] = len(response.content)
        await self.send_response(response, send)

    async def route(self, request: HttpRequest) -> HttpResponse:
        # Nobody signs in here, so other sites open in the same browser must be kept out.
        host = request.META.get("HTTP_HOST", "")
        own_origin = f"{request.scheme}://{host}"
        if not LOOPBACK_HOST.fullmatch(host):
            return HttpResponseForbidden("The playground answers only on loopback.")
        if request.META.get("HTTP_ORIGIN", own_origin) != own_origin:
            return HttpResponseForbidden("The playground answers only its own page.")
        if call := API_PATH.fullmatch(request.path):
            # A cross-site GET, such as an image's, names no origin.
            if request.META.get("HTTP_SEC_FETCH_SITE", "none") not in ("none", "same-origin"):
                return HttpResponseForbidden("The playground answers only its own page.")
            return await api.answer(self.telegram, request, call[1], call[2])
        return await self.own_page(request)

    async def own_page(self, request: HttpRequest) -> HttpResponse:
        return await page.answer(self.telegram, request)
