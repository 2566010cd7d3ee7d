import os
import secrets
from urllib.parse import urlsplit

import psycopg
import pytest

from bot.playground import Telegram
from tests.bot.club import Club
from tests.bot.playground.server import serving
from tests.host import Host

POSTGRESQL = os.environ.get("DATABASE_URL", "").startswith("postgres")
needs_postgresql = pytest.mark.skipif(not POSTGRESQL, reason="DATABASE_URL names no PostgreSQL")


@pytest.fixture
def database_url():
    """An empty PostgreSQL database if the tests run on one; else nothing, which means SQLite."""
    if not POSTGRESQL:
        yield ""
        return
    server, name = os.environ["DATABASE_URL"], f"test_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def telegram():
    return Telegram(token="123:Secret-Token_x")


@pytest.fixture
def host(tmp_path, telegram, database_url):
    with serving(telegram) as url:
        host = Host(
            tmp_path,
            TELEGRAM_BOT_TOKEN=telegram.token,
            TELEGRAM_API_URL=f"{url}api",
            DATABASE_URL=database_url,
            RED7_SEND_LIMITS="off",
        )
        yield host
        host.close()


@pytest.fixture
def begin(telegram):
    """Begins a match, with whichever process is serving. Gives its mover and the other player."""

    def begin():
        players = [telegram.add_user(name) for name in ("Ann", "Bob")]
        group = telegram.add_group("Club", players)
        telegram.add_bot(group, players[0])
        for player in players:
            telegram.say(player, player.chat, "/start")
        for player, command in zip([*players, players[0]], ("new", "join", "begin"), strict=True):
            telegram.say(player, group, f"/{command}@red7bot")
        Club.until(lambda: all(Club.heard(player, "Your hand") for player in players))
        Club.until(lambda: any(Club.heard(player, "Your turn") for player in players))
        return sorted(players, key=lambda player: not Club.heard(player, "Your turn"))

    return begin
