"""The command menus that Telegram shows beside the message box."""

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.error import TelegramError

from bot.runtime.database import log
from games.players import languages

Menu = list[tuple[str, str]]


def private() -> Menu:
    return [
        ("hand", _("Show my hand")),
        ("games", _("List my matches")),
        ("new", _("Open a table and invite friends")),
        ("practice", _("Play the computer")),
        ("puzzle", _("Today's puzzle")),
        ("tutorial", _("Learn in two minutes")),
        ("settings", _("Language, time zone, vacation")),
        ("help", _("All that I can do")),
    ]


def group() -> Menu:
    return [
        ("new", _("Open a table")),
        ("join", _("Take a seat")),
        ("begin", _("Begin the match")),
        ("table", _("Show the table")),
        ("standings", _("Who is ahead")),
        ("league", _("This group's league")),
        ("help", _("All that I can do")),
    ]


async def publish(bot: Bot) -> None:
    """Telegram picks among these by each person's app. A chosen language is set for its chat."""
    for language in languages.spoken():
        code = None if language == settings.LANGUAGE_CODE else language
        with translation.override(language):
            menus = (
                (private(), BotCommandScopeAllPrivateChats()),
                (group(), BotCommandScopeAllGroupChats()),
            )
        for menu, scope in menus:
            try:
                await bot.set_my_commands(menu, scope, code)
            except TelegramError as error:
                log.warning("The command menus are not set; the next start tries again: %s", error)
                return
