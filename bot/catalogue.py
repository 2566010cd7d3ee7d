"""How each game appears in the chat, by its name."""

from typing import Any

from bot.red7.presenter import Red7Presenter
from bot.ui.presenter import Presenter
from bot.words.presenter import WordsPresenter

PRESENTERS: dict[str, Presenter[Any, Any, Any]] = {
    "red7": Red7Presenter(),
    "words": WordsPresenter(),
}
