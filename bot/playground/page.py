"""The chat page's routes: its files, a long poll, and the acts of the people on it."""

import json
import re
from importlib.resources import files

from django.http import HttpRequest, HttpResponse, HttpResponseNotFound, JsonResponse
from django.utils.http import content_disposition_header

from bot.playground.acts import Telegram
from bot.playground.chat_methods import ANSWER_SECONDS, MAX_TEXT
from bot.playground.launch import init_data
from bot.playground.protocol import Json, Refusal, param
from bot.playground.snapshot import snapshot

POLL_SECONDS = 25
FILES = {file.name: file for file in (files(__package__) / "static").iterdir()}
CONTENT_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
        " img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        " frame-src 'self' http://127.0.0.1:* http://localhost:* https:"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


async def answer(telegram: Telegram, request: HttpRequest) -> HttpResponse:
    try:
        response = await _route(telegram, request)
    except KeyError:
        response = JsonResponse({"error": "That is no longer there."}, status=404)
    except (ValueError, Refusal) as error:
        response = JsonResponse({"error": str(error)}, status=400)
    for name, value in HEADERS.items():
        response[name] = value
    return response


async def _route(telegram: Telegram, request: HttpRequest) -> HttpResponse:
    match request.method, request.path.split("/")[1:]:
        case "GET", ["playground"]:
            return HttpResponse(status=302, headers={"Location": "/playground/"})
        case "GET", ["playground", ""]:
            return _file("index.html")
        case "GET", ["playground", "static", name]:
            return _file(name)
        case "GET", ["playground", "state"]:
            seen = int(request.GET.get("seen", -1))
            await telegram.page_bell.until(
                lambda: telegram.closed or telegram.version != seen, POLL_SECONDS
            )
            return JsonResponse(snapshot(telegram))
        case "GET", ["playground", "document", chat, message]:
            return _document(telegram, int(chat), int(message))
        case "GET", ["playground", "photo", chat, message]:
            return _photo(telegram, int(chat), int(message))
        case "POST", ["playground", "language"]:
            return JsonResponse(_language(telegram, json.loads(request.body)))
        case "POST", ["playground", "say"]:
            return JsonResponse(_say(telegram, json.loads(request.body)))
        case "POST", ["playground", "tap"]:
            return JsonResponse(await _tap(telegram, json.loads(request.body)))
        case "POST", ["playground", "open"]:
            return JsonResponse(_open(telegram, json.loads(request.body)))
        case "POST", ["playground", "launch"]:
            return JsonResponse(_launch(telegram, json.loads(request.body)))
    return HttpResponseNotFound()


def _file(name: str) -> HttpResponse:
    content_type = CONTENT_TYPES[name.rpartition(".")[2]]
    return HttpResponse(FILES[name].read_bytes(), content_type=f"{content_type}; charset=utf-8")


def _document(telegram: Telegram, chat: int, message: int) -> HttpResponse:
    document = telegram.chats[chat].by_id[message].document
    if not document:
        return HttpResponseNotFound()
    return HttpResponse(
        document.content,
        content_type="application/octet-stream",
        headers={"Content-Disposition": content_disposition_header(True, document.name)},
    )


def _photo(telegram: Telegram, chat: int, message: int) -> HttpResponse:
    photo = telegram.chats[chat].by_id[message].photo
    if not photo:
        return HttpResponseNotFound()
    kind = "png" if photo.startswith(b"\x89PNG") else "jpeg"
    return HttpResponse(photo, content_type=f"image/{kind}")


def _language(telegram: Telegram, act: Json) -> Json:
    language = param(act, "language", "")
    if not re.fullmatch("[a-z]{2}", language):
        raise ValueError("A language is two letters.")
    with telegram.changing():
        telegram.users[param(act, "user", 0)].language = language
    return {}


def _say(telegram: Telegram, act: Json) -> Json:
    user, chat = telegram.users[param(act, "user", 0)], telegram.chats[param(act, "chat", 0)]
    text = param(act, "text", "").strip()
    if not 1 <= len(text) <= MAX_TEXT:
        raise ValueError(f"A message has 1 to {MAX_TEXT} characters.")
    telegram.say(user, chat, text, reply_to=chat.by_id.get(param(act, "replyTo", 0)))
    return {}


async def _tap(telegram: Telegram, act: Json) -> Json:
    user, chat = telegram.users[param(act, "user", 0)], telegram.chats[param(act, "chat", 0)]
    tap = telegram.tap(user, chat.by_id[param(act, "message", 0)], param(act, "data", ""))
    await telegram.page_bell.until(lambda: telegram.closed or tap.answered, ANSWER_SECONDS)
    return {"answered": tap.answered, "text": tap.text, "alert": tap.alert, "url": tap.url}


def _open(telegram: Telegram, act: Json) -> Json:
    message = telegram.open_link(telegram.users[param(act, "user", 0)], param(act, "url", ""))
    return {"chat": message.chat.id}


def _launch(telegram: Telegram, act: Json) -> Json:
    return {"data": init_data(telegram.token, telegram.users[param(act, "user", 0)])}
