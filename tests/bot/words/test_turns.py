from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.handlers.reader import clean
from bot.ui.buttons import Action, match_button
from bot.words import packing, typed
from games.common.refusal import Refusal
from games.matches.models import Match
from games.words import BIDS, Direction, Square, Suit, Verb, Word, dictionary


def place(club, player, word):
    club.say(player, f"/word {word}")
    club.tap(player, "Place it")


def test_a_bid_is_two_taps_and_the_second_says_what_is_at_stake(club, auction):
    auction()
    assert "7NT" not in club.labels(club.ann)
    club.tap(club.ann, "Higher")
    club.tap(club.ann, "5♠")
    assert "it scores 15. One trick short, the defenders score 5" in club.last(club.ann).text
    assert club.steps() == []
    club.tap(club.ann, "Bid 5♠")
    assert club.labels(club.bob)[:2] == ["5NT", "6♣️"]
    club.tap(club.bob, "Double")
    assert "it scores 30" in club.last(club.bob).text
    club.tap(club.bob, "Double")
    assert club.steps() == ["bid 5S", "double"]
    assert "5♠️ doubled (Ann). Points count ×2" in club.last(club.group).text


def test_a_word_is_shown_with_its_score_and_suits_before_it_is_placed(club, opening):
    opening()
    before = club.steps()
    shown = club.say(club.ann, "/word H8 across FOUET")
    assert "scores 72:\nletters 15 + squares 7 + trumps 50" in shown
    assert club.last(club.ann).photo
    club.tap(club.ann, "· 42")
    assert club.steps() == before
    club.tap(club.ann, "Place it for 42")
    assert club.steps()[-1].startswith("word H8 across FOUET C")
    club.say(club.bob, "/settings pictures off")
    assert "Beat 42 to take the trick" in club.say(club.bob, "/hand")
    shown = club.say(club.bob, "/word H8 across fouets")
    assert "only lengthens a word" in shown
    assert "does not beat 42" in shown
    club.tap(club.bob, "Place it for 15")
    assert club.steps()[-1] == "word H8 across FOUETS C extends"
    assert "Bob 0/3 · Ann 1/5" in club.last(club.group).text


def test_each_bad_turn_is_refused_with_its_cause_and_costs_nothing(club, opening):
    opening()
    for text, cause in {
        "/word H8 across FOUTT": "“FOUTT” is not in my French dictionary",
        "/word H8 across ZOO": "Your rack lacks these tiles: Z",
        "/word N8 across FOUET": "runs off the board",
        "/word A1 down FOUET": "cover the centre, H8",
        "/word H8 across FIL": "all black or all red",
        "/word H8 FOUET": "across or down",
        "/word across FOUET": "Name the square",
        "/word H8 across": "Give one word",
        "/word H8 across l'eau": "letters alone",
        "/bid 4S": "The auction is over",
        "/double": "The auction is over",
        "/play R7": "has no /play",
    }.items():
        assert cause in club.say(club.ann, text)
    assert "not your turn" in club.say(club.bob, "/word H8 across RAT")
    place(club, club.ann, "H8 across FOUET")
    for text, cause in {
        "/word A1 across RAS": "has to touch",
        "/word H9 across SIS": "the crossing word “FS”",
        "/word H7 down RAS": "already on H8",
        "/word M8 across SA": "would spell “FOUETSA”",
    }.items():
        assert cause in club.say(club.bob, text)
    assert len(club.steps()) == 5
    assert club.mover == club.bob


def test_too_low_a_bid_and_a_word_during_the_auction_are_refused(club, auction):
    auction()
    assert "only an opponent's bid" in club.say(club.ann, "/double")
    club.say(club.ann, "/bid 4 cœur")
    club.tap(club.ann, "Bid 4♥")
    assert "too low. It has to be above 4♥️" in club.say(club.bob, "/bid 4♦️")
    assert "3 to 7 tricks" in club.say(club.bob, "/bid 8S")
    assert "auction is not over" in club.say(club.bob, "/word H8 across RAT")
    assert "auction is not over" in club.say(club.bob, "/skip")
    assert club.steps() == ["bid 4H"]


