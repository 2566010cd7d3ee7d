"""The environment variables, read and checked."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from environs import Env, validate
from platformdirs import user_data_path

from games.core.errors import GameError
from games.core.reading import Json
from games.words import WORDS, read_box
from red7site.databases import POSTGRESQL, SQLITE, tuned
from red7site.private_files import SHORTEST_KEY, generated_key


class BadSetting(Exception):
    """Its message is one line that names the variable, and never holds a secret."""


@dataclass(frozen=True)
class Environment:
    token: str = field(repr=False)
    secret_key: str = field(repr=False)
    database: dict[str, Any] = field(repr=False)
    database_setting: str  # the variable that chose it
    data_dir: Path
    backups: Path | None  # the folder, unless they are off
    api_url: str
    host: str
    port: int
    public_url: str
    proxies: list[str]  # whose X-Forwarded headers are believed
    operators: frozenset[int]  # Telegram ids
    private: bool
    webhook: bool
    paced: bool
    house_rules: dict[str, Json]  # for each game, what the host has changed in its rules

    @property
    def playground(self) -> bool:
        return not self.token and self.database_setting != "DATABASE_URL"

    @property
    def playground_file(self) -> Path:
        """Where the playground keeps its chats."""
        return self.data_dir / "playground.json"

    @property
    def private_files(self) -> list[Path]:
        """All that hold hands or the key. The playground's are there beside a real bot's too."""
        own = ["secret-key", "red7.sqlite3", "playground.sqlite3", self.playground_file.name]
        chosen = [Path(self.database["NAME"])] if self.database["ENGINE"] == SQLITE else []
        return [*(self.data_dir / name for name in own), *chosen]

    @property
    def database_name(self) -> str:
        name = self.database["NAME"]
        if self.database["ENGINE"] == POSTGRESQL:
            return f"PostgreSQL database {name} on {self.database['HOST'] or 'this machine'}"
        return f"{name} (the playground's, as no token is set)" if self.playground else str(name)


def read_environment() -> Environment:
    # Service files and compose files set a variable to nothing to mean that it is not set.
    for name, value in list(os.environ.items()):
        if name.startswith(("RED7_", "TELEGRAM_", "DATABASE_URL")):
            os.environ[name] = value.strip()
            if not value.strip():
                del os.environ[name]
    env = Env()
    with _checking("TELEGRAM_BOT_TOKEN", "the token as BotFather gave it, like 123456:ABC-def"):
        token = env.str("TELEGRAM_BOT_TOKEN", "", validate=validate.Regexp(r"[\w:-]*\Z", re.ASCII))
    with _checking("RED7_PORT", "a port number"):
        port = env.int("RED7_PORT", 8000, validate=validate.Range(0, 65535))
    with _checking("RED7_SEND_LIMITS", "on or off"):
        paced = env.bool("RED7_SEND_LIMITS", bool(token))
    with _checking("RED7_WEBHOOK", "on or off"):
        webhook = env.bool("RED7_WEBHOOK", False)
    with _checking("RED7_PROXIES", "addresses or networks, like 127.0.0.1,172.16.0.0/12"):
        listed = env.list("RED7_PROXIES", ["127.0.0.1", "::1"])
        proxies = [str(ip_network(each.strip())) for each in listed]
    with _checking("RED7_OPERATORS", "Telegram ids, like 12345678,87654321, and not usernames"):
        operators = frozenset(
            map(_person_id, re.findall(r"[^\s,]+", env.str("RED7_OPERATORS", "")))
        )
    with _checking("RED7_PRIVATE", "on or off"):
        private = env.bool("RED7_PRIVATE", False)
    if private and not operators:
        raise BadSetting(
            "RED7_OPERATORS must hold your Telegram id when RED7_PRIVATE is on, "
            "or nobody could let anyone in."
        )
    public_url = _address(env, "RED7_PUBLIC_URL", "")
    if webhook and not public_url.startswith("https://"):
        raise BadSetting("RED7_PUBLIC_URL must be an https address when RED7_WEBHOOK is on.")
    data_dir = env.path("RED7_DATA_DIR", user_data_path("red7")).expanduser().absolute()
    with _checking("RED7_DATA_DIR", f"a folder that can be written to, unlike {data_dir}"):
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        secret_key = env.str("RED7_SECRET_KEY", "") or generated_key(data_dir / "secret-key")
    if len(secret_key) < SHORTEST_KEY:
        raise BadSetting(f"RED7_SECRET_KEY must have at least {SHORTEST_KEY} characters.")
    backups = _backups(env, data_dir / "backups")
    url = env.str("DATABASE_URL", "")
    own_file = data_dir / ("red7.sqlite3" if token else "playground.sqlite3")
    return Environment(
        token=token,
        secret_key=secret_key,
        database=tuned(_database(url) if url else {"ENGINE": SQLITE, "NAME": own_file}),
        database_setting="DATABASE_URL" if url else "RED7_DATA_DIR",
        data_dir=data_dir,
        backups=backups if token or url else None,
        api_url=_address(env, "TELEGRAM_API_URL", "https://api.telegram.org"),
        host=env.str("RED7_HOST", "127.0.0.1"),
        port=port,
        public_url=public_url,
        proxies=proxies,
        operators=operators,
        private=private,
        webhook=webhook,
        paced=paced,
        house_rules=_house_rules(env),
    )


@contextmanager
def _checking(name: str, wanted: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            raise BadSetting(f"{name}: the disk is full.") from None
        raise BadSetting(f"{name} must be {wanted}.") from None


def _person_id(text: str) -> int:
    if not re.fullmatch("[1-9][0-9]{0,17}", text):
        raise ValueError
    return int(text)


def _address(env: Env, name: str, default: str) -> str:
    address = env.str(name, default).rstrip("/")
    with _checking(name, "an address that starts with https:// or http://"):
        parts = urlsplit(address)
        if address and not (
            parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        ):
            raise ValueError
    return address


def _backups(env: Env, usual: Path) -> Path | None:
    with _checking("RED7_BACKUPS", "off, or a folder's whole path, like /var/backups/red7"):
        if env.str("RED7_BACKUPS", "").startswith(("/", "~/")):
            return env.path("RED7_BACKUPS").expanduser()
        return usual if env.bool("RED7_BACKUPS", True) else None


def _house_rules(env: Env) -> dict[str, Json]:
    box = env.path("RED7_WORDS_BOX", None)
    try:
        return {WORDS.name: read_box(box.expanduser())} if box else {}
    except GameError as error:
        raise BadSetting(f"RED7_WORDS_BOX: {error}") from None


def _database(url: str) -> dict[str, Any]:
    with _checking("DATABASE_URL", "postgres://user:password@host/name or sqlite:////path"):
        database: dict[str, Any] = dict(dj_database_url.parse(url))
        if database["ENGINE"] not in (SQLITE, POSTGRESQL) or database["NAME"] in ("", ":memory:"):
            raise ValueError
    if database["ENGINE"] == SQLITE and database.get("OPTIONS", {}).keys() - {"timeout"}:
        raise BadSetting("DATABASE_URL can give SQLite no option but its timeout.")
    return database
