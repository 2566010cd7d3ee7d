"""A Bot API server that checks nothing, so that it is never what a bot waits for.

Its answers and updates are as large as Telegram's, since a bot pays for reading them.
"""

import asyncio
import json
import re
import time
from collections import Counter, deque
from contextlib import asynccontextmanager, suppress
from itertools import count, islice
from urllib.parse import parse_qsl

TOKEN = "7:benchmark"
BOT = {"id": 7, "is_bot": True, "first_name": "Red7", "username": "red7bot"}
PHOTO = [
    {"file_id": "f" * 80, "file_unique_id": "u" * 16, "file_size": side * 20}
    | {"width": side, "height": side}
    for side in (90, 320, 800)
]
_FACTS = {
    "getMe": BOT,
    "getMyDescription": {"description": ""},
    "getMyShortDescription": {"short_description": ""},
}
_PART = re.compile(rb'; name="(\w+)"\r\n(?:[^\r]+\r\n)*\r\n(.*?)\r\n--', re.DOTALL)


def user(number):
    return {"id": number, "is_bot": False, "first_name": f"Player {number}", "language_code": "en"}


def chat(number):
    if number < 0:
        return {"id": number, "type": "supergroup", "title": "Club"}
    return {"id": number, "type": "private", "first_name": f"Player {number}"}


def message(sender, where, number):
    return {"message_id": number, "from": sender, "chat": chat(where), "date": int(time.time())}


def command(sender, where, number, text):
    entity = {"type": "bot_command", "offset": 0, "length": len(text.split()[0])}
    return message(user(sender), where, number) | {"text": text, "entities": [entity]}


class Api:
    def __init__(self):
        self.listeners = {}  # by chat: called with each message sent or edited there
        self.calls = Counter()
        self._updates, self._arrived = deque(), asyncio.Event()
        self._update_ids, self._message_ids, self._taps = count(1), Counter(), {}

    @asynccontextmanager
    async def serving(self):
        async with await asyncio.start_server(self._converse, "127.0.0.1", 0) as server:
            self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            yield self

    @property
    def sends(self):
        counted = ("send", "edit", "delete")
        return sum(calls for method, calls in self.calls.items() if method.startswith(counted))

    def say(self, sender, where, text):
        self._push(message=command(sender, where, self._next_id(where), text))

    async def all_taken(self):
        while self._updates:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    def tap(self, sender, tapped, data):
        """Gives a future of the moment at which the tap is answered."""
        number = str(next(self._update_ids))
        tap = {"id": number, "from": user(sender), "message": tapped, "data": data}
        self._push(callback_query=tap | {"chat_instance": "1"})
        self._taps[number] = asyncio.get_running_loop().create_future()
        return self._taps[number]

    def _push(self, **body):
        self._updates.append({"update_id": next(self._update_ids), **body})
        self._arrived.set()

    def _next_id(self, where):
        self._message_ids[where] += 1
        return self._message_ids[where]

    async def _converse(self, reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                length = re.search(r"(?i)content-length: (\d+)", head)
                body = await reader.readexactly(int(length[1]) if length else 0)
                method = head.split()[1].rpartition("/")[2]
                result = await self._answer(method, _params(head, body))
                answer = json.dumps({"ok": True, "result": result}).encode()
                writer.write(
                    b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n"
                    b"Content-Length: %d\r\n\r\n%b" % (len(answer), answer)
                )
        writer.close()

    async def _answer(self, method, params):
        self.calls[method] += 1
        if method == "getUpdates":
            return await self._poll(int(params.get("offset", 0)), float(params.get("timeout", 0)))
        if method.startswith(("send", "edit")):
            return self._show(method, params)
        if method == "answerCallbackQuery":
            self._taps.pop(params["callback_query_id"]).set_result(time.perf_counter())
        return _FACTS.get(method, True)

    async def _poll(self, offset, patience):
        while self._updates and self._updates[0]["update_id"] < offset:
            self._updates.popleft()
        if patience and not self._updates:
            self._arrived.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), patience)
        return list(islice(self._updates, 100))

    def _show(self, method, params):
        where = int(params["chat_id"])
        shown = message(BOT, where, int(params.get("message_id", 0)) or self._next_id(where))
        content = _json(params.get("media", params))
        text = content.get("text") or content.get("caption", "")
        plain = re.sub("<[^>]*>", "", text)
        entities = [{"type": "bold", "offset": 0, "length": 1}] * text.count("</")
        if method.endswith(("Message", "Text")):
            shown |= {"text": plain, "entities": entities}
        else:
            shown |= {"caption": plain, "caption_entities": entities, "photo": PHOTO}
        if "reply_markup" in params:
            shown["reply_markup"] = _json(params["reply_markup"])
        if listener := self.listeners.get(where):
            listener(shown)
        return shown


def _params(head, body):
    if "application/json" in head:
        return json.loads(body)
    if "multipart/form-data" in head:
        return {name.decode(): value.decode() for name, value in _PART.findall(body)}
    return dict(parse_qsl(body.decode()))


def _json(value):
    return json.loads(value) if isinstance(value, str) else value
