"""A notice made ready to send: one call to Telegram."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from django.utils import translation
from telegram import (
    Bot,
    BotCommandScopeChat,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    LinkPreviewOptions,
    ReplyParameters,
)
from telegram.error import TelegramError

from bot.database import report
from bot.models import Panel
from bot.screens.screen import Drawing, Screen
from games.notices.models import Notice
from games.players.models import Group, Player

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


@dataclass
class Letter:
    notice: Notice
    screen: Screen | None  # None deletes the message named by `edit`
    edit: int | None = None
    photo: bool = False  # whether the message is one, new or edited
    language: str = "en"
    menu: list[tuple[str, str]] | None = None  # commands to set for the chat, in place of a message
    topic: int | None = None
    reply_to: int | None = None
    silent: bool = False
    document: tuple[str, bytes] | None = None
    panel: Panel | None = None  # what the message is, once sent
    reader: Player | Group | None = None
    merged: list[int] = field(default_factory=list)  # other notices that it makes needless


async def post(bot: Bot, letter: Letter) -> int:
    """Gives the message's id. Raises TelegramError."""
    chat, screen = letter.notice.address, letter.screen
    if letter.menu:
        await bot.set_my_commands(letter.menu, BotCommandScopeChat(chat))
        return 0
    if screen is None:
        assert letter.edit is not None
        await bot.delete_message(chat, letter.edit)
        return letter.edit
    rows = [
        [InlineKeyboardButton(b.text, b.url, b.data) for b in row] for row in screen.rows if row
    ]
    keyboard = InlineKeyboardMarkup(rows) if rows else None
    png = None
    if letter.photo and screen.picture:
        png = await asyncio.to_thread(_draw, screen.picture, letter.language)
    if letter.edit:
        await _edit(bot, letter, screen, png, keyboard)
        return letter.edit
    how: dict[str, Any] = {
        "parse_mode": "HTML",
        "reply_markup": keyboard,
        "message_thread_id": letter.topic,
        "disable_notification": letter.silent,
    }
    if letter.reply_to:
        how["reply_parameters"] = ReplyParameters(letter.reply_to, allow_sending_without_reply=True)
    if letter.document:
        name, content = letter.document
        sent = await bot.send_document(chat, content, screen.text, filename=name, **how)
    elif png:
        sent = await bot.send_photo(chat, png, screen.caption, filename="table.png", **how)
    else:
        sent = await bot.send_message(chat, screen.text, link_preview_options=_NO_PREVIEW, **how)
    return sent.message_id


async def _edit(
    bot: Bot,
    letter: Letter,
    screen: Screen,
    png: bytes | None,
    keyboard: InlineKeyboardMarkup | None,
) -> None:
    where: dict[str, Any] = {
        "chat_id": letter.notice.address,
        "message_id": letter.edit,
        "reply_markup": keyboard,
    }
    if png:
        media = InputMediaPhoto(png, screen.caption, "HTML", filename="table.png")
        await bot.edit_message_media(media, **where)
    elif letter.photo:
        await bot.edit_message_caption(caption=screen.text, parse_mode="HTML", **where)
    else:
        await bot.edit_message_text(
            screen.text, parse_mode="HTML", link_preview_options=_NO_PREVIEW, **where
        )


class Undrawable(TelegramError):
    """A fault of our own in drawing, met like Telegram's refusal of the picture."""


def _draw(picture: Drawing, language: str) -> bytes:
    try:
        with translation.override(language):
            return picture()
    except Exception as error:
        raise Undrawable(report("Drawing a picture", error)) from None
