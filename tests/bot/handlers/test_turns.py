from datetime import timedelta

import pytest
from django.utils import timezone

from bot.handlers.reader import clean
from bot.red7.packing import pack
from bot.red7.typed import read_turn
from games.common.refusal import Refusal
from games.matches.models import Step
from tests.games.red7.tables import steps

UNBEATABLE = "R7 O7 Y7 R6 R4 R2 O1 Y1 G1"


def test_the_first_screen_offers_only_what_can_keep_you_in(club, stack):
    stack("R7 G1 O5 / V4", "O3 / Y6")
    club.begin(club.ann, club.bob)
    assert club.labels(club.ann) == ["❤️R7", "Give up"]


def test_two_taps_play_a_turn_and_back_undoes_the_first(club, duel):
    duel()
    first = club.labels(club.ann)
    club.tap(club.ann, "O6")
    assert club.labels(club.ann)[0] == "End turn: you lead · 6 pts"
    assert "Discard ❤️R7: Red, draw · 6 pts" in club.labels(club.ann)
    club.tap(club.ann, "Back")
    assert (club.labels(club.ann), club.steps()) == (first, [])
    club.tap(club.ann, "Only change the rule")
    club.go_away()
    club.tap(club.ann, "Discard 💚G1")
    assert club.steps() == ["discard G1"]
    prompt = club.last(club.bob)
    assert "Ann: discarded 💚G1.\n💚 Most even cards" in prompt.text
    assert not prompt.silent


@pytest.mark.parametrize(
    "typed",
    [
        "play r7 discard b3",
        "PLAY R7, DISCARD B3.",
        "play ❤️R7 /discard 🩵B3",
        "play red 7 then discard 3b",
        "play Ｒ７\ndiscard  B 3",
    ],
)
def test_a_turn_is_read_as_people_type_it(typed):
    assert read_turn(clean(typed)) == steps("play R7, discard B3")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("play", "Name a card"),
        ("play R8", "“r8” is not a card"),
        ("play R7 B3", "Say what to do with each card"),
        ("play R7 drop B3", "I don't know “drop”"),
        ("play R7 " * 11, "No turn is that long"),
    ],
)
def test_an_unreadable_turn_names_the_cause(typed, told):
    with pytest.raises(Refusal, match=told):
        read_turn(typed)


def test_an_illegal_typed_turn_changes_nothing_and_says_why(club, duel):
    duel()
    for typed, told in [
        ("/play B6", "You don't hold that card"),
        ("/discard V3", "You would not lead under 💜 Violet"),
        ("/end", "Play a card first"),
        ("/play R5 play O6", "You have played a card"),
        ("/play G1 take Y3", "no action cards"),
        ("/discard G1 play R5", "must come last"),
        ("hello?", "/help"),
    ]:
        assert told in club.say(club.ann, typed)
    assert club.steps() == []


def test_giving_up_asks_first_unless_typed(club, trio):
    trio()
    club.tap(club.ann, "Give up")
    assert club.steps() == []
    club.tap(club.ann, "Yes, give up")
    club.say(club.bob, "/pass")
    assert club.steps() == ["pass", "pass"]


def test_a_typed_play_that_loses_asks_first(club, duel):
    duel()
    assert "will not lead" in club.say(club.ann, "/play G1")
    assert club.steps() == []
    club.tap(club.ann, "Play it and go out")
    assert club.steps()[:2] == ["play G1", "end"]


def test_resigning_asks_first_and_the_movers_buttons_are_renewed(club, trio):
    trio()
    club.say(club.cat, "/resign")
    club.tap(club.cat, "Play on")
    assert club.steps() == []
    club.say(club.cat, "/resign")
    club.tap(club.cat, "Yes, resign")
    assert "You have left" in club.last(club.cat).text
    club.tap(club.ann, "R5")
    club.tap(club.ann, "End turn")
    assert club.steps() == ["resign 2", "play R5", "end"]


def test_a_player_with_no_chance_is_put_out_at_once_and_told_why(club, stack):
    stack("R7 / V2", "R1 / V1", "O7 I1 G4 / Y4")
    club.begin(club.ann, club.bob, club.cat)
    club.say(club.ann, "/play R7")
    assert Step.objects.get(text="pass").cause == "forced"
    assert "You: had no way to lead." in club.last(club.bob).text
    assert "Bob: had no way to lead." in club.last(club.cat).text


