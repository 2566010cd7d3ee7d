"""One process: the web server and the bot, until a signal stops them."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connection
from django.utils.crypto import salted_hmac
from telegram.error import InvalidToken

from bot.playground import Telegram, load_playground, save_playground
from bot.receiving import webhook
from bot.receiving.receiver import Webhook
from bot.runtime import identity
from bot.runtime.loop import Loop
from bot.runtime.proxies import BadProxy
from bot.service import Config, Service
from bot.ui.buttons import links
from games.catalogue import GAMES
from red7site import sharing
from red7site.alerts import Lookout
from red7site.asgi import Site
from red7site.backups import folder
from red7site.backups.keeper import Keeper
from red7site.environment import Environment
from red7site.housekeeping import Housekeeper

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def serve(environment: Environment) -> None:
    if not environment.token and not environment.playground:
        raise CommandError("TELEGRAM_BOT_TOKEN must be set when DATABASE_URL is.")
    if environment.playground and environment.host not in LOOPBACK:
        raise CommandError(
            "RED7_HOST must be 127.0.0.1 for the playground; or set TELEGRAM_BOT_TOKEN."
        )
    with sharing.serving(), _listening(environment) as listener, _world(environment) as telegram:
        prepare_games()
        host = f"[{environment.host}]" if ":" in environment.host else environment.host
        address = f"http://{host}:{listener.getsockname()[1]}"
        config = (
            Config(telegram.token, f"{address}/playground/api", environment.paced)
            if telegram
            else bot_config(environment)
        )
        links.site = environment.public_url or address
        links.public = bool(environment.public_url) or environment.playground
        links.has_app = links.site.startswith("https://") or environment.playground
        banner = _banner(environment, address)
        connection.close()
        try:
            asyncio.run(_run(config, telegram, listener, environment, banner))
        except InvalidToken:
            raise CommandError(
                "TELEGRAM_BOT_TOKEN was refused by Telegram. Check it with BotFather."
            ) from None
        except BadProxy as error:
            raise CommandError(str(error)) from None
        except identity.OtherBot as error:
            raise CommandError(f"{error} {identity.REMEDY}") from None


def prepare_games() -> None:
    for game in GAMES.values():
        try:
            game.prepare()
        except OSError as error:
            raise CommandError(
                f"XDG_CACHE_HOME must be a folder in which {game.title} can keep its data: {error}"
            ) from None


def bot_config(environment: Environment) -> Config:
    secret = salted_hmac("red7.webhook", "", algorithm="sha256").hexdigest()
    hook = Webhook(environment.public_url + webhook.PATH, secret) if environment.webhook else None
    return Config(environment.token, environment.api_url, environment.paced, hook)


def _listening(environment: Environment) -> socket.socket:
    family = socket.AF_INET6 if ":" in environment.host else socket.AF_INET
    try:
        listener = socket.create_server((environment.host, environment.port), family=family)
    except OSError as error:
        raise CommandError(
            f"RED7_HOST and RED7_PORT cannot be listened on: {error.strerror}"
        ) from None
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def _world(environment: Environment) -> Iterator[Telegram | None]:
    if not environment.playground:
        yield None
        return
    path = environment.playground_file
    telegram = load_playground(path)
    try:
        yield telegram
    finally:
        save_playground(telegram, path)


def _banner(environment: Environment, address: str) -> list[str]:
    lines = [f"Database: {environment.database_name}"]
    if environment.playground:
        return [*lines, f"Admin: {address}/playground/admin", f"Playground: {address}/playground/"]
    lines.append(f"Backups: {environment.backups or 'off'}")
    lines.append(f"Admin: {links.site}/admin/")
    if not (environment.operators or User.objects.filter(is_superuser=True).exists()):
        lines.append("  To sign in, set RED7_OPERATORS to your id from /settings and send /admin,")
        lines.append("  or make an account: `make admin`, or `red7 createsuperuser`")
    return lines


class _WebServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        # It has to outlive the bot, whose last calls it may be answering.
        yield


async def _run(
    config: Config,
    telegram: Telegram | None,
    listener: socket.socket,
    environment: Environment,
    banner: list[str],
) -> None:
    service = Service(config)
    web = _WebServer(
        uvicorn.Config(
            Site(service, telegram),
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            forwarded_allow_ips=environment.proxies,
            timeout_graceful_shutdown=5,
        )
    )

    chores: dict[Loop, asyncio.Task[None]] = {}

    def begin(chore: Loop) -> None:
        chores[chore] = asyncio.create_task(chore.run())

    async def work() -> None:
        await service.start()
        # Only now is the database known to be this bot's.
        lookout = Lookout(service.sender)
        if not environment.playground:
            begin(lookout)
        if backups := folder.chosen():
            begin(Keeper(backups, service.roles, lookout))
        # All that is loaded by now stays, and looking through it for garbage would hold up taps.
        gc.freeze()
        gc.set_threshold(10_000)  # most of a turn's objects are gone before the next look
        # After each statement the bot waits this long for a thread that is drawing a page.
        sys.setswitchinterval(0.001)
        print(f"Red7 is running as @{service.bot.username}.", *banner, sep="\n", flush=True)
        await asyncio.Future()

    serving, working = asyncio.create_task(web.serve([listener])), asyncio.create_task(work())
    begin(Housekeeper(telegram, environment.playground_file))
    loop = asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(each, working.cancel)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        loop.add_signal_handler(signal.SIGHUP, working.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await working
    finally:
        await service.stop()
        for chore, task in chores.items():
            chore.stop()
            await task
        if telegram:
            telegram.close()
        web.should_exit = True
        await serving
