"""What an earlier release stored opens whole, and its club plays on."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from bot.models import Panel
from bot.playground.storage import load_playground
from games.leagues.models import Fixture, Season
from games.matches.models import Match
from games.matches.replay import exported
from games.notices.services import waiting
from games.players.models import Player
from red7site.backups import archive
from red7site.replay import main as replay_command
from tests.conftest import NOW
from tests.releases import dumps

FOLDERS = sorted(Path(__file__).parent.glob("[0-9]*/*"))


def named(folder):
    return f"{folder.parent.name}-{folder.name}"


def assert_whole(folder):
    stored = [json.loads(line) for line in (folder / "records.jsonl").read_text().splitlines()]
    for match, record in zip(Match.objects.order_by("pk"), stored, strict=True):
        assert record.items() <= exported(match).items()
    assert Player.objects.get(name="Cat").time_zone == "Europe/Lisbon"
    assert Player.objects.get(name="Dan").speaks == "fr"
    assert 0 < Fixture.objects.filter(decided_at=None).count() < Fixture.objects.count()


@pytest.fixture(params=[f for f in FOLDERS if f.name == connection.vendor], ids=named)
def world(request, transactional_db):
    dumps.load((request.param / "database.sql").read_text(encoding="utf-8"))
    call_command("migrate", verbosity=0)
    assert_whole(request.param)
    assert waiting().count() == 2
    return load_playground(request.param / "telegram.json"), NOW + timedelta(hours=1)


def old_button(user, match, label):
    messages = (each for each in reversed(user.chat.messages) if f"· {match} " in each.text)
    message = next(each for each in messages if each.text.startswith("Your turn"))
    return message, next(button.data for button in message.buttons if label in button.text)


def test_a_club_plays_on_with_the_buttons_sent_before_the_upgrade(club):
    words, cards = Match.objects.order_by("pk")[:2]
    assert str(Match.objects.filter(seats__player__name="Cat", ended_at=None).first()) in (
        club.heard(club.cat, "#")[-1].text
    )
    assert club.last(club.group).text.startswith(f"Red7 {cards}")

    club.press(club.ann, *old_button(club.ann, words, "Place it for 72"))
    assert club.steps(words)[-1] == "word H8 across FOUET CCCCC"
    club.press(club.bob, *old_button(club.bob, cards, "R6"))
    club.press(club.bob, *old_button(club.bob, cards, "End turn"))
    assert club.steps(cards)[2:] == ["play R6", "end"]
    club.say(club.bob, f"/word {words} H8 across FOUETS")
    club.press(club.bob, *old_button(club.bob, words, "Place it"))
    assert club.steps(words)[-1].endswith("FOUETS C extends")

    while match := Match.objects.exclude(league_name="").filter(ended_at=None).first():
        club.shift(timedelta(minutes=2))
        club.say(club.telegram.users[match.mover.telegram_id], f"/pass {match}")
    assert not Fixture.objects.filter(decided_at=None).exists()
    assert Season.objects.get(number=1).ended_at


@pytest.mark.parametrize("folder", FOLDERS, ids=named)
def test_a_backup_is_restored_whole_on_either_kind_of_database(folder, transactional_db):
    archive.load(folder / "backup.gz", archive.check(folder / "backup.gz"))
    assert_whole(folder)


def test_an_old_backup_replaces_a_database_that_has_been_played_in_since(club):
    club.stop()
    assert Panel.objects.exists()
    archive.load(FOLDERS[0] / "backup.gz", archive.check(FOLDERS[0] / "backup.gz"))
    assert_whole(FOLDERS[0])


@pytest.mark.parametrize("folder", FOLDERS, ids=named)
def test_records_and_their_seals_are_accepted(folder, capsys):
    assert replay_command([str(folder / "records.jsonl"), "--json"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 8


def test_there_is_a_fixture_for_this_kind_of_database():
    assert connection.vendor in [folder.name for folder in FOLDERS]
