"""Checks on inline keyboards and deep links."""

import re

from bot.playground.chats import Chat
from bot.playground.protocol import Json, Refusal, param

MAX_IN_ROW = 8
MAX_BUTTONS = 100
MAX_DATA_BYTES = 64
ACTIONS = {"callback_data", "url", "web_app", "copy_text", "switch_inline_query"}
STYLES = {"", "danger", "success", "primary"}
BUTTON_URL = re.compile(r"tg://\S+|https?://[^\s/]+\.[^\s/]+(/\S*)?")
# Telegram takes only https. Loopback is allowed here, as the playground has no certificate.
APP_URL = re.compile(
    r"(https://[^\s/]+\.[^\s/]+|https?://(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?)([/?]\S*)?"
)
DEEP_LINK = re.compile(r"(?:https?://)?t\.me/(\w+)\?(start|startgroup)(?:=([\w-]{0,64}))?", re.A)


def parse_keyboard(markup: Json, chat: Chat) -> list[list[Json]]:
    rows: list[list[Json]] = param(markup, "inline_keyboard", [])
    if not all(isinstance(row, list) for row in rows):
        raise Refusal('field "inline_keyboard" must be an Array of Arrays')
    if sum(map(len, rows)) > MAX_BUTTONS or any(len(row) > MAX_IN_ROW for row in rows):
        raise Refusal("reply markup is too long")
    for row in rows:
        for button in row:
            _check_button(button, chat)
    return [row for row in rows if row]


def parse_deep_link(url: str, username: str) -> tuple[str, str] | None:
    """The kind ("start" or "startgroup") and payload of a valid link to the named bot."""
    link = DEEP_LINK.fullmatch(url)
    return (link[2], link[3] or "") if link and link[1].lower() == username.lower() else None


def _check_button(button: Json, chat: Chat) -> None:
    if not param(button, "text", "") or len(ACTIONS & button.keys()) != 1:
        raise Refusal("can't parse inline keyboard button: a text and one action are needed")
    if param(button, "style", "") not in STYLES:
        raise Refusal("can't parse inline keyboard button: invalid button style specified")
    size = len(param(button, "callback_data", "").encode())
    if "callback_data" in button and not 1 <= size <= MAX_DATA_BYTES:
        raise Refusal("BUTTON_DATA_INVALID")
    if "url" in button and not BUTTON_URL.fullmatch(url := param(button, "url", "")):
        raise Refusal(f"inline keyboard button URL '{url}' is invalid: Wrong HTTP URL")
    if "web_app" in button and not chat.user:
        raise Refusal("BUTTON_TYPE_INVALID")
    if "web_app" in button:
        app: Json = param(button, "web_app", {})
        if not APP_URL.fullmatch(url := param(app, "url", "")):
            raise Refusal(
                f"inline keyboard button Web App URL '{url}' is invalid:"
                " Only HTTPS links are allowed"
            )
