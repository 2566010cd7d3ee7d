"""A notice made ready to send: one call to Telegram."""

from dataclasses import dataclass, field

from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    ReplyParameters,
)

from bot.models import Panel
from bot.screens.screen import Screen
from games.notices.models import Notice
from games.players.models import Group, Player

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


@dataclass
class Letter:
    notice: Notice
    screen: Screen | None  # None deletes the message named by `edit`
    edit: int | None = None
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
    if screen is None:
        assert letter.edit is not None
        await bot.delete_message(chat, letter.edit)
        return letter.edit
    if letter.document:
        name, content = letter.document
        sent = await bot.send_document(chat, content, screen.text, filename=name, parse_mode="HTML")
        return sent.message_id
    rows = [
        [InlineKeyboardButton(b.text, b.url, b.data) for b in row] for row in screen.rows if row
    ]
    keyboard = InlineKeyboardMarkup(rows) if rows else None
    if letter.edit:
        await bot.edit_message_text(
            screen.text,
            chat,
            letter.edit,
            parse_mode="HTML",
            reply_markup=keyboard,
            link_preview_options=_NO_PREVIEW,
        )
        return letter.edit
    reply = None
    if letter.reply_to:
        reply = ReplyParameters(letter.reply_to, allow_sending_without_reply=True)
    sent = await bot.send_message(
        chat,
        screen.text,
        parse_mode="HTML",
        reply_markup=keyboard,
        link_preview_options=_NO_PREVIEW,
        message_thread_id=letter.topic,
        reply_parameters=reply,
        disable_notification=letter.silent,
    )
    return sent.message_id