@pytest.mark.parametrize(("deck", "then"), [("G1", []), ("R1", ["end"])])
def test_a_3_is_a_chance_whatever_lies_on_the_deck_and_asks_first(club, stack, deck, then):
    stack("R3 / V2", "O5 / R7", deck=deck)
    club.begin(club.ann, club.bob, options="actions=on scoring=basic")
    assert club.labels(club.ann) == ["❤️R3 draw 🎲", "Give up"]
    assert "Play the 3 first" in club.say(club.ann, f"/play R3 discard {deck}")
    assert "only if you draw" in club.say(club.ann, "/play R3")
    club.tap(club.ann, "Take the gamble")
    assert club.steps() == ["play R3", *then]


def test_after_a_3_has_drawn_the_turn_waits_for_end_or_a_discard(club, stack):
    stack("R3 / V1", "O5 / V2", deck="G1")
    club.begin(club.ann, club.bob, options="actions=on")
    club.say(club.ann, "/play R3")
    assert "G1" in club.heard(club.ann, "Your turn")[-1].text
    club.say(club.ann, "/end")
    assert club.steps() == ["play R3", "end"]


def test_a_losing_1_under_v1_1_is_offered_to_deny_points(club, stack):
    stack("V1 / V2", f"O5 / {UNBEATABLE}")
    club.begin(club.ann, club.bob, options="actions=v1.1")
    for label in ("V1 take ✖", "R7", "End turn and go out"):
        club.tap(club.ann, label)
    assert club.match.rounds.get(number=1).scored == "O7"


def test_the_longest_turn_fits_in_a_button():
    fives = ", ".join(f"play {colour}5" for colour in "ROYGBIV")
    packed = pack(steps(f"{fives}, play R7, canvas R5, discard G2"))
    assert len(f"t:99999999:{2**43:x}:{packed}:0123456789") <= 64


def test_a_rounds_end_shows_the_cards_the_totals_and_the_distance(club, duel):
    duel()
    club.say(club.ann, "/pass")
    (result,) = club.heard(club.group, "Bob wins round 1")
    assert "Y3 = 3 points" in result.text
    assert "Bob: 3 · 37 more to reach 40" in result.text
    assert club.table().id > result.id
    assert club.table().silent


def test_a_double_tap_is_one_move(club, duel):
    duel()
    club.tap(club.ann, "R5")
    message, end = club.find("End turn", club.ann.chat)
    taps = [club.telegram.tap(club.ann, message, end.data) for _ in range(2)]
    club.settle()
    assert club.steps() == ["play R5", "end"]
    assert "already played that turn" in taps[1].text


def test_stale_forged_and_borrowed_buttons_change_nothing(club, duel):
    duel()
    club.tap(club.ann, "R5")
    message, end = club.find("End turn", club.ann.chat)
    for data in (end.data.replace("R5", "O6"), "m:1:0:x", "m", "", "join:1:é", "\0", "set:x"):
        assert club.press(club.ann, message, data).text
    assert "not your turn" in club.press(club.bob, club.last(club.bob), end.data).text
    assert "no longer works" in club.press(club.ann, club.table(), end.data).text
    assert club.steps() == []
    club.say(club.ann, "/play O6")
    club.say(club.bob, "/play R6")
    assert "already played" in club.press(club.ann, message, end.data).text
    assert len(club.steps()) == 4


def test_a_command_in_the_wrong_chat_says_where_to_go(club, duel):
    duel()
    assert "private chat" in club.post(club.ann, "/play R5")
    assert "in its group" in club.say(club.cat, "/join")
    assert club.post(club.ann, "/weather") == ""
    assert club.steps() == []


def test_a_turn_typed_before_it_began_asks_first(club, duel):
    duel()
    club.say(club.ann, "/play R5")
    early = timezone.now() - timedelta(seconds=3)
    assert "before this turn began" in club.say(club.bob, "/play R6", date=early)
    assert len(club.steps()) == 2
    club.tap(club.bob, "Play it")
    assert club.steps()[2:] == ["play R6", "end"]


