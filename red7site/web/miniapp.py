"""The Mini App's requests. They pass Django's middleware by: they have no cookie and no form."""

import json
from io import BytesIO
from typing import Any

from bot.miniapp.api import LARGEST_BODY, PATH, Api
from red7site.web.answers import Answer, plain, read_into

_HEADERS = [
    (b"content-type", b"application/json"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]


async def answer(api: Api, scope: Any, receive: Any) -> Answer:
    if scope["method"] != "POST":
        return plain(405, headers={"Allow": "POST"})
    if not await read_into(content := BytesIO(), receive, LARGEST_BODY):
        return plain(413)
    authorization = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
    reply = await api.answer(scope["path"].removeprefix(PATH), authorization, content.getvalue())
    body = b"" if reply.body is None else json.dumps(reply.body, separators=(",", ":")).encode()
    return Answer(reply.status, [*_HEADERS, (b"content-length", b"%d" % len(body))], body)