def test_placing_nothing_is_confirmed_and_only_its_player_learns_what_it_cost(club, opening):
    opening()
    assert "lose two tiles" in club.say(club.ann, "/pass")
    club.tap(club.ann, "Place nothing")
    assert "Lost: F♣️ O♣️" in club.last(club.ann).text
    assert "Ann: placed nothing, losing 2 tiles." in club.last(club.group).text


def test_a_word_needs_no_slash(club, opening):
    opening()
    for text in ("H8 across fouet", "Word fouet at h8 down"):
        assert "scores 72" in club.say(club.ann, text)
    assert "Nobody has seen" in club.say(club.ann, "see you at 8 a.m.")


def test_everyone_is_shown_a_redeal_and_warned_of_the_forced_contract(club):
    club.begin(*club.friends, options="game=words")
    for warning in ("dealt again", "dealt again", "must play 3♣"):
        picture = club.last(club.bob).photo
        for player in club.friends:
            assert player != club.dan or warning in club.last(player).text
            club.tap(player, "Pass")
        assert warning != "dealt again" or club.last(club.bob).photo != picture
    assert "it fell to the dealer" in club.last(club.group).text


def test_a_turn_that_the_rules_take_is_explained(club):
    club.begin(*club.friends[:3], options="game=words")
    club.say(club.cat, "/resign")
    club.tap(club.cat, "Yes, resign")
    club.say(club.ann, "/bid spades 3")
    club.tap(club.ann, "Bid 3")
    club.tap(club.bob, "Pass")
    assert "Cat: no tiles to play, so 0." in club.last(club.ann).text


def test_an_old_preview_cannot_be_placed_twice(club, opening):
    opening()
    club.say(club.ann, "/word H8 across FOUET")
    message, button = club.find("Place it", club.ann.chat)
    club.press(club.ann, message, button.data)
    place(club, club.bob, "H8 across FOUETS")
    assert "already played" in club.press(club.ann, message, button.data).text
    assert len(club.steps()) == 6


def test_the_board_has_a_text_form(club, opening):
    opening()
    club.post(club.admin, "/settings pictures off")
    club.say(club.ann, "/settings pictures off")
    assert "♣️ A₂ E₁ F₆ O₃ T₂ U₃" in club.say(club.ann, "/hand")
    place(club, club.ann, "H8 across FOUET")
    table = club.last(club.group)
    assert table.photo is None
    assert "\n   A B C D E F G H I J K L M N O\n 1 6" in table.text
    assert " 8 · · 4 · · · · F O U E T 4 · ·" in table.text


def test_a_typed_turn_goes_to_the_match_that_it_fits(club, duel, opening):
    words, cards = opening(), duel()
    club.secrecy.check = lambda: None
    assert f"Red Seven {words} Bob" in club.say(club.ann, "/games")
    club.say(club.ann, "/pass")
    assert club.labels(club.ann) == [f"Red Seven {words} Ann, Bob", f"Red7 {cards} Ann, Bob"]
    club.say(club.ann, "/play R5")
    place(club, club.ann, "H8 across FOUET")
    assert (club.steps(cards)[0], club.steps(words)[-1][:4]) == ("play R5", "word")


def test_a_time_out_passes_then_places_nothing_and_twice_running_leaves(club, auction):
    club.say(club.ann, "/settings pictures off")
    auction("timeouts=auto")
    club.wait(timedelta(days=9))
    assert "You: ran out of time and passed." in club.last(club.ann).text
    club.tap(club.bob, "3♣")
    club.tap(club.bob, "Bid 3")
    club.tap(club.ann, "Pass")
    club.tap(club.bob, "Pass")
    club.wait(timedelta(days=9))
    assert "ran out of time and placed nothing, losing 2 tiles" in club.last(club.ann).text
    place(club, club.bob, "H8 across RAS")
    club.wait(timedelta(days=9))
    assert [club.steps()[index] for index in (0, 4, 6)] == ["pass", "skip", "resign 0"]
    assert "Bob wins the match" in club.heard(club.group, "🏆")[0].text