def test_a_repeated_pass_that_would_hit_the_next_round_asks_first(club, duel, stack):
    duel()
    stack("R7 / V1", "O5 / V2")
    club.say(club.ann, "/pass")
    assert "passed a moment ago" in club.say(club.ann, "/pass")
    assert club.steps() == ["pass"]
    club.wait(timedelta(minutes=2))
    club.say(club.ann, "/pass")
    assert club.steps()[:2] == ["pass", "pass"]


def test_a_repeated_pass_that_would_hit_another_match_asks_first(club, duel, stack):
    first, second = duel(), duel()
    stack("R7 / V3", "O5 / V2")
    club.say(club.ann, f"/pass {first}")
    assert "passed a moment ago" in club.say(club.ann, "/pass")
    assert club.steps(second) == []


def test_with_several_matches_waiting_a_number_a_reply_or_a_button_names_one(club, duel):
    matches = [duel() for _ in range(3)]
    assert "Which match?" in club.say(club.ann, "/play R5")
    club.tap(club.ann, f"{matches[0]} Ann")
    club.say(club.ann, f"/hand {matches[2]}")
    club.say(club.ann, "/play R7", reply_to=club.last(club.ann))
    listed = club.say(club.ann, "/games")
    assert listed.index(f"{matches[1]} Bob") < listed.index(f"{matches[0]} Bob")
    club.say(club.ann, f"/play {matches[1]} O6")
    assert [club.steps(match)[0] for match in matches] == ["play R5", "play O6", "play R7"]


def test_a_lined_up_turn_is_played_when_it_still_keeps_you_in(club, duel):
    duel()
    club.say(club.ann, "/play R5")
    for label in ("Line up", "R7", "End turn"):
        club.tap(club.ann, label)
    assert "R7" not in club.table().text
    club.say(club.bob, "/play R6")
    assert club.steps()[4:] == ["play R7", "end"]
    assert "You: played ❤️R7" in club.last(club.ann).text


def test_a_lined_up_turn_that_would_now_lose_is_dropped(club, duel):
    duel()
    assert "not your turn" in club.say(club.bob, "/play O5")
    club.tap(club.bob, "Line it up")
    club.say(club.ann, "/play R5")
    assert len(club.steps()) == 2
    assert "lined-up turn was not safe" in club.last(club.bob).text


def test_a_lined_up_turn_can_be_withdrawn(club, duel):
    duel()
    club.say(club.bob, "/play R6")
    club.tap(club.bob, "Line it up")
    club.tap(club.bob, "✕ 1.")
    club.say(club.ann, "/play R5")
    assert len(club.steps()) == 2


def test_the_table_is_posted_afresh_and_silently_only_after_a_day(club, duel):
    duel()
    first = club.table()
    club.wait(timedelta(hours=23))
    for _ in range(4):
        club.post(club.cat, "/help")
    club.say(club.ann, "/play R5")
    assert club.table() is first
    club.wait(timedelta(hours=2))
    club.say(club.bob, "/play R6")
    assert (club.table().silent, first.visible) == (True, False)


@pytest.mark.parametrize(
    "name",
    [
        "<b>Ann</b> & co",
        "_*[x](y)`",
        "🦄🦄",
        "אנה כהן",
        "A" * 64,
        "/resign @bob #9 x.com",
        "\u202eevil",
    ],
)
def test_any_name_stays_text(club, duel, name):
    club.ann.first_name = club.group.title = name
    club.lobby(club.ann)
    lobby = club.table()
    plain = lobby.text.translate(dict.fromkeys(map(ord, "\u2060\u200e\u2068\u2069")))
    assert f"1. {name.removeprefix(chr(0x202E))}\n" in plain
    club.post(club.ann, "/cancel")
    duel()
    club.say(club.ann, "/play R5", reply_to=club.last(club.ann))
    prompt = club.last(club.bob)
    assert "Your turn" in prompt.text
    assert {entity["type"] for entity in prompt.entities} <= {"bold", "italic", "date_time", "code"}
    assert prompt.text.count("\u2068") == prompt.text.count("\u2069")
