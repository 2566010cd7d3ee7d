"""A match's screen tells all that has happened since its reader last saw it."""

from datetime import timedelta

import pytest

from bot.red7 import board
from bot.ui.news import Item, Weight, abridged


@pytest.fixture
def drawn(monkeypatch):
    """The latest picture for each seat, as it was given to the pen."""
    pictures, draw = {}, board.draw

    def watched(picture):
        pictures[picture.view.seat] = picture
        return draw(picture)

    monkeypatch.setattr(board, "draw", watched)
    return pictures


@pytest.fixture
def beaten(club, stack):
    """Bob has put Ann out of round 1, and has moved in round 2."""

    def play():
        stack("R5 V1 / V2", "R7 G4 / Y3")
        stack("O7 G6 G5 G3 G2 G1 B1 / V4", "O6 B2 / V3")
        club.begin(club.ann, club.bob)
        club.say(club.ann, "/play R5")
        club.say(club.bob, "/play R7")
        club.say(club.bob, "/play O6")

    return play


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_losing_a_round_is_one_screen_with_the_new_hand(club, beaten):
    club.say(club.ann, "/settings pictures off")
    beaten()
    (screen,) = club.heard(club.ann, str(club.match))
    assert screen.text.startswith(f"Your turn · {club.match} against Bob · 0–7\nFriday club")
    lost = "Bob: played ❤️R7.", "You: had no way to lead", "Bob: won round 1 with", "7 points"
    assert in_order(screen.text, *lost, "Bob: played 🧡O6.", "Your hand:")
    assert "🧡O7" in club.labels(club.ann)


def test_news_that_a_caption_has_no_room_for_is_in_the_picture(club, beaten, drawn):
    beaten()
    caption, picture = club.last(club.ann).text, drawn[0]
    assert in_order(caption, "Bob: won round 1", "Bob: played 🧡O6.")
    assert "R7" not in caption
    assert [(item.seat, item.brief) for item in picture.news] == [
        (1, "played ❤️R7"),
        (0, "had no way to lead"),
        (1, "won round 1, +7"),
    ]


def test_news_is_told_until_the_player_has_moved(club, beaten):
    beaten()
    club.tap(club.ann, "O7")
    club.tap(club.ann, "Back")
    assert "won round 1" in club.last(club.ann).text
    club.say(club.ann, "/discard G6")
    assert "won round 1" not in club.last(club.ann).text


def test_why_explains_the_elimination_and_then_the_new_deal(club, beaten):
    beaten()
    club.tap(club.ann, "Why?")
    told = "Before you went out", "round 1", "You: had no way to lead", "R7 beats R5 (You)"
    assert in_order(club.last(club.ann).text, *told)
    club.tap(club.ann, "Who leads now?")
    assert "O6 beats V4 (You)" in club.last(club.ann).text


def test_a_time_out_is_told_with_its_warning(club, duel, stack):
    club.say(club.ann, "/settings pictures off")
    duel("timeouts=auto pace=live")
    stack("R7 O7 / V1", "O5 R6 / V2")
    club.wait(timedelta(minutes=6))
    told = "You: ran out of time", "Bob: won round 1", "If it does again, you are out of the match"
    assert in_order(club.last(club.ann).text, *told)
    club.say(club.ann, "/play R7")
    assert "If it does again" not in club.last(club.ann).text


def test_a_time_out_in_the_lead_is_told_too(club, stack):
    stack("R3 G1 / V1", "O5 R6 / V2", deck="B1")
    club.begin(club.ann, club.bob, options="actions=on timeouts=auto pace=live")
    club.say(club.ann, "/play R3")
    club.wait(timedelta(minutes=6))
    assert in_order(club.last(club.ann).text, "played ❤️R3, ran out of time", "Another time-out")


def test_someone_who_is_out_sees_the_table_go_on_and_is_told_when_back_in(club, trio, stack):
    trio()
    stack("R5 O7 / V2", "R4 G4 / V1", "B2 I7 / V3")
    club.say(club.ann, "/pass")
    screen, since = club.last(club.ann), len(club.telegram.calls)
    club.say(club.bob, "/play O6")
    assert in_order(screen.text, "Out of this round", "Bob: played 🧡O6")
    assert [call.method for call in club.sends(since) if call.chat_id == club.ann.id] == [
        "editMessageMedia"
    ]
    club.say(club.cat, "/pass")
    assert in_order(club.last(club.ann).text, "Bob: won round 1", "You are back in")
    assert "back in" not in club.last(club.cat).text


def test_only_its_player_is_told_that_a_turn_was_lined_up(club, duel):
    duel()
    club.say(club.bob, "/play R6")
    club.tap(club.bob, "Line it up")
    club.say(club.ann, "/play R5")
    assert in_order(club.last(club.bob).text, "Ann: played ❤️R5", "You: played ❤️R6 (lined up)")
    assert "Bob: played ❤️R6." in club.last(club.ann).text


def test_a_result_tells_of_a_round_that_went_by_unseen(club, stack):
    stack("R5 V1 / V2", "R7 G4 / Y3")
    stack("B1 / V4", "O7 B2 / V3")
    club.begin(club.ann, club.bob, options="target=10")
    club.say(club.ann, "/play R5")
    club.say(club.bob, "/play R7")
    club.say(club.bob, "/play O7")
    told = "Bob wins the match", "played ❤️R7", "won round 1", "played 🧡O7", "Bob 14 · You 0"
    assert in_order(club.last(club.ann).text, *told)


def test_too_much_news_loses_its_ordinary_moves_first():
    weights = Weight.OWN, Weight.MOVE, Weight.MOVE, Weight.ROUND, Weight.MOVE, Weight.MOVE
    items = [Item(0, str(at), "", weight) for at, weight in enumerate(weights)]
    kept = [item.text for item in abridged(items, 4)]
    assert kept == ["3 more moves are in the details", "0", "3", "5"]
    assert abridged(items, 6) == items


def test_a_deadline_is_written_so_that_it_stays_true(club, duel):
    match = duel()
    (time,) = (each for each in club.last(club.ann).entities if each["type"] == "date_time")
    assert time["date_time_format"] == "r"
    assert time["unix_time"] == int(match.clock.deadline.timestamp())