def test_a_partner_takes_over_from_one_who_resigns(club):
    club.begin(*club.friends, options="game=words")
    assert "takes over their rack" in club.say(club.ann, "/resign")
    club.tap(club.ann, "Yes, resign")
    assert "Ann: left the match" in club.last(club.dan).text
    assert club.mover == club.cat
    assert "▶ You play for Ann." in club.last(club.cat).text
    club.tap(club.cat, "Pass")
    club.say(club.cat, "/resign")
    club.tap(club.cat, "Yes, resign")
    assert "Bob and Dan win the match" in club.heard(club.group, "🏆")[0].text


def test_a_league_plays_it_and_counts_the_result(club):
    league = club.league([club.ann, club.bob], "game=words")
    assert club.match.game == "words"
    club.say(club.ann, "/resign")
    club.tap(club.ann, "Yes, resign")
    assert "Bob" in club.post(club.cat, "/standings").partition("Ann")[0]
    assert league.members.order_by("-mu").first().player.name == "Bob"


def test_without_the_dictionary_red7_works_and_the_word_game_says_what_to_install(
    club, duel, monkeypatch
):
    monkeypatch.setattr(dictionary, "installed", lambda: False)
    club.say(club.ann, "/start")
    for command in ("/new game=words", "/practice game=words"):
        assert 'pip install ".[words]"' in club.say(club.ann, command)
    assert not Match.objects.exists()
    assert duel().status == "running"


def test_the_rules_can_be_read_without_a_match(club):
    assert "The rules of Red Seven" in club.say(club.ann, "/rules game=words")
    assert "The rules of Red Seven" in club.say(club.ann, "/rules Words")
    assert "Red Seven #" in club.say(club.ann, "/new words")


@pytest.mark.parametrize(
    "text",
    [
        "H8 across ETE",
        "été h8 ACROSS",
        "across, 8H: Été.",
        "« e\u0301te\u0301 » H 8 horizontal",
        "a h8 ete",
        "h8 h ete",
        "été at H8 across",
        "été à H8 horizontale",
        "ete op h8 ➡️",
        "h8\u00a0→\nete",
    ],
)
def test_a_word_is_read_in_any_case_order_and_spelling(text):
    assert typed.read("word", clean(text)) == Word(Square(7, 7), Direction.ACROSS, "ETE", ())


def test_a_direction_can_be_the_word():
    assert typed.read("word", "vertical H8 across").letters == "VERTICAL"
    assert typed.read("word", "down EN H8").letters == "EN"
    assert typed.read("word", "H8 vertical horizontal").direction is Direction.DOWN


@given(
    st.sampled_from(typed.VERBS),
    st.lists(st.text(max_size=6) | st.sampled_from(["h8", "Z99", "0A", "down", "4", "nt", "œuf"])),
)
@settings(derandomize=True, database=None, max_examples=300, deadline=None)
def test_any_text_is_a_step_or_a_refusal(verb, parts):
    try:
        step = typed.read(verb, " ".join(parts))
    except Refusal:
        return
    assert packing.unpack(packing.pack(step)) == step


def test_every_step_fits_a_button_and_is_read_back():
    longest = Word(Square(20, 0), Direction.DOWN, "W" * 21, (Suit.CLUBS,) * 18, True)
    for step in (*Verb, *BIDS, longest):
        packed = packing.pack(step)
        assert packing.unpack(packed) == step
        assert len(match_button("", Action.MOVE, Match(pk=10**7), 999, packed).data) <= 64
