import os
import secrets
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import psycopg
import pytest
from django.conf import settings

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
def migrated(db, tmp_path):
    """Spares the host its migrations on SQLite, with a copy of the tests' own empty database."""

    def copy(name):
        if not POSTGRESQL:
            with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as source:
                source.execute("VACUUM INTO ?", [str(tmp_path / name)])
        return tmp_path / name

    return copy


@pytest.fixture
def telegram():
    return Telegram(token="123:Secret-Token_x")


@pytest.fixture
def host(tmp_path, telegram, database_url, migrated):
    migrated("red7.sqlite3")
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
