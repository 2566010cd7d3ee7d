"""The token and the webhook. Never `getUpdates`, which would break into a running bot's poll."""

import asyncio
from collections.abc import Generator
from datetime import timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from telegram import User, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from bot.runtime.proxies import BadProxy
from bot.service import Config, Service
from red7site.doctor.finding import Finding, age
from red7site.environment import Environment
from red7site.serve import bot_config

WEBHOOK_PORTS = (None, 443, 80, 88, 8443)
# Telegram tries a failing webhook again within two minutes, and keeps the error once it is over.
RECENT = timedelta(minutes=5)
# More than one poll takes.
BACKLOG = 100
OTHER_PROGRAM = "If it comes back, another program uses this token: stop that, or /revoke it."


def examine(environment: Environment) -> Generator[Finding, None, User | None]:
    """Gives the bot, if Telegram has said which it is."""
    if not environment.token:
        yield Finding(
            "token",
            "TELEGRAM_BOT_TOKEN is not set",
            "Set it, and the other variables, as for `serve`. Only the playground needs none.",
        )
        return None
    config = bot_config(environment)
    try:
        bot, info = asyncio.run(_ask(config))
    except BadProxy as error:
        yield Finding("token", "cannot be tried through this proxy", str(error))
    except InvalidToken:
        yield Finding(
            "token",
            f"refused by {config.api_url}",
            "Send /token to @BotFather, and put the answer in TELEGRAM_BOT_TOKEN.",
        )
    except TelegramError as error:
        yield Finding(
            "token",
            f"no answer from {config.api_url}: {error.message.splitlines()[0][:200]}",
            "Check TELEGRAM_API_URL, and this machine's network, DNS and firewall.",
        )
    else:
        yield Finding("token", f"@{bot.username}")
        yield _mode(config.webhook.url if config.webhook else "", info.url)
        yield _delivery(info)
        return bot
    return None


async def _ask(config: Config) -> tuple[User, WebhookInfo]:
    async with Service(config).bot as bot:
        return bot.bot, await bot.get_webhook_info()


def _mode(wanted: str, registered: str) -> Finding:
    if (port := urlsplit(wanted).port) not in WEBHOOK_PORTS:
        return Finding(
            "webhook",
            f"Telegram does not call port {port}",
            "Move the proxy and RED7_PUBLIC_URL to port 443, 8443, 88 or 80.",
        )
    if registered == wanted:
        return Finding("webhook", wanted or "off, so the bot polls")
    if not wanted:
        return Finding(
            "webhook",
            f"RED7_WEBHOOK is off, but Telegram sends updates to {registered}",
            f"Set RED7_WEBHOOK=on, or restart `serve`, which removes it. {OTHER_PROGRAM}",
        )
    return Finding(
        "webhook",
        f"should be {wanted}, but Telegram has {registered or 'none'}",
        f"Restart `serve`, which registers it or logs why it cannot. {OTHER_PROGRAM}",
    )


def _delivery(info: WebhookInfo) -> Finding:
    text = f"updates waiting at Telegram: {info.pending_update_count}"
    if info.url and info.last_error_date:
        text += f"; its last error, {age(info.last_error_date)} ago: {info.last_error_message}"
        if info.pending_update_count and timezone.now() - info.last_error_date < RECENT:
            return Finding(
                "delivery",
                text,
                "Check that `serve` runs, that the proxy passes the webhook on to it, and the "
                "certificate. A 403 means that processes differ in RED7_SECRET_KEY.",
            )
    if info.pending_update_count > BACKLOG:
        return Finding("delivery", text, "Start `serve`. If it is running, its log says why.")
    return Finding("delivery", text)
