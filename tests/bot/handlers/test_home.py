"""/games as the home screen, and the settings of the sitting."""

import re
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bot.screens import games
from games.matches import lobbies, officials, play
from games.matches.authority import Actor
from games.matches.locking import lock
from games.matches.models import Outage
from games.matches.options import Options
from games.players.models import Player


def labels(message):
    return [button.text for button in message.buttons]


def win_for_ann(club, duel):
    match = duel("target=1")
    club.say(club.ann, f"/play R5 {match}")
    with transaction.atomic():
        play.move(match, match.seating[1].player, ["pass"], step_count=2)
    club.settle()
    return match


def test_turns_come_first_and_the_most_urgent_at_the_top(club, duel):
    moved, no_clock, daily, live = duel(), duel("pace=open"), duel(), duel("pace=live")
    club.say(club.ann, f"/play R5 {moved}")
    table = club.lobby(club.ann, club.cat)
    listed = re.sub(r"⏳ \d+", "⏳", club.say(club.ann, "/games"))
    assert listed.split("\n\n") == [
        "Your matches",
        f"▶ Your turn\n{live} Bob · ⏳ min\n{daily} Bob · ⏳ h\n{no_clock} Bob",
        f"Their turn\n{moved} Bob · ⏳ h",
        f"Not begun\n{table} Cat",
    ]


def test_ones_own_score_comes_first(club, duel):
    match = duel()
    club.say(club.ann, "/play R5")
    club.say(club.bob, "/pass")
    assert f"{match} Bob · 5–0" in club.say(club.ann, "/games")
    assert f"{match} Ann · 0–5" in club.say(club.bob, "/games")


def test_among_several_opponents_the_mover_is_marked(club, trio):
    trio()
    assert "▶Ann, Bob" in club.say(club.cat, "/games")


def test_the_time_left_allows_for_each_matchs_own_outages(club, duel):
    first, second = duel(), duel()
    start = timezone.now()
    club.wait(timedelta(hours=10, minutes=30))
    Outage.objects.create(match=second, start=start, end=start + timedelta(hours=4))
    listed = club.say(club.ann, "/games")
    assert f"{first} Bob · ⏳ 61 h\n{second} Bob · ⏳ 65 h" in listed


def test_a_matchs_button_brings_up_its_hand(club, duel):
    _first, second = duel(), duel()
    club.say(club.ann, "/games")
    club.tap(club.ann, f"▶ {second} Bob")
    assert str(second) in club.last(club.ann).text
    assert club.last(club.ann).photo


def test_a_past_match_leads_to_its_result(club, duel):
    match = win_for_ann(club, duel)
    assert "no match" in club.say(club.ann, "/games")
    club.tap(club.ann, "Past matches")
    listed = club.last(club.ann)
    assert f"{match} Bob · 5–0 · 🏆 won" in listed.text
    for _twice in range(2):
        club.tap(club.ann, f"🏁 {match}")
    (result,) = [each for each in club.ann.chat.messages if each.id > listed.id]
    assert "Rematch" in " ".join(labels(result))


def test_a_match_decided_early_leads_to_its_places(club, duel):
    match = duel()
    with transaction.atomic():
        officials.decide_as_it_stands(match)
    club.say(club.ann, "/games")
    club.tap(club.ann, "Past matches")
    assert f"{match} Bob · drawn" in club.last(club.ann).text
    club.tap(club.ann, f"🏁 {match}")
    assert "decided before its end" in club.last(club.ann).text


def test_a_result_is_listed_as_new_until_it_has_been_shown(club, duel):
    duel()
    match = duel("target=1")
    club.say(club.ann, f"/play R5 {match}")
    with transaction.atomic():
        play.resign(match, match.seating[1].player)
    club.settle()
    assert f"New results\n{match} Bob" in club.say(club.ann, "/games")
    club.tap(club.ann, f"🏁 {match}")
    assert "New results" not in club.say(club.ann, "/games")


@pytest.mark.parametrize("data", ["result:{}", "result", "past:-1", "games:x", "leagues:1"])
def test_a_page_that_is_not_theirs_or_not_there_is_refused(club, duel, data):
    match = win_for_ann(club, duel)
    club.say(club.cat, "/games")
    tap = club.press(club.cat, club.last(club.cat), "page:" + data.format(match.pk))
    assert "no longer works" in tap.text


@pytest.mark.parametrize(
    ("label", "shown"), [("Leagues", "Friday League"), ("Puzzle", "puzzle"), ("Practice", "#")]
)
def test_without_a_match_there_is_still_somewhere_to_go(club, label, shown):
    club.league([club.ann])
    club.say(club.ann, "/games")
    club.tap(club.ann, label)
    assert shown in club.last(club.ann).text


def test_a_long_list_is_turned_in_place(club, duel, monkeypatch):
    monkeypatch.setattr(games, "ON_A_PAGE", 2)
    *_first, last = duel(), duel(), duel()
    assert str(last) not in club.say(club.ann, "/games")
    listed = club.last(club.ann)
    club.tap(club.ann, "More ›")
    assert club.last(club.ann).id == listed.id
    assert club.last(club.ann).text.startswith(f"Your matches · 2/2\n\n▶ Your turn\n{last} Bob")


def test_fifty_matches_take_no_more_statements_than_one(office):
    ann = Player.objects.create(telegram_id=1000, name="Ann", reach=Player.Reach.OPEN)
    counts = []
    for number in range(1, 51):
        rival = Player.objects.create(telegram_id=number, name="Bob", reach=Player.Reach.OPEN)
        match = lobbies.open_table(rival, Options(), None)
        lobbies.join(lock(match.pk), ann)
        lobbies.begin(lock(match.pk), Actor(rival))
        if number in (1, 50):
            office.shift(hours=1)
            with CaptureQueriesContext(connection) as statements:
                screen = games.home(ann, [])
            counts.append(len(statements))
    assert counts[0] == counts[1]
    assert screen.text.count("⏳") == games.ON_A_PAGE


@pytest.mark.parametrize(
    ("key", "field", "label"),
    [("everyturn", "every_turn_rings", "every turn"), ("autoplay", "plays_only_turn", "only turn")],
)
def test_a_setting_of_the_sitting_is_tapped_or_typed(club, key, field, label):
    before = club.say(club.ann, "/settings")
    club.tap(club.ann, label)
    assert getattr(Player.objects.get(name="Ann"), field)
    assert club.last(club.ann).text != before
    assert club.say(club.ann, f"/settings {key} off") == before
    assert "don't know that setting" in club.post(club.admin, f"/settings@red7bot {key} on")
