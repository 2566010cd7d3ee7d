"""Where we rely on a library for more than it promises."""

import ast
import re
import sqlite3
import sys
import tomllib
from contextlib import closing
from importlib.metadata import packages_distributions
from importlib.resources import files
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from games.leagues.scoring.ratings import MODEL
from red7site import housekeeping
from red7site.databases import LONGEST_LOG
from tests.bot.club import Club
from tests.red7site.conftest import POSTGRESQL

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
PACKAGES = ("bot", "games", "red7site")

needs_sqlite = pytest.mark.skipif(POSTGRESQL, reason="SQLite's log")


def test_every_library_that_we_import_is_declared():
    def plain(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    declared = set(map(plain, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["words"]))
    imported = set()
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                imported |= {each.name.partition(".")[0] for each in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    homes = packages_distributions()
    foreign = imported - sys.stdlib_module_names - set(PACKAGES)
    assert {name for name in foreign if not declared & set(map(plain, homes[name]))} == set()


def test_the_version_is_our_own(host):
    assert host.run("--version").stdout == f"red7 {PROJECT['version']}\n"


def test_time_zones_come_from_tzdata_and_not_from_the_system(host, tmp_path):
    (stale := tmp_path / "zoneinfo" / "Asia").mkdir(parents=True)
    (stale / "Tokyo").write_bytes((files("tzdata") / "zoneinfo" / "UTC").read_bytes())
    code = "import zoneinfo; print(timezone.now().astimezone(zoneinfo.ZoneInfo('Asia/Tokyo')))"
    code = f"from django.utils import timezone; {code}"
    assert host.shell(code, PYTHONTZPATH=str(stale.parent)).endswith("+09:00")


def test_newcomers_who_tie_get_the_same_rating_as_ever():
    rated = MODEL.rate([[MODEL.rating()] for _ in range(3)], ranks=[1.0, 1.0, 1.0])
    assert [(round(each.mu, 3), round(each.sigma, 3)) for (each,) in rated] == [(25, 8.205)] * 3


def test_serve_clears_sessions_that_have_expired(host):
    store = "Session.objects.create(session_key={0!r}, expire_date='{0}-01-01T00:00Z')".format
    host.shell(f"call_command('migrate'); {store('2001')}; {store('2999')}")
    host.serve()
    Club.until(lambda: host.shell("print(*Session.objects.all())") == "2999")


@needs_sqlite
def test_serve_keeps_sqlites_log_short(host):
    host.serve()
    file = host.folder / "red7.sqlite3"
    with closing(sqlite3.connect(file, isolation_level=None, timeout=20)) as other:
        other.execute("PRAGMA wal_autocheckpoint=0")
        other.execute(f"CREATE TABLE ballast AS SELECT zeroblob({2 * LONGEST_LOG})")
    Club.until(lambda: file.stat().st_size > 2 * LONGEST_LOG)
    Club.until(lambda: Path(f"{file}-wal").stat().st_size <= LONGEST_LOG)


@needs_sqlite
def test_no_checkpoint_can_meet_a_commit(transactional_db, host, monkeypatch):
    automatic = "connection.cursor().execute('PRAGMA wal_autocheckpoint').fetchone()"
    assert host.shell(f"from django.db import connection; print(*{automatic})") == "0"
    opened, attempts = housekeeping.connections.create_connection, []

    def write_meanwhile(execute, *statement):
        with (
            closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as other,
            pytest.raises(sqlite3.OperationalError, match="locked"),
        ):
            other.execute(f"DELETE FROM {Session._meta.db_table}")
        attempts.append(statement[0])
        return execute(*statement)

    def watched(alias):
        second = opened(alias)
        second.execute_wrappers.append(write_meanwhile)
        return second

    monkeypatch.setattr(housekeeping.connections, "create_connection", watched)
    housekeeping.checkpoint()
    assert attempts == ["PRAGMA wal_checkpoint(PASSIVE)"]
