"""Whole matches, tapped at random, with an eye on every caption."""

import re
from random import Random

import pytest

from games.matches.replay import replay
from games.red7.web.wording import meaning
from tests.bot.players import buttons
from tests.bot.screens.heights import height_of_last
from tests.bot.words.players import take_turn
from tests.bot.words.secrecy import RackSecrecy

MOST_WORDS = 28


def words(text):
    return sum(any(map(str.isalnum, word)) for word in text.split())


def cards(text):
    return set(re.findall(r"[ROYGBIV][1-7]", text))


def check(club, player, *, drafting=False):
    message, state = club.last(player), replay(club.match).state
    heading, *lines = message.text.split("\n")
    assert message.photo
    assert words(message.text) <= MOST_WORDS, message.text
    assert re.findall(r"#\d+", message.text) == [str(club.match)]
    assert "against" in heading
    view = state.view(club.friends.index(player))
    (hand,) = [cards(line) for line in lines if line.startswith("✋")]
    if drafting:
        assert hand <= {card.name for card in view.hand}
    else:
        assert hand == {card.name for card in view.hand}
        assert meaning(view.rule) in message.text.lower()
    # A turn is news to the other player once it is whole.
    if state.history and (not state.mid_turn or state.turn == view.seat):
        last = state.history[-1]
        name = "You" if last.seat == view.seat else club.friends[last.seat].first_name
        told = [line for line in lines if line.removeprefix("📌 ").startswith(f"{name}: ")][-1]
        assert last.steps[0].card.name in told


@pytest.mark.parametrize("options", ["", "actions=on", "actions=booklet"])
def test_a_caption_for_two_is_short_on_every_screen_of_a_match(club, options):
    players, random = [club.ann, club.bob], Random(options)
    club.begin(*players, options=f"target=20 {options}")
    while club.match.status == "running":
        mover, before = club.mover, club.match.step_count
        (waiter,) = (each for each in players if each is not mover)
        check(club, mover)
        check(club, waiter)
        for _tap in range(random.choice([0, 4])):
            if ways := buttons(club.last(waiter), "p", "l"):
                club.press(waiter, club.last(waiter), random.choice(ways).data)
                check(club, waiter, drafting=True)
        while club.match.step_count == before:
            check(club, mover, drafting=True)
            ways = buttons(club.last(mover), "d", "m")
            ways = [each for each in ways if each.text != "Give up" or random.random() < 0.1]
            club.press(mover, club.last(mover), random.choice(ways).data)

    assert club.match.rounds.count() > 1
    assert club.match.rounds.filter(steps__cause="lined-up").exists()


def test_a_caption_of_red_seven_for_two_is_as_short(club):
    club.secrecy, random = RackSecrecy(club.telegram), Random(3)
    club.begin(club.ann, club.bob, options="game=words")
    while club.match.status == "running":
        take_turn(club, random)

    captions = [
        call.params.get("caption") or call.params.get("media", {}).get("caption", "")
        for call in club.sends()
    ]
    hands = [re.sub("<[^>]*>", "", each) for each in captions if " against " in each]
    assert len(hands) > 50
    assert max(map(words, hands)) <= MOST_WORDS


def test_a_crowded_turn_fits_a_phone_with_its_ways_on(club, stack, duel, page):
    """A round's end, seven cards with actions, the move just made and two more matches."""
    stack("R6 / V4", "R7 O6 / Y6")
    stack("O7 G7 Y5 O5 G5 G3 Y1 / V2", "B4 B2 / V1")
    crowded = club.begin(club.ann, club.bob, options="actions=on")
    club.say(club.ann, "/play R6")
    club.say(club.bob, "/play R7 deck Y6")
    club.say(club.bob, "/play B4")
    other, _third = duel(), duel()
    club.say(club.ann, f"/play R5 {other}")
    hand = club.last(club.ann)
    assert f"Your turn · {crowded}" in hand.text.split("\n")[1]
    assert words(hand.text) <= 35
    assert len(hand.rows) == 5

    assert 500 < height_of_last(club, page, club.ann) <= 700
