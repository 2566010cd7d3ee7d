"""Talk and presence on a phone 390 pixels wide."""

import pytest

from tests.bot.screens.heights import height_of_last
from tests.bot.screens.test_captions import words

CHATTER = "Well now, what a mess we have made of this, and who would have thought it possible? "


@pytest.fixture
def height(club, page):
    return lambda: height_of_last(club, page, club.ann)


def test_a_turn_and_its_table_fit_a_phone_with_all_the_talk(club, either, duel, talk, hand, height):
    match, *_turns = either
    club.begin(club.ann, club.cat, options=f"game={match.game}")
    club.say(club.bob, "/now")
    club.say(club.ann, f"/now in 20 min {match}")
    for text in (CHATTER, "hm", CHATTER * 2, "oh dear", "hurry up"):
        talk(club.bob, text)
    club.say(club.ann, f"/hand {match}")
    assert "Here: Bob" in hand(club.ann).text
    assert height() <= 700
    club.tap(club.ann, "💬")
    assert height() <= 700


def test_talk_does_not_lengthen_a_turn_that_has_no_room(club, stack, duel, talk, hand):
    stack("R6 / V4", "R7 O6 / Y6")
    stack("O7 G7 Y5 O5 G5 G3 Y1 / V2", "B4 B2 / V1")
    club.begin(club.ann, club.bob, options="actions=on")
    club.say(club.ann, "/play R6")
    club.say(club.bob, "/play R7 deck Y6")
    club.say(club.bob, "/play B4")
    talk(club.bob, CHATTER * 2)
    club.say(club.bob, "/now")
    other, _third = duel(), duel()
    club.say(club.ann, f"/play R5 {other}")
    assert "🟢💬 1" in [button.text for button in hand(club.ann).buttons]
    assert words(hand(club.ann).text) <= 35
    assert not {"💬", "🟢"} & set(hand(club.ann).text)
    assert len(hand(club.ann).rows) == 5


def test_a_word_to_place_fits_with_talk(club, opening, talk, hand, height):
    opening()
    club.say(club.bob, "/now")
    for text in ("hm", CHATTER, "oh dear"):
        talk(club.bob, text)
    # How much finds room turns on whether the heading wraps, and so on the match's number.
    shown, labels = hand(club.ann).text, [button.text for button in hand(club.ann).buttons]
    assert ("🟢💬 2" if "Bob: hm" in shown else "🟢💬 3") in labels
    assert height() <= 700
