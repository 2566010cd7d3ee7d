import os
import signal
from datetime import timedelta
from random import Random

import pytest

from bot.jobs import thinker
from games.matches.models import Match, Seat
from games.matches.replay import exported
from games.red7 import Record
from games.red7.game import RED7
from tests.bot.players import play_out, tap_turn


def names(club):
    return [str(seat.player) for seat in club.match.seating]


def test_a_newcomer_is_playing_after_one_tap_and_finishes_and_plays_again(club):
    club.say(club.ann, "/start")
    club.tap(club.ann, "Play the computer")
    assert "🤖 Easy" in club.last(club.ann).text
    club.say(club.ann, "/cancel")
    club.say(club.ann, "/practice Hard, easy 4 actions=on target=5")
    assert names(club) == ["Ann", "🤖 Hard", "🤖 Easy", "🤖 Easy"]
    play_out(club, tap_turn)
    assert Record.from_json(exported(club.match)).replay().over
    assert "No finished match" in club.say(club.ann, "/stats")
    club.tap(club.ann, "Rematch")
    assert (club.match.status, len(names(club))) == ("running", 4)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("expert", "The levels are easy, medium and hard"),
        ("5", "up to 4 players, like"),
        ("easy easy easy easy", "more computers than seats"),
        ("easy hard 2", "more computers than seats"),
        ("target=0", "1 to 200"),
    ],
)
def test_a_practice_that_cannot_be_is_refused_with_its_reason(club, words, reason):
    assert reason in club.say(club.ann, f"/practice {words}")
    assert not Match.objects.exists()


def test_the_host_fills_seats_and_a_run_of_computer_turns_is_one_update(club, stack):
    stack("R4 R7 / V1", "R5 G2 / V2", "R6 G4 / I2", "O7 G6 / V3")
    club.lobby(club.ann)
    assert "Ask them" in club.tap(club.bob, "+🤖 Hard", club.group).text
    assert "not a choice" in club.post(club.ann, "/addbot genius")
    club.tap(club.ann, "+🤖 Easy", club.group)
    for _ in range(2):
        club.post(club.ann, "/addbot medium")
    assert "is full" in club.post(club.ann, "/addbot")
    club.post(club.ann, "/begin")
    since = len(club.telegram.calls)
    club.tap(club.ann, "R4")
    club.tap(club.ann, "End turn")
    sent = [call.method for call in club.sends(since) if call.chat_id == club.ann.id]
    assert len(club.steps()) >= 5
    assert sum(call.chat_id == club.group.id for call in club.sends(since)) == 1
    assert 2 <= len(sent) <= 3  # the preview, the move, and all that followed it
    club.tap(club.ann, "Details")
    club.tap(club.ann, "Moves")
    assert club.last(club.ann).text.count("\n🤖") >= 3


def test_computers_can_be_removed_and_do_not_keep_a_table_open(club):
    club.lobby(club.ann)
    for label in ("+🤖 Easy", "Options", "Remove the computers"):
        club.tap(club.ann, label, club.group)
    assert names(club) == ["Ann"]
    club.post(club.ann, "/addbot")
    club.post(club.ann, "/leave")
    assert club.match.status == "cancelled"


def test_nobody_passes_for_a_computer(club):
    club.ann.first_name = "🤖 Hard"
    assert str(club.lobby(club.ann).opener) == "Hard"


def test_a_pending_turn_survives_a_restart_and_a_dead_worker(club, stack, monkeypatch):
    stack("R4 R7 O7 / V1", "R5 R6 / V2")
    club.say(club.ann, "/practice medium pace=live timeouts=auto")
    with monkeypatch.context() as patch:
        patch.setattr(thinker, "owed", list)
        club.say(club.ann, "/play R4")
        club.wait(timedelta(hours=1))
        club.stop()
    assert len(club.steps()) == 2
    club.start()
    club.settle()
    assert club.mover == club.ann
    for worker in club.service.thinker._workers._pool._processes:
        os.kill(worker, signal.SIGKILL)
    club.say(club.ann, "/play R7")
    assert club.match.mover.name == "Ann"


def test_a_fault_in_the_search_does_not_stall_the_match(club, stack, monkeypatch):
    stack("R4 R7 / V1", "R5 R6 / V2")
    monkeypatch.setattr(RED7, "choose", divmod)
    club.say(club.ann, "/practice")
    club.say(club.ann, "/play R4")
    assert club.steps()[2] == "pass"


def test_a_review_that_fails_says_so(club, duel, monkeypatch):
    duel("scoring=basic")
    club.say(club.ann, "/pass")
    monkeypatch.setattr(RED7, "advise", divmod)
    assert "could not work that out" in club.say(club.ann, "/review")


def test_computers_do_not_play_on_alone(club):
    club.say(club.ann, "/practice 3")
    club.say(club.ann, "/resign")
    club.tap(club.ann, "Yes, resign")
    assert club.match.ended_at


def test_a_hint_is_for_practice_only_and_plays_nothing_by_itself(club, duel, stack):
    match = duel()
    assert "Hint" not in club.labels(club.ann)
    assert "for practice matches" in club.say(club.ann, f"/hint {match}")
    stack("R7 / V1", "R1 / V2")
    club.say(club.ann, "/practice scoring=basic")
    club.tap(club.ann, "Hint")
    assert "💡" in club.last(club.ann).text
    assert club.steps() == []
    club.tap(club.ann, "Play it")
    assert club.steps()[:2] == ["play R7", "end"]


def test_the_review_comes_in_private_after_the_match_and_finds_a_thrown_win(club, stack):
    stack("R7 O7 Y7 G2 / V1", "R1 / V2")
    match = club.begin(club.ann, club.bob, options="scoring=basic")
    assert "still going on" in club.say(club.ann, f"/review {match}")
    club.say(club.ann, "/pass")
    assert "those who played" in club.tap(club.cat, "Review", club.group).text
    club.tap(club.ann, "Review", club.group)
    assert "You chose to give up the round.\nBetter: " in club.last(club.ann).text
    assert "no clearly better turn" in club.say(club.bob, "/review")
    assert club.say(club.ann, "/review") == club.heard(club.ann, "Your review")[0].text


def test_a_review_judges_only_the_players_own_choices_in_a_whole_match(club):
    club.say(club.ann, "/practice actions=on target=10")
    random = Random(2)
    while club.match.status == "running":
        tap_turn(club, random)
    club.say(club.ann, "/review")
    seat = Seat.objects.get(player__name="Ann")
    chosen = set(seat.steps.filter(cause="player").values_list("number", flat=True))
    assert club.heard(club.ann, "Your review")
    assert {found["step"] for found in seat.review} <= chosen
