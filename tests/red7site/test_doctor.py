import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from bot.models import Update
from bot.playground import Fault, api, bot_methods
from bot.playground.world import Webhook
from bot.runtime.roles import presence
from games.accounts import admission
from games.matches.models import Heartbeat, Match
from games.notices.models import Notice
from games.players.models import Player
from games.players.services import meet_group
from games.words import WORDS, dictionary
from red7site import sharing
from red7site.doctor import installed_games, upkeep
from tests.red7site.conftest import POSTGRESQL, needs_postgresql

# Nothing listens there, so the public address is one more fault wherever it is set.
SITE = "https://127.7.0.0:8443"
HOOK = f"{SITE}/telegram/webhook"


@pytest.fixture
def doctor(db, host, telegram, settings):
    """Runs it on a sound installation but for the changes, and gives each fault by subject."""
    Heartbeat.objects.create(pk=1, at=timezone.now() + timedelta(hours=1))
    api_url = host.variables["TELEGRAM_API_URL"]
    sound = replace(settings.ENVIRONMENT, token=telegram.token, api_url=api_url)

    def doctor(**changes):
        settings.ENVIRONMENT, out, failed = replace(sound, **changes), StringIO(), False
        try:
            call_command("doctor", stdout=out)
        except CommandError:
            failed = True
        assert "Secret-Token" not in out.getvalue()
        lines = out.getvalue().replace("\n ", " ").splitlines()
        faults = {line.split()[1]: line for line in lines if line.startswith("FAULT")}
        assert failed == bool(faults)
        return faults

    return doctor


def test_it_finds_nothing_wrong_with_a_sound_bot_and_only_reads(
    doctor, telegram, django_assert_max_num_queries
):
    telegram.push({"message": {}})
    with django_assert_max_num_queries(50) as queries:
        assert doctor() == {}
    assert {query["sql"].split()[0] for query in queries} <= {"SELECT", "PRAGMA"}
    assert [call.method for call in telegram.calls] == ["getMe", "getWebhookInfo"]
    assert (len(telegram.pending), telegram.newest_poll) == (1, None)


def test_a_token_that_is_missing_refused_or_unanswered(doctor, telegram):
    assert "is not set" in doctor(token="")["token"]
    assert "@BotFather" in doctor(token="123:Secret-Token_y")["token"]
    assert "TELEGRAM_API_URL" in doctor(api_url="http://127.0.0.1:1")["token"]
    telegram.fault = lambda *_: Fault(502, description=f"no way to {telegram.token}")
    assert "[token]" in doctor()["token"]


def test_a_webhook_that_disagrees_with_the_settings(doctor, telegram):
    hooked = {"webhook": True, "public_url": SITE}
    assert "Telegram has none" in doctor(**hooked)["webhook"]
    assert "port 8444" in doctor(webhook=True, public_url="https://127.7.0.0:8444")["webhook"]
    telegram.webhook = Webhook(f"https://old.example/{telegram.token}", None)
    assert "has https://old.example/[token]" in doctor(**hooked)["webhook"]
    assert "RED7_WEBHOOK is off" in doctor()["webhook"]
    telegram.webhook = Webhook(HOOK, None)
    assert list(doctor(**hooked)) == ["address"]


def test_a_webhook_error_counts_while_it_is_recent_and_updates_wait(doctor, telegram, monkeypatch):
    error = {"last_error_date": int(time.time()), "last_error_message": "Connection refused"}
    monkeypatch.setitem(
        api.METHODS, "getwebhookinfo", lambda *call: bot_methods.get_webhook_info(*call) | error
    )
    telegram.webhook = Webhook(HOOK, None)
    assert "delivery" not in doctor(webhook=True, public_url=SITE)
    telegram.push({"message": {}})
    assert "Connection refused" in doctor(webhook=True, public_url=SITE)["delivery"]
    error["last_error_date"] -= 3600
    assert "delivery" not in doctor(webhook=True, public_url=SITE)


def test_a_backlog_at_telegram(doctor, telegram):
    for _ in range(101):
        telegram.push({"message": {}})
    assert "Telegram: 101" in doctor()["delivery"]


def test_a_public_address_with_a_path(doctor):
    assert "has a path" in doctor(public_url=f"{SITE}/red7")["address"]


def test_migrations_that_are_missing_or_from_a_newer_version(doctor):
    applied = MigrationRecorder.Migration.objects
    applied.filter(app="sessions").delete()
    assert "sessions.0001_initial" in doctor()["migrations"]
    applied.create(app="matches", name="9999_future")
    assert "newer version" in doctor()["migrations"]


def test_a_missing_extra_is_mentioned_and_is_a_fault_once_a_match_needs_it(doctor, monkeypatch):
    assert "is off" not in str([*installed_games()])
    monkeypatch.setattr(dictionary, "PACKAGE", "not-installed")
    assert "Red Seven is off: install Red7 again with its [words] extra" in str(
        [*installed_games()]
    )
    assert doctor() == {}
    ann = Player.objects.create(name="Ann")
    running = {"status": "running", "mover": ann, "begun_at": timezone.now()}
    Match.objects.create(game=WORDS.name, rules={}, opener=ann, **running)
    assert "[words]" in doctor()["matches"]


def test_a_serve_that_is_silent_or_never_ran(doctor):
    Heartbeat.objects.update(at=timezone.now() - timedelta(hours=3))
    assert "3\xa0hours ago" in doctor()["serve"]
    Heartbeat.objects.all().delete()
    assert "never" in doctor()["serve"]


@pytest.mark.parametrize(
    ("name", "model", "fields", "since"),
    [("updates", Update, {}, "received_at"), ("notices", Notice, {"address": 1}, "created_at")],
)
def test_a_queue_with_old_or_failed_rows(doctor, name, model, fields, since):
    model.objects.create(**fields)
    assert doctor() == {}
    model.objects.update(**{since: timezone.now() - timedelta(hours=1)})
    assert "waiting: 1, the oldest for 1\xa0hour" in doctor()[name]
    model.objects.update(state="failed", error="KeyError in x.py")
    assert "set aside: 1, the last for: KeyError in x.py" in doctor()[name]


@needs_postgresql
def test_a_key_that_differs_from_a_serving_process(doctor, settings):
    with sharing.postgresql() as serve:
        serve.execute(presence())
        assert doctor() == {}
        settings.SECRET_KEY = "another"
        assert "RED7_SECRET_KEY" in doctor()["database"]


@needs_postgresql
def test_postgresql_gives_its_own_reason(host):
    done = host.run("doctor", DATABASE_URL=host.variables["DATABASE_URL"] + "_not")
    assert (done.returncode, "does not exist" in done.stdout) == (1, True)


@pytest.mark.skipif(POSTGRESQL, reason="the faults of a file")
def test_a_file_that_is_missing_or_damaged(doctor, host, monkeypatch):
    path = host.folder / "other.sqlite3"
    monkeypatch.setitem(connection.settings_dict, "NAME", path)
    assert f"there is no {path}" in doctor()["database"]
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE cards (name)")
    path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 4096)
    done = host.run("doctor", DATABASE_URL=f"sqlite:///{path}")
    assert (done.returncode, "is damaged" in done.stdout) == (1, True)


def test_it_names_the_groups_of_a_private_bot(db, settings):
    settings.PRIVATE, settings.OPERATORS = True, {7}
    for chat, title in (-1, "Friday club"), (-2, "Elsewhere"):
        meet_group(chat, title)
    admission.open_group(-1, by=7)
    (line,) = (str(each) for each in upkeep.examine() if each.subject == "private")
    assert line.endswith("is private, and open to these groups: Friday club")
