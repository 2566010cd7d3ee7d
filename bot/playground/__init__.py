"""A strict local Telegram Bot API server and a chat page for it, for newcomers and for tests."""

from bot.playground.acts import Telegram
from bot.playground.asgi import asgi_app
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
    "Tap",
    "Telegram",
    "User",
    "asgi_app",
    "load_playground",
    "save_playground",
]
