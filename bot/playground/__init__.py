"""A strict local Telegram Bot API server and a chat page for it, for newcomers and for tests."""

from bot.playground.acts import Telegram
from bot.playground.asgi import PlaygroundHandler
from bot.playground.storage import load_playground, save_playground
from bot.playground.traffic import Fault

__all__ = ["Fault", "PlaygroundHandler", "Telegram", "load_playground", "save_playground"]
