"""`doctor --chat`: tries what we rely on in a real chat. It needs no database, and never polls."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from django.utils import translation
from telegram.error import (
    BadRequest,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TelegramError,
)

from bot.runtime.proxies import BadProxy
from bot.ui.buttons import links
from bot.ui.screen import Screen
from games.players import languages
from red7site.doctor.assumptions import Assumption, Attempts, Broken, Untried, greeting
from red7site.doctor.finding import Finding
from red7site.doctor.trial import Trial
from red7site.environment import Environment

REPORT = "Send these lines to Red7's maintainers."
AGAIN = "Check the network, and run this again."


def examine(environment: Environment, chat: int, report: Callable[[Finding], None]) -> None:
    """Reports each finding as it is made, since the whole takes half a minute."""

    async def run() -> None:
        trial = Trial(environment, chat)
        try:
            await trial.bot.initialize()
            async for finding in _findings(trial, environment.public_url):
                report(finding)
        finally:
            await trial.tidy()
            await trial.bot.shutdown()
            if trial.standing:
                text = f"test messages that could not be deleted: {len(trial.standing)}"
                report(Finding("chat", text, "Delete them by hand."))

    try:
        if not environment.token:
            raise InvalidToken
        asyncio.run(run())
    except (TelegramError, BadProxy):
        report(Finding("chat", "not tried", "Mend the token's fault, and run this again."))


async def _findings(trial: Trial, site: str) -> AsyncIterator[Finding]:
    links.username = trial.bot.username
    with suppress(TelegramError):
        member = await trial.bot.get_chat_member(trial.chat, trial.chat)
        trial.language = languages.nearest(member.user.language_code or "")
    with translation.override(trial.language):
        try:
            first = await trial.show(Screen(greeting()))
        except (BadRequest, Forbidden) as error:
            yield Finding(
                "chat",
                f"the bot cannot write to {trial.chat}: {_words(error)}",
                f"Open https://t.me/{links.username} from that account and press Start, or "
                "unblock it. The id is the number that /settings shows.",
            )
            return
        except TelegramError as error:
            yield Finding("chat", f"no answer: {type(error).__name__}", AGAIN)
            return
        yield Finding("chat", f"the bot can write to {trial.chat}")
        # Without an https address of our own, any will show whether the button is taken.
        app = f"{site}/app/" if site.startswith("https://") else "https://example.org/app/"
        for assumption in Attempts(trial, first["message_id"], app).all():
            yield await _tried(assumption)


async def _tried(assumption: Assumption) -> Finding:
    subject, holds, otherwise, attempt = assumption
    try:
        await attempt()
    except Untried as why:
        return Finding(subject, f"not tried, as {why}", note=True)
    except (Broken, TelegramError) as error:
        if _is_no_answer(error):
            return Finding(subject, f"not tried, for want of an answer: {_words(error)}", AGAIN)
        return Finding(
            subject, f"assumed: {holds}. Found: {_words(error)}", f"{otherwise} {REPORT}"
        )
    return Finding(subject, holds)


def _is_no_answer(error: Exception) -> bool:
    return isinstance(error, NetworkError | RetryAfter) and not isinstance(error, BadRequest)


def _words(error: Exception) -> str:
    return str(error).partition("\n")[0][:200]
