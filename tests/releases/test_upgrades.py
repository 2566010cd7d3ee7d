"""What an earlier release stored opens whole, and its club plays on."""

import json
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.transaction import atomic

from bot.models import Panel
from bot.playground.storage import load_playground
from games.leagues.models import Fixture, Season
from games.matches.models import Match
from games.matches.replay import exported
from games.notices.services import waiting
from games.players.models import Player
from games.talk.models import Remark
from red7site.backups import archive
from red7site.replay import main as replay_command
from tests.conftest import NOW
from tests.games.leagues.office import Office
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
    assert Remark.objects.count() == (folder.parent.name != "0.1.0")
    assert 0 < Fixture.objects.filter(decided_at=None).count() < Fixture.objects.count()


@pytest.fixture(params=[f for f in FOLDERS if f.name == connection.vendor], ids=named)
def world(request, transactional_db):
    dumps.load((request.param / "database.sql").read_text(encoding="utf-8"))
    call_command("migrate", verbosity=0)
    assert_whole(request.param)
    assert waiting().count() == 2
    return load_playground(request.param / "telegram.json"), NOW + timedelta(hours=1)


def button(user, match, label):
    heading = re.compile(rf"^Your turn · {match}\b", re.MULTILINE)
    message = next(each for each in reversed(user.chat.messages) if heading.search(each.text))
    return message, next(each.data for each in message.buttons if label in each.text)


@pytest.fixture
def stored_buttons(world):
    """Found before the bot starts, which may post those hands anew."""
    ann, bob, *_others = world[0].users.values()
    words, cards = Match.objects.order_by("pk")[:2]
    return button(ann, words, "Place it for 72"), button(bob, cards, "R6")


def test_a_club_plays_on_with_the_buttons_sent_before_the_upgrade(stored_buttons, club):
    anns, bobs = stored_buttons
    words, cards = Match.objects.order_by("pk")[:2]
    assert str(Match.objects.filter(seats__player__name="Cat", ended_at=None).first()) in (
        club.heard(club.cat, "#")[-1].text
    )
    assert club.last(club.group).text.startswith(f"Red7 {cards}")

    club.press(club.ann, *anns)
    assert club.steps(words)[-1] == "word H8 across FOUET CCCCC"
    club.press(club.bob, *bobs)
    club.press(club.bob, *button(club.bob, cards, "End turn"))
    assert club.steps(cards)[2:] == ["play R6", "end"]
    club.say(club.bob, f"/word {words} H8 across FOUETS")
    club.press(club.bob, *button(club.bob, words, "Place it"))
    assert club.steps(words)[-1].endswith("FOUETS C extends")

    while match := Match.objects.exclude(league_name="").filter(ended_at=None).first():
        club.shift(timedelta(minutes=2))
        club.say(club.telegram.users[match.mover.telegram_id], f"/pass {match}")
    assert not Fixture.objects.filter(decided_at=None).exists()
    assert Season.objects.get(number=1).ended_at


@pytest.mark.parametrize("folder", FOLDERS, ids=named)
def test_a_backup_from_either_kind_of_database_replaces_one_that_is_in_use(
    folder, transactional_db
):
    atomic(Office(None).found)(["Zoe", "Yan"], "")
    Panel.objects.create(chat=-1, match=Match.objects.get(), message_id=1)
    archive.load(folder / "backup.gz", archive.check(folder / "backup.gz"))
    assert_whole(folder)
    assert not Player.objects.filter(name="Zoe").exists()


@pytest.mark.parametrize("folder", FOLDERS, ids=named)
def test_records_and_their_seals_are_accepted(folder, capsys):
    assert replay_command([str(folder / "records.jsonl"), "--json"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 8


def test_there_is_a_fixture_for_this_kind_of_database():
    assert connection.vendor in [folder.name for folder in FOLDERS]
