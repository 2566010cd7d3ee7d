"""The world as the chat page draws it."""

from functools import lru_cache
from zlib import crc32

from django.conf import settings

from bot.playground.chats import Chat, Message, User
from bot.playground.photos import dimensions
from bot.playground.protocol import Json
from bot.playground.world import World

CAST = ("North", "East", "South", "West")
MESSAGES_SHOWN = 200


def snapshot(world: World) -> Json:
    with world.lock:
        users = _cast(world)
        groups = [chat for chat in world.chats.values() if not (chat.user or chat.upgraded_to)]
        return {
            "version": world.version,
            "bot": {
                "name": world.bot.first_name,
                "username": world.username,
                "description": world.descriptions.get("", ""),
            },
            "languages": [code.partition("-")[0] for code, _name in settings.LANGUAGES],
            "users": [{"id": user.id, "name": user.first_name} for user in users],
            "chats": [
                *(_chat(world, group, users) for group in groups[:1]),
                *(_chat(world, user.chat, [user]) for user in users),
            ],
        }


def _cast(world: World) -> list[User]:
    """The people whom a visitor plays. A world that has none of them shows its first few."""
    everyone = list(world.users.values())
    return ([user for user in everyone if user.first_name in CAST] or everyone)[: len(CAST)]


def _chat(world: World, chat: Chat, users: list[User]) -> Json:
    return {
        "id": chat.id,
        "private": bool(chat.user),
        "title": chat.user.first_name if chat.user else chat.title,
        "started": not chat.user or chat.has(world.bot),
        "language": users[0].language if users else None,  # a group is seen as its first member's
        "menus": {user.id: _menu(world, chat, user) for user in users},
        "messages": [_message(message) for message in chat.messages[-MESSAGES_SHOWN:]],
    }


def _message(message: Message) -> Json:
    quoted = message.reply_to
    return {
        "id": message.id,
        "sender": message.sender.first_name,
        "fromBot": message.from_bot,
        "service": bool(message.service),
        "date": message.date,
        "text": message.text,
        "entities": message.entities,
        "rows": [[button._asdict() for button in row] for row in message.rows],
        "document": message.document and message.document.name,
        "photo": message.photo and _photo(message.photo),
        "quote": quoted and {"sender": quoted.sender.first_name, "text": quoted.text},
    }


@lru_cache(maxsize=1024)
def _photo(photo: bytes) -> Json:
    width, height = dimensions(photo)
    return {"width": width, "height": height, "version": crc32(photo)}


def _menu(world: World, chat: Chat, user: User) -> list[Json]:
    """The narrowest list of commands wins whole."""
    if chat.user:
        scopes = [f"chat:{chat.id}", "all_private_chats"]
    else:
        scopes = [
            f"chat_member:{chat.id}:{user.id}",
            f"chat_administrators:{chat.id}",
            f"chat:{chat.id}",
            "all_chat_administrators",
            "all_group_chats",
        ]
    for scope in [*scopes, "default"]:
        if "administrators" in scope and user.id not in chat.admins:
            continue
        for language in (user.language or "", ""):
            if commands := world.commands.get((scope, language)):
                return commands
    return []
