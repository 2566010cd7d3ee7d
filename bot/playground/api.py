"""One Bot API call, from request to answer, with any fault in between."""

import json
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError

from bot.playground import bot_methods, chat_methods
from bot.playground.chats import Document
from bot.playground.protocol import Json, Refusal, too_many_requests
from bot.playground.traffic import Call, Fault
from bot.playground.world import World

# In lower case, as Telegram ignores the case of a method's name.
METHODS: dict[str, Callable[[World, Json], object]] = {
    "getme": bot_methods.get_me,
    "setwebhook": bot_methods.set_webhook,
    "deletewebhook": bot_methods.delete_webhook,
    "getwebhookinfo": bot_methods.get_webhook_info,
    "setmycommands": bot_methods.set_my_commands,
    "setmydescription": bot_methods.set_my_description,
    "setmyshortdescription": bot_methods.set_my_short_description,
    "getmydescription": bot_methods.get_my_description,
    "getmyshortdescription": bot_methods.get_my_short_description,
    "sendmessage": chat_methods.send_message,
    "senddocument": chat_methods.send_document,
    "sendphoto": chat_methods.send_photo,
    "editmessagemedia": chat_methods.edit_message_media,
    "editmessagecaption": chat_methods.edit_message_caption,
    "editmessagetext": chat_methods.edit_message_text,
    "editmessagereplymarkup": chat_methods.edit_message_reply_markup,
    "deletemessage": chat_methods.delete_message,
    "answercallbackquery": chat_methods.answer_callback_query,
    "getchatmember": chat_methods.get_chat_member,
    "getchatadministrators": chat_methods.get_chat_administrators,
}
# A form holds only strings: these stay so, and the others are JSON.
TEXT_PARAMS = {
    "text",
    "caption",
    "description",
    "short_description",
    "callback_query_id",
    "secret_token",
}


async def answer(world: World, request: HttpRequest, token: str, method: str) -> HttpResponse:
    try:
        params = _read_params(request)
    except (ValueError, TypeError, BadRequest, SuspiciousOperation, MultiPartParserError):
        return _refuse(Refusal("can't parse the request"))
    chat_id = params.get("chat_id")
    call = Call(method, params, chat_id if isinstance(chat_id, int) else None)
    fault = world.fault(method, params) if world.fault else None

    if fault and fault.hang is not None:
        if fault.applied:
            await _apply(world, token, call)
        _log(world, call)
        await world.bot_bell.until(lambda: world.closed, fault.hang)
        return _proxy_error(504)

    response = _fail(fault) if fault else await _apply(world, token, call)
    call.status = response.status_code
    _log(world, call)
    return response


async def _apply(world: World, token: str, call: Call) -> HttpResponse:
    name = call.method.lower()
    result: object
    try:
        if token != world.token:
            raise Refusal(status=401)
        if name == "getupdates":
            result = await bot_methods.get_updates(world, call.params)
        elif name in METHODS:
            with world.changing():
                result = METHODS[name](world, call.params)
        else:
            raise Refusal(status=404)
    except Refusal as refusal:
        return _refuse(refusal)
    except UnicodeEncodeError:
        return _refuse(Refusal("strings must be encoded in UTF-8"))
    call.applied = True
    return JsonResponse({"ok": True, "result": result})


def _read_params(request: HttpRequest) -> Json:
    params: Json = request.GET.dict()
    if request.content_type == "application/json":
        params.update(json.loads(request.body or "{}"))
    else:
        params.update(request.POST.dict())
    for name in params.keys() - TEXT_PARAMS:
        if isinstance(params[name], str):
            with suppress(ValueError):
                params[name] = json.loads(params[name])
    for name in request.FILES:
        with request.FILES.getlist(name)[0] as file:
            params[name] = Document(file.name or name, file.read())
    return params


def _log(world: World, call: Call) -> None:
    if call.method.lower() in ("sendphoto", "editmessagemedia"):
        # A picture's bytes are large, and would match any search of the log for a card's name.
        call.params = {
            name: f"<{len(value.content)} bytes>" if isinstance(value, Document) else value
            for name, value in call.params.items()
        }
    if call.method.lower() != "getupdates":
        world.log(world.calls, call)


def _fail(fault: Fault) -> HttpResponse:
    if fault.status == 429:
        return _refuse(too_many_requests(fault.retry_after))
    if fault.status >= 500 and not fault.description:
        return _proxy_error(fault.status)
    return _refuse(Refusal(fault.description, fault.status))


def _refuse(refusal: Refusal) -> HttpResponse:
    return JsonResponse(refusal.wire(), status=refusal.status)


def _proxy_error(status: int) -> HttpResponse:
    return HttpResponse(f"<h1>{status} {HTTPStatus(status).phrase}</h1>", status=status)
