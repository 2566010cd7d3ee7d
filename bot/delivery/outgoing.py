"""A notice made ready to send: one call to Telegram."""

from dataclasses import dataclass, field

from django.utils import translation
from telegram import Bot, BotCommandScopeChat, InputFile, InputMediaPhoto
from telegram.error import TelegramError

from bot.models import Panel, Sitting
from bot.runtime import database
from bot.ui.buttons import Button
from bot.ui.screen import Drawing, Screen
from games.core.reading import Json
from games.matches.models import Match
from games.notices.models import Notice
from games.players.models import Group, Player


@dataclass
class Outgoing:
    notice: Notice
    screen: Screen | None  # None deletes the message named by `edit`
    edit: int | None = None
    photo: bool = False  # whether the message is one, new or edited
    only_buttons: bool = False  # whether an edit leaves the rest as it is
    language: str = "en"
    menu: list[tuple[str, str]] | None = None  # commands to set for the chat, in place of a message
    topic: int | None = None
    reply_to: int | None = None
    silent: bool = False
    insistent: bool = False  # whether it rings though something has rung before
    document: tuple[str, bytes] | None = None
    panel: Panel | None = None  # what the message is, once sent
    replaces: Panel | None = None
    sitting: Sitting | None = None  # as it stands once this is sent
    outdates: list[Notice] = field(default_factory=list)  # to be queued then
    told: list[Match] = field(default_factory=list)  # whose mover it tells of their turn
    reader: Player | Group | None = None
    merged: list[int] = field(default_factory=list)  # other notices that it makes needless

    @property
    def has_picture(self) -> bool:
        drawn = self.photo and self.screen and self.screen.picture
        return bool(drawn) and not (self.edit and self.only_buttons)


async def post(bot: Bot, outgoing: Outgoing) -> int:
    """Gives the message's id. Raises TelegramError."""
    chat, screen = outgoing.notice.address, outgoing.screen
    if outgoing.menu:
        await bot.set_my_commands(outgoing.menu, BotCommandScopeChat(chat))
        return 0
    if screen is None:
        assert outgoing.edit is not None
        await bot.delete_message(chat, outgoing.edit)
        return outgoing.edit
    png = None
    if outgoing.has_picture and screen.picture:
        # On a thread of its own it would hand over the interpreter's lock at every paste.
        png = await database.run(_draw, screen.picture, outgoing.language)
    method, content = (_edit if outgoing.edit else _new)(outgoing, screen, png)
    # As plain data: the library's objects for keyboard and answer cost more than the call.
    sent = await bot.do_api_request(
        method, {"chat_id": chat, "reply_markup": _keyboard(screen), **content}
    )
    return outgoing.edit or int(sent["message_id"])


def _new(outgoing: Outgoing, screen: Screen, png: bytes | None) -> tuple[str, Json]:
    how: Json = {
        "parse_mode": "HTML",
        "message_thread_id": outgoing.topic,
        "disable_notification": outgoing.silent,
    }
    if outgoing.reply_to:
        reply = {"message_id": outgoing.reply_to, "allow_sending_without_reply": True}
        how["reply_parameters"] = reply
    if outgoing.document:
        name, content = outgoing.document
        return "sendDocument", how | {"document": InputFile(content, name), "caption": screen.text}
    if png:
        return "sendPhoto", how | {"photo": InputFile(png, "table.png"), "caption": screen.caption}
    return "sendMessage", how | _text(screen)


def _edit(outgoing: Outgoing, screen: Screen, png: bytes | None) -> tuple[str, Json]:
    which: Json = {"message_id": outgoing.edit}
    if outgoing.only_buttons:
        return "editMessageReplyMarkup", which
    if png:
        media = InputMediaPhoto(png, screen.caption, "HTML", filename="table.png")
        return "editMessageMedia", which | {"media": media}
    if outgoing.photo:
        return "editMessageCaption", which | {"caption": screen.text, "parse_mode": "HTML"}
    return "editMessageText", which | _text(screen)


def _text(screen: Screen) -> Json:
    no_preview = {"is_disabled": True}
    return {"text": screen.text, "parse_mode": "HTML", "link_preview_options": no_preview}


def _keyboard(screen: Screen) -> Json | None:
    rows = [list(map(_button, row)) for row in screen.rows if row]
    return {"inline_keyboard": rows} if rows else None


def _button(button: Button) -> Json:
    if button.opens_app:
        return {"text": button.text, "web_app": {"url": button.url}}
    action = {"url": button.url} if button.url else {"callback_data": button.data}
    return {"text": button.text} | action


class Undrawable(TelegramError):
    """A fault of our own in drawing, met like Telegram's refusal of the picture."""


def _draw(picture: Drawing, language: str) -> bytes:
    try:
        with translation.override(language):
            return picture()
    except Exception as error:
        raise Undrawable(database.report("Drawing a picture", error)) from None
