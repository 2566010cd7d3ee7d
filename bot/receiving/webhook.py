"""The address at which Telegram hands over updates."""

import hmac
import json

from asgiref.typing import ASGIReceiveCallable, HTTPScope
from django.db import Error

from bot.receiving.receiver import Receiver
from bot.runtime import troubles

PATH = "/telegram/webhook"
MAX_BYTES = 1_000_000


async def accept(receiver: Receiver, scope: HTTPScope, receive: ASGIReceiveCallable) -> int:
    """Stores the update in a request, and gives the status to answer with."""
    if receiver.webhook is None:
        return 404
    if scope["method"] != "POST":
        return 405
    secret = dict(scope["headers"]).get(b"x-telegram-bot-api-secret-token", b"")
    if not hmac.compare_digest(secret, receiver.webhook.secret.encode()):
        return 403
    body, more = b"", True
    while more:
        event = await receive()
        if event["type"] != "http.request":
            return 400
        body, more = body + event["body"], event.get("more_body", False)
        if len(body) > MAX_BYTES:
            return 413
    try:
        update = json.loads(body)
    except (ValueError, RecursionError):
        return 400
    try:
        await receiver.receive([update])
    except Error as error:
        troubles.report("the webhook", error)
        return 503
    troubles.over("the webhook")
    return 200
