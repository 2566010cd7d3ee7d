"""Matches from the first deal to the last. The club checks every call for hidden cards."""

from collections import Counter
from random import Random

import pytest

from games.matches.replay import exported
from games.red7 import Record
from tests.bot.players import play_out, tap_turn, type_turn


def assert_finished_as_recorded(club):
    match = club.match
    refereed = Record.from_json(exported(match)).replay()
    assert match.status == "finished"
    assert tuple(seat.place for seat in match.seating) == refereed.places
    assert tuple(seat.score for seat in match.seating) == refereed.standing.scores
    assert club.secrecy.cards_seen > 100
    assert len(club.heard(club.group, "🏁")) == refereed.round - 1
    for chat in [club.group, *club.friends[: len(match.seating)]]:
        assert len(club.heard(chat, "🏆")) == 1
        assert not club.heard(chat, "Your turn ·")
        assert chat is club.group or club.last(chat).text.startswith("🏆")
    assert len(club.heard(club.group, "Red7 #")) == 1


@pytest.mark.parametrize(
    ("players", "turn", "options"),
    [
        (2, tap_turn, ""),
        (3, type_turn, "target=15"),
        (4, tap_turn, "actions=on target=12"),
        (2, type_turn, "actions=v1.1 target=20"),
        (3, tap_turn, "actions=booklet target=12"),
        (4, type_turn, "ending=reshuffle target=12"),
    ],
)
def test_an_advanced_match_is_played_to_its_end(club, players, turn, options):
    club.begin(*club.friends[:players], options=options)
    play_out(club, turn)
    assert_finished_as_recorded(club)


def test_a_match_goes_on_across_restarts_with_the_buttons_sent_before(club):
    club.begin(club.ann, club.bob, options="target=20")
    random = Random(1)
    for _ in range(3):
        tap_turn(club, random)
        club.stop()
        club.start()
    play_out(club, tap_turn)
    assert_finished_as_recorded(club)


def test_a_move_sent_while_the_bot_is_down_is_played(club, duel):
    duel()
    club.stop()
    club.telegram.say(club.ann, club.ann.chat, "/play R5")
    club.start()
    club.settle()
    assert club.steps() == ["play R5", "end"]
    assert "Your turn" in club.last(club.bob).text


@pytest.mark.parametrize("turn", [type_turn, tap_turn])
def test_a_plain_turn_keeps_to_its_budget_of_calls(club, turn):
    club.begin(*club.friends, options="target=8")
    random, plain = Random(3), 0
    while club.match.status == "running":
        mover, before, since = club.mover, club.state, len(club.telegram.calls)
        taps = turn(club, random)
        assert taps in (None, 1, 2)
        if (club.state.round, club.state.position.out) == (before.round, before.position.out):
            plain += 1
            sent = (call for call in club.sends(since) if not call.text.startswith("🎯"))
            calls = Counter(call.chat_id for call in sent)
            # A hand that is posted anew, as after a typed turn, also has the old one removed.
            assert calls.pop(mover.id) == (taps or 2)
            assert calls.pop(club.mover.id) <= 2
            watching = (club.friends[seat].id for seat in before.position.out)
            assert calls == dict.fromkeys([club.group.id, *watching], 1)
    assert plain > 5


def test_the_secrecy_check_notices_a_leak(club, duel):
    duel()
    call = club.sends()[-1]
    call.params["text"] = "B6"
    club.telegram.calls.append(call)
    with pytest.raises(AssertionError, match="leaked"):
        club.secrecy.check()
