"""What Telegram shows of the bot before anyone writes to it: its menus and its descriptions."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError

from bot.runtime.database import log
from bot.screens import menus
from games.players import languages

Answer = TypeVar("Answer")


# These two are told from a host's own by their words, so a bot keeps the ones that it first set.
def description() -> str:
    # Translators: Shown in the empty chat, above Start. At most 512 characters.
    return _(
        "Play Red7, the card game in which you must be winning at the end of every turn, and may "
        "change the rules to get there.\n\n"
        "Learn it in two minutes, play the computer, challenge friends, or run a league in your "
        "group. This bot is unofficial."
    )


def short_description() -> str:
    # Translators: Shown in the bot's profile. At most 120 characters.
    return _("Play the card game Red7 with friends, in a league, or against the computer.")


class Field(NamedTuple):
    text: Callable[[], str]
    read: Callable[[str], Awaitable[str]]
    write: Callable[[str, str], Awaitable[bool]]


async def publish(bot: Bot) -> None:
    """Telegram picks among these by each person's app. A chosen language's menu is set by chat."""

    async def long(code: str) -> str:
        return (await bot.get_my_description(code)).description

    async def short(code: str) -> str:
        return (await bot.get_my_short_description(code)).short_description

    try:
        await _set_menus(bot)
        await _describe(Field(description, long, bot.set_my_description))
        await _describe(Field(short_description, short, bot.set_my_short_description))
    except TelegramError as error:
        log.warning("The menus or descriptions are not set; the next start tries again: %s", error)


def _by_telegram_code() -> dict[str, str]:
    """Telegram takes two letters, and no code for those whose language has nothing of its own."""
    codes = [
        code.partition("-")[0] for code in languages.spoken() if code != settings.LANGUAGE_CODE
    ]
    others = {code: languages.nearest(code) for code in codes if len(code) == 2}
    return {"": settings.LANGUAGE_CODE} | others


async def _set_menus(bot: Bot) -> None:
    for code, language in _by_telegram_code().items():
        with translation.override(language):
            private, group = menus.private(), menus.group()
        await _patiently(bot.set_my_commands, private, BotCommandScopeAllPrivateChats(), code)
        await _patiently(bot.set_my_commands, group, BotCommandScopeAllGroupChats(), code)


async def _describe(field: Field) -> None:
    """Fills in what is empty. A host's own text stays, and ours would hide it, so ours go."""
    ours = {}
    for code, language in _by_telegram_code().items():
        with translation.override(language):
            ours[code] = field.text()
    shown = {code: await _patiently(field.read, code) for code in ours}
    hosts_own = shown[""] not in ("", ours[""])
    for code, text in ours.items():
        if hosts_own and shown[code] == text:
            await _patiently(field.write, "", code)
        elif not hosts_own and shown[code] in ("", ours[""]) and shown[code] != text:
            await _patiently(field.write, text, code)


async def _patiently(call: Callable[..., Awaitable[Answer]], *args: object) -> Answer:
    """Outlasts passing faults, since the next start may be months away."""
    pause = 0.1
    while True:
        try:
            return await call(*args)
        except RetryAfter as error:
            wait = error.retry_after
            await asyncio.sleep(wait.total_seconds() if isinstance(wait, timedelta) else wait)
        except BadRequest:
            raise
        except NetworkError:
            await asyncio.sleep(pause := min(2 * pause, 600))
