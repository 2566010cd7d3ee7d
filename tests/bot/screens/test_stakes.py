"""What a hand says is at stake, what its buttons do, and the details behind it."""

import pytest

from bot.ui.buttons import Action, match_button


@pytest.mark.parametrize(("target", "ending"), [(6, "6 pts 🏆"), (7, "6 pts")])
def test_a_finishing_button_says_what_it_is_worth(club, duel, target, ending):
    duel(f"target={target}")
    club.tap(club.ann, "O6")
    assert club.labels(club.ann)[0] == f"End turn: you lead · {ending}"
    assert ("Match point: You" in club.last(club.ann).text) == (target == 6)


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ("target=4", "Yes, give up: 3 pts to your opponent"),
        ("target=3", "Yes, give up and lose the match"),
        ("scoring=basic", "Yes, give up and lose the match"),
    ],
)
def test_giving_up_says_what_it_costs(club, duel, options, answer):
    duel(options)
    club.tap(club.ann, "Give up")
    assert club.labels(club.ann)[0] == answer
    club.tap(club.ann, answer)
    assert (club.match.status == "finished") == ("lose the match" in answer)


def test_the_only_turn_takes_one_tap(club, stack):
    stack("R7 / V2", "O5 R6 / Y3")
    club.begin(club.ann, club.bob)
    assert club.labels(club.ann) == ["Play ❤️R7 · 7 pts", "Give up"]
    club.tap(club.ann, "Play ❤️R7")
    assert club.steps()[:2] == ["play R7", "end"]


def test_a_lone_card_with_two_ways_to_finish_takes_two_taps(club, stack):
    stack("R7 R1 / V2", "O5 R6 / Y3")
    club.begin(club.ann, club.bob)
    club.tap(club.ann, "R7")
    assert club.steps() == []


def test_an_action_card_says_its_action_and_whether_it_needs_a_discard(club, stack):
    stack("R7 O5 V4 G3 V1 / V2", "O3 / Y6 I6")
    club.begin(club.ann, club.bob, options="actions=on")
    assert {"❤️R7 shed", "🧡O5 play on", "💚G3 draw …", "💜V1 take …"} < set(club.labels(club.ann))


def test_a_card_that_is_not_offered_says_why(club, stack):
    stack("R7 O5 B1 / V4", "O3 / Y6 G2")
    club.begin(club.ann, club.bob)
    club.tap(club.ann, "Why?")
    assert not any("R7" in label for label in club.labels(club.ann))
    club.tap(club.ann, "Why not 🩵B1")
    told = club.last(club.ann).text
    assert "Y6 beats V4 (You) by number" in told
    assert "Blue, most different colours:\n👑 Bob: Y6 G2. More cards: 2 to 1." in told


@pytest.mark.parametrize("pictures", ["on", "off"])
def test_details_take_the_hands_place_and_lead_back(club, duel, pictures):
    club.say(club.ann, f"/settings pictures {pictures}")
    duel()
    hand, first = club.last(club.ann), club.labels(club.ann)
    for label, title in [("Why?", "Who leads"), ("Cards", "The cards"), ("Moves", "The moves")]:
        club.tap(club.ann, label)
        assert club.last(club.ann) is hand
        assert hand.text.startswith(title)
        assert bool(hand.photo) == (pictures == "on")
    club.tap(club.ann, "Back")
    assert (club.last(club.ann), club.labels(club.ann)) == (hand, first)


def test_the_details_list_the_cards_seen_and_scored(club, stack):
    stack("G1 / V2", "G4 / Y3")
    stack("R7 G6 O2 / V4 B1", "O6 B2 G2 / V5")
    club.begin(club.ann, club.bob, options="actions=on")
    club.say(club.ann, "/pass")
    club.say(club.ann, "/play R7 deck B1 discard G6")
    club.tap(club.bob, "Details")
    told = club.last(club.bob).text.replace("\N{WORD JOINER}", "")
    assert f"The deck has {len(club.state.position.deck)} cards" in told
    assert "no longer on a palette: 💚G6" in told
    assert "out of the match: 💛Y3" in told


def test_a_card_put_on_the_deck_is_known_to_all(club, stack):
    stack("R7 G6 / V4 B1", "O6 B2 G2 G4 / V5")
    club.begin(club.ann, club.bob, options="actions=on")
    club.say(club.ann, "/play R7 deck B1")
    club.tap(club.bob, "Details")
    assert "On top, in order: 🩵B1" in club.last(club.bob).text


@pytest.mark.parametrize("page", ["not-R6", "not-", "moves-99", "moves-x", ""])
def test_a_page_that_no_longer_applies_gives_nothing_away(club, duel, page):
    data = match_button("", Action.DETAILS, duel(), page).data
    club.press(club.ann, club.last(club.ann), data)
    assert "R6" not in club.last(club.ann).text
    assert club.last(club.ann).buttons


@pytest.mark.parametrize(("game", "label"), [("red7", "Why?"), ("words", "Details")])
def test_seals_and_salts_are_in_the_details_alone(club, monkeypatch, game, label):
    monkeypatch.setattr(club.secrecy, "check", lambda: None)
    match = club.begin(club.ann, club.bob, options=f"game={game}")
    seal = match.rounds.get().seal
    assert seal not in str(club.telegram.calls)
    club.say(club.cat, "/start")
    link = club.find(label, club.group)[1].url
    assert seal in club.open(club.cat, link)
    club.tap(club.ann, "Details")
    assert seal in club.last(club.ann).text

    club.say(club.bob, "/resign")
    club.tap(club.bob, "Yes, resign")
    assert match.salt not in str(club.telegram.calls)
    assert match.salt in club.open(club.cat, club.find(label, club.group)[1].url)
    result = club.last(club.ann)
    club.tap(club.ann, label)
    assert seal in result.text
    assert match.salt in result.text
    club.tap(club.ann, "Back")
    assert result.text.startswith("🏆")
