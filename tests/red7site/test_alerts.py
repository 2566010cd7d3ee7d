"""The operator hears of each trouble once, and once of its end."""

import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from bot.delivery import sender
from bot.models import Update
from bot.playground import Fault
from bot.receiving import receiver
from bot.runtime import troubles
from games.matches import timekeeping
from games.matches.models import Heartbeat
from games.notices.models import Notice
from games.players.models import Player
from red7site import alerts
from red7site.backups.folder import chosen
from red7site.doctor import upkeep
from tests.bot.runtime.test_troubles import in_the_bot
from tests.conftest import NOW

GB = 10**9


@pytest.fixture
def disk(monkeypatch):
    usage = SimpleNamespace(total=100 * GB, free=50 * GB)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage)
    return usage


@pytest.fixture
def watch(club, settings, disk):
    """Looks every two minutes for so long, and gives what Ann has been told meanwhile."""
    settings.OPERATORS, settings.BACKUPS = {club.ann.id}, None
    club.say(club.ann, "/start")

    def watch(minutes=2, each=lambda: None):
        before = club.ann.chat.last_message_id
        for _look in range(minutes // 2):
            club.shift(timedelta(minutes=2))
            in_the_bot(club, lambda: (each(), alerts.look(NOW)))
        club.settle()
        return [each.text for each in club.ann.chat.messages if each.id > before]

    return watch


def doctor():
    return {each.subject: str(each) for each in upkeep.examine()}


def test_a_disk_that_hovers_at_the_limit_is_one_trouble(club, watch, disk, settings):
    disk.free = 1.9 * GB
    (told,) = watch()
    assert "filling up, with 1.8\xa0GB left" in told
    assert not club.last(club.ann).silent
    assert doctor()["disk"].startswith("FAULT")
    disk.free = 2.1 * GB
    assert watch(20) == []

    settings.OPERATORS |= {club.bob.id}
    assert f"cannot write to {club.bob.id}" in doctor()["alerts"]
    club.say(club.bob, "/start")
    assert (watch(), len(club.heard(club.bob, "filling up"))) == ([], 1)

    disk.free = 9 * GB
    club.shift(timedelta(hours=1))  # unwatched, so it counts for nothing
    assert watch(10) == []
    assert watch(30) == ["✅ My server's disk has room again."]


def test_one_bug_in_many_matches_is_one_alert_and_only_if_it_repeats(club, watch, settings):
    def fail():
        for number in (1, 2):
            troubles.report(f"match {number}", f"<b> at /m/{'ab' * 16}")

    fail()
    assert watch(10) == []
    (told,) = watch(2, fail)
    assert told.endswith("match 1: <b> at /m/[key]")
    for number in (1, 2):
        troubles.over(f"match {number}")
    assert watch(10) + watch(4, fail) == []
    for number in (1, 2):
        troubles.over(f"match {number}")
    assert watch(20) == ["✅ The error has stopped: match"]


@pytest.mark.sets_aside
def test_work_set_aside_is_told_but_a_refused_alert_causes_none(club, watch, disk):
    Update.objects.create(key="1", state="failed", error="R7")
    (told,) = watch(4)
    assert ("/admin" in told, "R7" in told) == (True, False)
    Update.objects.filter(state="failed").delete()
    assert watch(20) == ["✅ No message is set aside any more."]

    disk.free = GB
    club.telegram.fault = lambda method, _: Fault(400, "no") if method == "sendMessage" else None
    watch()
    club.telegram.fault, disk.free = None, 9 * GB
    assert Notice.objects.filter(state="failed").count() == 1
    assert watch(20, lambda: troubles.report(sender.SUBJECT, "Cannot send")) == []
    assert not Notice.objects.filter(state="failed").exists()


def test_an_outage_is_told_while_it_lasts_if_that_is_possible_and_at_its_end(club, watch):
    def deaf():
        Heartbeat.objects.update(at=timezone.now() - timedelta(hours=3))
        troubles.report(receiver.SUBJECT, "Conflict")
        alerts.look(NOW)
        troubles.over(receiver.SUBJECT)
        Heartbeat.objects.update(at=timezone.now())

    def back(length):
        Heartbeat.objects.update(at=timezone.now() - length)
        timekeeping.note_contact()

    assert watch(2, lambda: back(timedelta(minutes=9))) == []
    (begun,) = watch(10, deaf)
    assert ("not reaching me" in begun, begun[-8:]) == (True, "Conflict")
    (ended,) = watch(2, lambda: back(timedelta(hours=3)))
    assert "outage of 3 hours" in ended.replace("\xa0", " ")
    assert watch(20) == []
    assert "of 3\xa0hours" in doctor()["outage"]


def test_a_backup_made_by_hand_mends_a_failing_one_at_once(club, watch, settings, tmp_path):
    settings.BACKUPS = tmp_path
    troubles.report("backups", "No room")
    club.shift(timedelta(seconds=5))
    chosen().make_daily(only_if_due=False)
    assert doctor()["backups"].startswith("ok")
    assert watch() == []


def test_a_failing_backup_is_over_only_once_one_is_made(club, watch, settings, tmp_path):
    assert "off" in doctor()["backups"]
    settings.BACKUPS = tmp_path
    troubles.report("backups", "No room")
    (told,) = watch()
    assert "RED7_BACKUPS" in told
    assert "(No room); none yet" in doctor()["backups"]
    troubles.reset()  # a restart
    troubles.save()
    troubles.over("backups")
    assert watch(20) == []
    made = chosen().make_daily(only_if_due=True)
    assert watch(20) == ["✅ The daily backup works again."]
    assert doctor()["backups"].startswith("ok    backups     the last is 20\xa0minutes old")
    club.shift(timedelta(days=2))
    assert doctor()["backups"].startswith("FAULT backups     the last is 2\xa0days old")
    made.write_bytes(made.read_bytes()[:-9])
    assert "is damaged" in doctor()["backups"]


def test_doctor_says_when_nobody_would_be_told(db, settings):
    assert "nobody would be told" in doctor()["alerts"]
    settings.OPERATORS = {7}
    assert "cannot write to 7, so nobody would be told" in doctor()["alerts"]
    Player.objects.create(telegram_id=7, reach="open")
    assert doctor()["alerts"] == "ok    alerts      go to 7"
