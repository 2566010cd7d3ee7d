from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db.transaction import atomic
from django.utils import timezone

from games.leagues.models import Act, League, Season
from games.leagues.presets import PRESETS
from games.matches import play
from games.matches.models import Match


@pytest.mark.parametrize(
    ("slug", "taps", "option", "hour"),
    [
        ("monthly", ["Monthly league", "3", "With the new month"], "table=3", 12),
        ("cup", ["Cup", "20", "Fri"], "target=20", 12),
        ("night", ["Club night", "5", "Fri", "19:00"], "rounds=5", 19),
        ("ladder", ["Ladder", "30", "Fri"], "days=30", 12),
    ],
)
def test_a_preset_takes_at_most_five_fields_or_taps(club, slug, taps, option, hour):
    club.say(club.admin, "/settings zone Tokyo")
    club.shift(timedelta(days=(7 - timezone.now().weekday()) % 7))  # to a Monday
    club.post(club.admin, "/league new Ours")
    for label in taps:
        club.tap(club.admin, label, club.group)
    league = League.objects.get()
    assert league.setup == PRESETS[slug].setup.changed(option)
    assert league.season.starts_at.astimezone(ZoneInfo("Asia/Tokyo")).hour == hour
    assert len(["name", *taps]) <= 5
    assert len(["name", "preset", *PRESETS[slug].fields()]) <= 5


def test_a_cup_is_run_from_the_chat_alone(club):
    club.league([*club.friends, club.admin], name="Winter Cup")
    assert "organisers" in club.tap(club.ann, "Cup", club.group).text
    for label in ("Cup", "10", "I'll start it myself", "Set up and start", "Start the season"):
        club.tap(club.admin, label, club.group)
    people = {each.first_name: each for each in (*club.friends, club.admin)}
    for stage in ("Quarter-final", "Semi-final", "Final"):
        assert f"{stage}, until" in club.post(club.ann, "/league")
        for match in list(Match.objects.filter(status="running")):
            loser = people[min(seat.player.name for seat in match.seating)]
            club.say(loser, f"/resign {match}")
            club.tap(loser, "Yes")
    assert "Champion: Eve" in club.post(club.ann, "/league")
    assert Match.objects.count() == 4
    assert Season.objects.get().status == "finished"


def test_a_typed_start_is_checked_and_shown_in_each_readers_zone(club):
    club.league([club.ann, club.bob])
    club.say(club.ann, "/settings zone Tokyo")
    assert "no day" in club.post(club.admin, "/league date 31 April")
    assert "in the past" in club.post(club.admin, "/league start yesterday")
    assert "can't read" in club.post(club.admin, "/league date soon")
    assert "don't know the time zone" in club.post(club.admin, "/league zone Xyzzy")
    assert "organisers" in club.post(club.ann, "/league date tomorrow")
    club.post(club.admin, "/league start in 3 days")
    club.post(club.admin, f"/league date {timezone.now() + timedelta(days=3):%d %B} 10:00")
    assert club.last(club.ann).text.count(", 19:00") == 1
    assert "Asia/Kolkata" in club.post(club.admin, "/league zone Mumbai")
    assert ", 13:30" in club.last(club.ann).text
    club.wait(timedelta(days=4))
    assert Match.objects.count() == 1


def test_a_night_is_checked_into_from_the_group_and_in_private(club):
    club.league([club.ann, club.bob, club.cat])
    club.post(club.admin, "/league preset night 3")
    club.post(club.admin, "/league start")
    club.tap(club.admin, "Open check-in now", club.group)
    assert "checked in" in club.tap(club.ann, "Check in").text
    assert "Fewer than two" in club.post(club.admin, "/league start talk=off")
    club.say(club.dan, "/start")
    assert "checked in" in club.tap(club.dan, "Check in", club.group).text
    club.wait(timedelta(minutes=5))
    assert {seat.player.name for seat in club.match.seating} == {"Ann", "Dan"}
    assert "from the next round" in club.tap(club.cat, "Check in").text
    atomic(play.resign)(club.match, club.match.mover)
    club.settle()
    assert League.objects.get().season.current_round.number == 2


@pytest.fixture
def both(club):
    league = club.league([club.ann, club.bob], "")
    club.tap(club.admin, "Start the season", club.group)
    club.post(club.admin, "/league new Cup")
    return league, League.objects.latest("pk")


def test_a_command_goes_to_the_only_league_that_it_can_apply_to(club, both):
    assert "You are in Cup" in club.post(club.ann, "/league join")
    assert "Friday League" in club.post(club.cat, "/fixtures")
    assert "Cup" in club.post(club.admin, "/league start")
    assert "Which league?" in club.post(club.ann, "/league")
    assert "Sign-up is open" in club.post(club.ann, "/league cup")


@pytest.mark.parametrize("private", [False, True])
def test_what_was_typed_survives_the_question_and_is_done_once(club, both, private):
    chat = club.admin.chat if private else club.group
    words = "/league set target=12 points=9,4,1,0 tiebreaks=wins,opponents,score days=33"
    assert club.say(club.admin, words, chat) == "Which league?"
    question, button = club.find("Cup", chat)
    if not private:
        assert "someone else" in club.press(club.ann, question, button.data).text
    club.press(club.admin, question, button.data)
    assert "already done" in club.press(club.admin, question, button.data).text
    assert [each.setup.days for each in League.objects.order_by("pk")] == [None, 33]
    assert Act.objects.filter(verb="set-up").count() == 1
