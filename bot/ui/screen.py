"""A message as we mean it to look."""

import html
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from typing import Any

from django.utils.html import strip_tags

from bot.ui.buttons import Button
from games.common.refusal import Refusal

Rows = Sequence[Sequence[Button]]
Drawing = Callable[[], bytes]  # gives a PNG in the active language, on any thread


@dataclass(frozen=True)
class Screen:
    text: str  # Telegram's HTML
    rows: Rows = ()
    picture: Drawing | None = None  # for readers who want one, in place of the text
    caption: str = ""

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, "rows": [[astuple(each) for each in row] for row in self.rows]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Screen":
        return cls(data["text"], [[Button(*each) for each in row] for row in data["rows"]])


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def bold(text: str) -> str:
    return f"<b>{text}</b>"


def plain(text: str) -> str:
    """Telegram's HTML as the words that it shows."""
    return html.unescape(strip_tags(text))


def grid(buttons: Sequence[Button], width: int) -> list[list[Button]]:
    """Rows of at most that width, as even as they can be."""
    rows = -(-len(buttons) // width)
    ends = [-(-len(buttons) * row // rows) for row in range(1, rows + 1)]
    return [list(buttons[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


class Redirect(Refusal):
    """A refusal with buttons that lead on. A tap follows `url` instead, if there is one."""

    def __init__(self, text: str, rows: Rows, url: str | None = None) -> None:
        super().__init__(text)
        self.rows, self.url = rows, url
