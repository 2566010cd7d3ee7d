"""Whole requests and whole answers, so that no slow client holds a place in a lane."""

import asyncio
from dataclasses import dataclass, field
from typing import IO, Any

Header = tuple[bytes, bytes]


@dataclass
class Answer:
    status: int
    headers: list[Header] = field(default_factory=list)
    body: bytes = b""

    async def send(self, send: Any) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


def plain(status: int, text: str = "", headers: dict[str, str] | None = None) -> Answer:
    pairs = {"Content-Type": "text/plain", **(headers or {})}.items()
    return Answer(status, [(name.encode(), value.encode()) for name, value in pairs], text.encode())


async def read_into(body: IO[bytes], receive: Any, most: int) -> bool:
    """Whether all of it came, within that many bytes. A client need not say how long it is."""
    while body.tell() <= most and (event := await receive())["type"] == "http.request":
        body.write(event["body"])
        if not event.get("more_body"):
            return body.tell() <= most
    return False


async def answer_of(application: Any, scope: Any, body: bytes = b"") -> Answer:
    events: asyncio.Queue[Any] = asyncio.Queue()
    events.put_nowait({"type": "http.request", "body": body})
    answer, parts = Answer(500), []

    async def keep(event: Any) -> None:
        if event["type"] == "http.response.start":
            answer.status, answer.headers = event["status"], list(event["headers"])
        else:
            parts.append(event.get("body", b""))

    await application(scope, events.get, keep)
    answer.body = b"".join(parts)
    return answer
