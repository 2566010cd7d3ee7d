"""The backups that nobody asks for."""

import asyncio
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection, connections

from bot.models import Upkeep
from bot.runtime import database, troubles
from bot.runtime.loop import Loop
from games.players.models import Player
from red7site import sharing
from red7site.backups import archive
from red7site.backups.folder import Folder, chosen
from red7site.backups.keeper import Keeper
from red7site.environment import BadSetting, read_environment
from tests.bot.club import Club
from tests.conftest import NOW
from tests.red7site.test_backup import tables
from tests.releases import dumps
from tests.releases.test_upgrades import FOLDERS


@pytest.fixture
def clock():
    with time_machine.travel(NOW, tick=False) as traveller:
        yield traveller


@pytest.fixture
def folder(transactional_db, settings, tmp_path, clock):
    settings.BACKUPS = tmp_path / "backups"
    return chosen()


def one_round(folder, *, in_charge):
    async def run():
        await Keeper(folder, SimpleNamespace(holds=lambda _role: in_charge), Loop()).round()
        await database.run(connections.close_all)

    asyncio.run(run())


def test_serve_tells_of_a_failing_backup_and_makes_it_up_at_the_next_start(
    host, telegram, tmp_path
):
    ann, place = telegram.add_user("Ann"), tmp_path / "backups"
    host.variables |= {"RED7_BACKUPS": "on", "RED7_OPERATORS": str(ann.id)}
    serve = host.serve()
    telegram.say(ann, ann.chat, "/start")
    telegram.say(ann, ann.chat, "/forgetme")
    Club.until(lambda: Club.heard(ann, "backups for a week"))
    serve.stop()

    shutil.rmtree(place, ignore_errors=True)
    place.write_text("in the way")
    serve = host.serve()
    Club.until(lambda: Club.heard(ann, f"{place}: a file is there"))
    serve.stop()

    place.unlink()
    serve = host.serve()
    Club.until(lambda: "Backed up to" in serve.output)
    (made,) = place.glob("red7-bot123-*-daily.jsonl.gz")
    assert (place.stat().st_mode & 0o777, made.stat().st_mode & 0o777) == (0o700, 0o600)
    assert archive.check(made)
    assert not Folder(place, "123").is_due()
    assert len(Club.heard(ann, "backup is failing")) == 1


def test_a_week_is_kept_and_nothing_else_is_touched(folder, clock):
    Player.objects.create(name="Ann")
    others = [Folder(folder.path, "99").make_daily(only_if_due=True), folder.path / "mine.jsonl.gz"]
    others[1].touch()
    (draft := folder.path / ".red7-2027-01-01-000000-daily.jsonl.gz.x1").touch()
    for _half_day in range(18):
        folder.make_daily(only_if_due=True)
        folder.prune()
        clock.shift(timedelta(hours=12))
    assert [each.age.days for each in folder.kept()] == [1, 2, 3, 4, 5, 6, 7]
    assert [path.exists() for path in (*others, draft)] == [True, True, False]

    newest, last_good, *_older = (each.path for each in folder.kept())
    newest.write_bytes(newest.read_bytes()[:-9])
    clock.shift(timedelta(days=30))
    folder.prune()
    assert [each.path for each in folder.kept()] == [last_good]


def test_a_backup_that_does_not_read_back_is_not_kept(folder, monkeypatch):
    whole = archive.write
    monkeypatch.setattr(archive, "write", lambda file: (whole(file), file.truncate(200)))
    with pytest.raises(CommandError, match="not a whole backup"):
        folder.make_daily(only_if_due=True)
    assert not list(folder.path.glob("*jsonl*"))


def test_only_the_process_in_charge_makes_them_and_the_others_let_theirs_go(folder, clock):
    one_round(folder, in_charge=True)
    assert (folder.path.exists(), troubles.current()) == (False, [])
    Player.objects.create(name="Ann")
    old = folder.make_daily(only_if_due=True)
    clock.shift(timedelta(days=8))
    one_round(folder, in_charge=False)
    assert ([each.path for each in folder.kept()], troubles.current()) == ([old], [])
    Upkeep.objects.update(backed_up_at=NOW + timedelta(days=8), backed_up_in="other:/backups")
    one_round(folder, in_charge=False)
    assert folder.kept() == []


def test_an_old_database_is_migrated_only_once_it_is_backed_up_as_it_was(folder, clock):
    release = next(each for each in FOLDERS if each.name == connection.vendor)
    dumps.load((release / "database.sql").read_text(encoding="utf-8"))
    try:
        due = sharing.migrations_due()
        folder.path.write_text("in the way")
        with pytest.raises(CommandError, match=r"Nothing was migrated.*a file is there"):
            sharing.migrate()
        assert sharing.migrations_due() == due
        folder.path.unlink()
        folder.make_before_migration()  # as by a start whose migration failed
        clock.shift(timedelta(seconds=5))
    finally:
        call_command("migrate", verbosity=0)
    clock.shift(timedelta(seconds=5))
    sharing.migrate()
    (kept,) = folder.kept()
    assert kept.at == NOW + timedelta(seconds=5)
    assert archive.header(kept.path) == archive.header(release / "backup.gz")
    assert tables(kept.path) == tables(release / "backup.gz")


def test_one_setting_moves_or_stops_them(monkeypatch):
    def place(value, token="1:a"):
        monkeypatch.setenv("RED7_BACKUPS", value)
        monkeypatch.setenv("TELEGRAM_BOT_TOKEN", token)
        return read_environment().backups

    monkeypatch.delenv("DATABASE_URL", raising=False)
    assert place("") == read_environment().data_dir / "backups"
    assert (str(place("/mnt/b")), place("off"), place("", token="")) == ("/mnt/b", None, None)
    with pytest.raises(BadSetting, match="RED7_BACKUPS must be off, or a folder"):
        place("of")
