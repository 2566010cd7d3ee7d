"""A season as its members hear of it."""

from datetime import timedelta

from django.db.transaction import atomic

from bot.ui import league_result
from games.leagues.models import Fixture
from games.leagues.services import rulings, runner
from games.matches import play
from games.matches.models import Match
from games.players.models import Player
from tests.bot.screens.heights import height_of_last
from tests.games.leagues.office import BY


def start(club, players, options):
    """Gives what each has been sent since. They were away when it began."""
    club.league(players)
    club.go_away()
    before = {user: club.last(user).id for user in players}
    club.post(club.admin, f"/league start scoring=basic {options}")
    if club.heard(club.group, "⚠️"):
        club.tap(club.admin, "Start the season", club.group)
    return lambda user: [m for m in user.chat.messages if m.from_bot and m.id > before[user]]


def match_of(*users):
    found = Match.objects.filter(ended_at=None)
    for user in users:
        found = found.filter(seats__player__telegram_id=user.id)
    return found.get()


def beats(club, winner, loser):
    atomic(play.resign)(match_of(winner, loser), Player.objects.get(telegram_id=loser.id))
    club.settle()


def test_a_season_starts_with_one_message_and_one_sound(club):
    Player.objects.update_or_create(telegram_id=club.ann.id, defaults={"time_zone": "Asia/Tokyo"})
    sent = start(club, club.friends, "days=10")
    club.wait(timedelta(minutes=5))
    (opening,) = club.heard(club.ann, "The season has begun")
    assert all(name in opening.text for name in ("Bob", "Cat", "Dan"))
    deadline = Fixture.objects.first().round.deadline + timedelta(hours=9)
    assert f"{deadline:%H:%M}" in opening.text
    assert not club.heard(club.ann, "is published")
    assert [sum(not each.silent for each in sent(user)) for user in club.friends] == [1] * 4


def test_a_live_round_leaves_its_sound_to_the_first_turn(club):
    sent = start(club, club.friends[:3], "format=swiss pace=live")
    (resting,) = (user for user in club.friends[:3] if club.heard(user, "You have a bye, worth 3"))
    assert [each.silent for each in sent(resting)] == [False]
    assert [each.silent for each in sent(club.mover)] == [True, False]


def test_a_result_gains_its_league_lines_when_the_league_takes_it_up(club, monkeypatch, page):
    start(club, club.friends, "")
    with monkeypatch.context() as later:
        later.setattr(runner, "_owed", Fixture.objects.none)
        beats(club, club.ann, club.bob)
        while not club.heard(club.ann, "You win the match"):
            club.tap(club.ann, "›")
        (result,) = club.heard(club.ann, "You win the match")
        assert "pts" not in result.text
        count = len(club.ann.chat.messages)
    club.settle()
    assert "+6 → 6 pts · place 1 of 4\nRating 1" in result.text
    assert "Still to play: " in result.text
    assert "Bob" not in result.text.partition("Still to play")[2]
    assert len(club.ann.chat.messages) == count
    assert height_of_last(club, page, club.ann) <= 700


def test_an_earlier_result_does_not_take_on_later_totals(club):
    start(club, club.friends, "")
    for loser in (club.bob, club.cat):
        beats(club, club.ann, loser)
    first, second = Fixture.objects.exclude(outcome="").order_by("decided_at")
    ann = Player.objects.get(name="Ann")
    assert league_result.told(first.match, ann).startswith("🏟 +6 pts · Rating 1")
    assert league_result.told(second.match, ann).startswith("🏟 +6 → 12 pts")


def test_a_cup_tells_who_is_into_the_final_and_ends_with_a_podium(club):
    start(club, club.friends[:3], "format=knockout")
    (seed,) = (user for user in club.friends[:3] if club.heard(user, "You have a bye, and go on"))
    winner, loser = (user for user in club.friends[:3] if user is not seed)
    assert club.heard(winner, f"Semi-final\n\nYou play {loser.first_name}.")
    beats(club, winner, loser)
    assert club.heard(winner, "You are into the final.")
    assert club.heard(loser, "You are out of the knockout.")
    assert not club.heard(loser, "Final\n")
    beats(club, winner, seed)
    club.tap(winner, "1 result ›")
    assert club.heard(winner, "You are the champion!")
    assert club.heard(seed, "You lost the final.")
    assert club.heard(seed, "You finished in place 2 of 3.")[0].photo
    assert club.heard(club.group, f"{winner.first_name} wins season 1")[0].photo


def test_a_match_decided_at_the_deadline_says_what_it_earned(club):
    start(club, club.friends[:2], "days=1")
    club.wait(timedelta(days=1, minutes=1))
    (decided,) = club.heard(club.ann, "decided before its end")
    assert "pts · place " in decided.text
    assert "The season is over." in decided.text


def test_a_forfeit_says_what_it_earned_to_both(club):
    start(club, club.friends[:2], "")
    fixture = Fixture.objects.get()
    atomic(rulings.forfeit)(fixture, BY, fixture.participants.get(player__name="Bob"))
    club.settle()
    assert club.heard(club.bob, "+0 → 0 pts · place 2 of 2")
    assert club.heard(club.ann, "+6 → 6 pts · place 1 of 2")


def test_a_season_ends_with_one_message_that_lets_one_leave(club):
    start(club, club.friends[:2], "")
    beats(club, club.ann, club.bob)
    (last,) = club.heard(club.ann, "Ann wins season 1")
    assert "place 1 of 2.\nPlayed 1, won 1. Points: 6.\nRating 1" in last.text
    assert "You are in it, unless you tap Leave." in last.text
    assert not club.heard(club.ann, "Sign-up for season 2")
    assert "You have left" in club.tap(club.ann, "Leave").text
    assert "for season 2" in club.tap(club.ann, "Join").text
    assert "🏆 Champion of Friday League, season 1" in club.say(club.ann, "/stats")
    club.tap(club.cat, "Champions", club.group)
    assert "Season 1: Ann" in club.last(club.group).text


def test_standings_are_a_picture_unless_the_reader_wants_text(club):
    start(club, club.friends[:2], "")
    assert "1. Ann · 0 pts · 0 matches · can finish 1–2" in club.say(club.ann, "/standings")
    assert club.last(club.ann).photo
    assert "Bob" not in club.last(club.ann).text
    Player.objects.update(pictures=False)
    assert "1. Bob · 0 pts" in club.say(club.ann, "/standings")
    assert not club.last(club.ann).photo
