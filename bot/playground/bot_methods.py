"""The Bot API methods about the bot itself: its profile and how it gets updates."""

import re
from urllib.parse import urlsplit

from bot.playground.protocol import Json, Refusal, param, present
from bot.playground.world import Webhook, World

MAX_BATCH = 100
MAX_POLL_SECONDS = 50
MAX_COMMANDS = 100
WEBHOOK_PORTS = (None, 80, 88, 443, 8443)
SCOPE_IDS = {
    "default": (),
    "all_private_chats": (),
    "all_group_chats": (),
    "all_chat_administrators": (),
    "chat": ("chat_id",),
    "chat_administrators": ("chat_id",),
    "chat_member": ("chat_id", "user_id"),
}


def get_me(world: World, params: Json) -> Json:
    return {**world.bot.wire(), "can_join_groups": True, "can_read_all_group_messages": False}


async def get_updates(world: World, params: Json) -> list[Json]:
    limit = min(max(param(params, "limit", MAX_BATCH), 1), MAX_BATCH)
    seconds = min(param(params, "timeout", 0), MAX_POLL_SECONDS)
    with world.lock:
        if world.webhook:
            raise Refusal(
                "can't use getUpdates method while webhook is active;"
                " use deleteWebhook to delete the webhook first",
                409,
            )
        _subscribe(world, params)
        world.queue.confirm(param(params, "offset", 0))
        poll = world.newest_poll = object()
    world.bot_bell.ring()
    await world.bot_bell.until(
        lambda: world.closed or world.newest_poll is not poll or world.pending, seconds
    )
    with world.lock:
        if world.newest_poll is poll:
            return world.queue.hand_out(limit)
    if world.webhook:
        raise Refusal("terminated by setWebhook request", 409)
    raise Refusal(
        "terminated by other getUpdates request; make sure that only one bot instance is running",
        409,
    )


def set_webhook(world: World, params: Json) -> bool:
    url, secret = param(params, "url", ""), param(params, "secret_token", "")
    if not url:
        return delete_webhook(world, params)
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise Refusal("invalid webhook URL specified") from None
    if parts.scheme != "https" or not parts.hostname:
        raise Refusal("bad webhook: An HTTPS URL must be provided for webhook")
    if port not in WEBHOOK_PORTS:
        raise Refusal("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")
    if len(secret) > 256:
        raise Refusal("secret token is too long")
    if not re.fullmatch(r"[A-Za-z0-9_-]*", secret):
        raise Refusal("secret token contains unallowed characters")
    _subscribe(world, params)
    delete_webhook(world, params)
    world.webhook, world.newest_poll = Webhook(url, secret or None), None
    world.bot_bell.ring()
    return True


def delete_webhook(world: World, params: Json) -> bool:
    if param(params, "drop_pending_updates", False):
        world.queue.waiting.clear()
    world.webhook = None
    return True


def get_webhook_info(world: World, params: Json) -> Json:
    return present(
        url=world.webhook.url if world.webhook else "",
        has_custom_certificate=False,
        pending_update_count=len(world.pending),
        allowed_updates=world.queue.allowed or None,
    )


def set_my_commands(world: World, params: Json) -> bool:
    commands: list[Json] = param(params, "commands", [])
    if len(commands) > MAX_COMMANDS:
        raise Refusal("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", param(command, "command", "")):
            raise Refusal("BOT_COMMAND_INVALID")
        if not 1 <= len(param(command, "description", "").strip()) <= 256:
            raise Refusal("BOT_COMMAND_DESCRIPTION_INVALID")
    scope = param(params, "scope", Json(type="default"))
    kind = param(scope, "type", "")
    if kind not in SCOPE_IDS:
        raise Refusal("can't parse BotCommandScope: Unsupported type specified")
    ids = [param(scope, name, 0) for name in SCOPE_IDS[kind]]
    if not all(number in world.chats for number in ids):
        raise Refusal("chat not found")
    world.commands[":".join([kind, *map(str, ids)]), _language(params)] = commands
    return True


def set_my_description(world: World, params: Json) -> bool:
    text = param(params, "description", "")
    if len(text) > 512:
        raise Refusal("BOT_DESC_INVALID")
    world.descriptions[_language(params)] = text
    return True


def set_my_short_description(world: World, params: Json) -> bool:
    text = param(params, "short_description", "")
    if len(text) > 120:
        raise Refusal("BOT_SHARETEXT_INVALID")
    world.short_descriptions[_language(params)] = text
    return True


def get_my_description(world: World, params: Json) -> Json:
    return {"description": world.descriptions.get(_language(params), "")}


def get_my_short_description(world: World, params: Json) -> Json:
    return {"short_description": world.short_descriptions.get(_language(params), "")}


def _subscribe(world: World, params: Json) -> None:
    world.queue.allowed = param(params, "allowed_updates", world.queue.allowed)


def _language(params: Json) -> str:
    language = param(params, "language_code", "")
    if not re.fullmatch(r"([a-z]{2})?", language):
        raise Refusal("invalid language code specified")
    return language
