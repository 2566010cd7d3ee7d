"""A fault that repeats reaches the log, `doctor` and the admin, and leaves them when it is over."""

import asyncio
import errno
import sqlite3
from contextlib import closing
from datetime import timedelta

import psycopg
import pytest
import time_machine
from django.db import Error, connection, transaction
from django.utils import timezone

from bot.jobs import timekeeper
from bot.models import Trouble
from bot.runtime import database, faults, troubles
from red7site.doctor import database as doctor
from tests.red7site.conftest import POSTGRESQL, needs_postgresql

needs_sqlite = pytest.mark.skipif(POSTGRESQL, reason="the faults of a file")


@pytest.fixture(autouse=True)
def _no_earlier_troubles():
    troubles.reset()
    yield
    troubles.reset()


def error_of(statement):
    with pytest.raises(Error) as caught, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)
    return caught.value


def in_the_bot(club, work):
    return asyncio.run_coroutine_threadsafe(database.run(work), club._loop).result()


def test_a_loop_that_keeps_failing_is_shown_until_it_works(
    club, monkeypatch, caplog, settings, admin_client
):
    def findings():
        return [str(each) for each in doctor.examine(settings.ENVIRONMENT) if each.remedy]

    rounds = []

    async def broken(self):
        rounds.append(self)
        raise KeyError("R7 O6")

    with monkeypatch.context() as patch:
        patch.setattr(timekeeper.Timekeeper, "round", broken)
        club.until(lambda: len(rounds) > 1 and Trouble.objects.exists())
        (finding,) = findings()
        assert "with the timekeeper" in finding
        assert "KeyError in test_troubles.py" in finding
        assert "KeyError in test_troubles.py" in admin_client.get("/admin/").text
    club.until(lambda: not Trouble.objects.exists())
    assert findings() == []
    assert "keeps failing" not in admin_client.get("/admin/").text
    assert caplog.text.count("Trouble with the timekeeper") == 1
    assert "The trouble with the timekeeper is over" in caplog.text


@needs_sqlite
def test_a_full_disk_is_named_and_loses_no_update(club, caplog, admin_client):
    def limit(pages):
        def apply():
            with connection.cursor() as cursor:
                cursor.execute(f"PRAGMA max_page_count={pages}")

        options = connection.settings_dict["OPTIONS"]
        options["init_command"] = f"{usual}; PRAGMA max_page_count={pages}"
        in_the_bot(club, apply)

    usual = connection.settings_dict["OPTIONS"]["init_command"]
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
    limit(1)
    try:
        club.telegram.say(club.ann, club.ann.chat, "/help " + "é" * 4000)
        club.until(lambda: "The disk is full" in caplog.text)
        assert "The disk is full" in admin_client.get("/admin/").text
    finally:
        limit(2**30)
        connection.settings_dict["OPTIONS"]["init_command"] = usual
    club.settle()
    assert club.last(club.ann)
    club.until(lambda: not troubles.current())


def test_a_statement_that_is_too_much_for_the_database_is_the_fault_of_the_work(db):
    columns = ", ".join(["1"] * 3000)
    error = error_of(f"SELECT {columns}")
    assert not faults.of_the_database(error)
    assert faults.describe(error).startswith("The database says: t")


def test_the_message_of_any_other_error_is_left_out(db):
    Trouble.objects.create(subject="R7", since=timezone.now(), last_at=timezone.now())
    error = error_of("INSERT INTO bot_trouble SELECT * FROM bot_trouble")
    assert faults.describe(error).startswith("IntegrityError in ")
    assert faults.describe(OSError(errno.ENOSPC, "")) == "The disk is full"


@needs_postgresql
@pytest.mark.parametrize(
    ("condition", "passing"), [("deadlock_detected", True), ("disk_full", False)]
)
def test_postgresqls_own_faults_are_told_apart(db, condition, passing):
    error = error_of(f"DO $$ BEGIN RAISE {condition}; END $$")
    assert isinstance(error.__cause__, psycopg.Error)
    assert (faults.of_the_database(error), faults.passing(error)) == (True, passing)
    assert (faults.describe(error) == "The disk is full") != passing


@needs_sqlite
def test_a_busy_database_is_a_trouble_only_if_it_stays_busy(transactional_db, caplog):
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        connection.cursor().execute("PRAGMA busy_timeout=0")
        with pytest.raises(Error) as busy:
            Trouble.objects.update(cause="")
    connection.close()
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        for lasts in (False, True):
            troubles.report("league 1", busy.value)
            traveller.shift(timedelta(seconds=6))
            assert (troubles.current(), caplog.text) == ([], "")
            if not lasts:
                troubles.over("league 1")
        troubles.report("league 1", busy.value)
        assert "league 1: The database says: database is locked" in caplog.text


def test_a_trouble_outlasts_a_restart_until_its_work_succeeds_or_is_gone(db):
    with time_machine.travel(timezone.now()) as traveller:
        for subject in ("league 1", "league 2"):
            troubles.report(subject, "It broke")
        troubles.save()
        troubles.reset()
        troubles.save()
        troubles.over("league 1")
        troubles.save()
        assert [str(each) for each in Trouble.objects.all()] == ["league 2: It broke"]
        traveller.shift(timedelta(hours=1))
        assert troubles.current() == []
        troubles.save()
        assert not Trouble.objects.exists()
