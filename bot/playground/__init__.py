"""A strict local Telegram Bot API server and a chat page for it, for newcomers and for tests."""

from bot.playground.acts import Telegram
from bot.playground.asgi import PlaygroundHandler
from bot.playground.chats import Button, Chat, Document, Message, Tap, User
from bot.playground.storage import load_playground, save_playground
from bot.playground.traffic import Call, Fault

__all__ = [
    "Button",
    "Call",
    "Chat",
    "Document",
    "Fault",
    "Message",
    "PlaygroundHandler",
    "Tap",
    "Telegram",
    "User",
    "load_playground",
    "save_playground",
]
