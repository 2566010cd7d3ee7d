"""After every change, each reader is shown their own true and complete state."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from bot.screens import menus
from bot.ui.buttons import links
from games.players.models import Player
from games.red7.computer import daily_puzzle
from tests.conftest import NOW


def resign(club, user):
    club.say(user, "/resign")
    club.tap(user, "Yes, resign")


def test_a_match_is_cancelled_when_the_last_to_disagree_resigns(club, trio):
    trio()
    club.say(club.ann, "/cancel")
    club.tap(club.bob, "Agree")
    resign(club, club.cat)
    assert club.match.status == "cancelled"
    assert club.heard(club.ann, "has been cancelled")


def test_so_it_is_when_that_resignation_also_ends_the_round(club, trio):
    trio()
    club.say(club.ann, "/pass")
    club.say(club.ann, "/cancel")
    club.tap(club.bob, "Agree")
    resign(club, club.cat)
    assert club.match.status == "cancelled"
    assert club.heard(club.group, "Bob wins round 1")


def test_a_match_is_paused_when_the_last_to_disagree_resigns_on_their_turn(club, trio):
    trio()
    club.say(club.bob, "/pause")
    club.tap(club.cat, "Agree")
    resign(club, club.ann)
    assert (club.match.paused, club.mover) == (True, club.bob)
    assert "Paused" in club.table().text
    assert "want a pause" not in club.table().text


def test_a_lined_up_turn_is_told_with_the_move_before_it(club, stack):
    stack("G1 R7 R4 V4 / V2", "O6 R6 / Y3")
    club.begin(club.ann, club.bob)
    club.say(club.bob, "/play O6")
    club.tap(club.bob, "Line it up")
    club.say(club.ann, "/discard G1")
    told = "\n".join(each.text for each in club.bob.chat.messages[-3:])
    assert told.index("Ann: discarded 💚G1") < told.index("You: played 🧡O6")


def test_a_result_tells_every_turn_that_was_played_unasked(club, stack):
    stack("G1 V1 / V2", "O6 R6 / Y3")
    club.begin(club.ann, club.bob, options="scoring=basic")
    club.say(club.bob, "/play O6")
    club.tap(club.bob, "Line it up")
    club.say(club.ann, "/discard G1")
    result = club.heard(club.bob, "You win the match")[0].text
    assert all(each in result for each in ("Ann: discarded", "You: played", "Ann: had no way"))


def test_the_openers_options_are_not_shown_to_guests(club):
    club.say(club.ann, "/new")
    club.open(club.bob, links.invitation(club.match))
    for label in ("Options", "Pace"):
        club.tap(club.ann, label)
        assert club.labels(club.bob) == ["Invite", "Leave"]
    assert "Live" in club.last(club.bob).text


def test_a_group_can_join_and_leave_while_the_options_are_open(club):
    club.lobby(club.ann, club.bob)
    club.tap(club.ann, "Options", club.group)
    assert "Ask them" in club.tap(club.bob, "Done", club.group).text
    club.tap(club.bob, "Leave", club.group)
    assert len(club.match.seating) == 1


@pytest.mark.parametrize("pictures", ["on", "off"])
def test_a_player_who_times_out_twice_is_not_said_to_have_resigned(club, duel, stack, pictures):
    club.say(club.bob, f"/settings pictures {pictures}")
    duel("timeouts=auto pace=live")
    stack("R7 / V1", "O5 / V2")
    for _ in range(2):
        club.wait(timedelta(minutes=6))
    for reader in (club.bob, club.group):
        (result,) = club.heard(reader, "the match ·")
        assert ("Ann 0 (timed out)" if result.photo else "Ann: 0 · timed out") in result.text


@pytest.mark.parametrize("game", ["red7", "words"])
def test_a_match_without_a_group_links_to_its_page(club, monkeypatch, game):
    monkeypatch.setattr(links, "public", True)
    monkeypatch.setattr(club.secrecy, "check", lambda: None)
    club.say(club.ann, f"/new game={game}")
    club.open(club.bob, links.invitation(club.match))
    club.tap(club.ann, "Begin")
    for user in (club.ann, club.bob):
        club.tap(user, "Details")
        assert any(club.match.page_key in each.get("url", "") for each in club.last(user).entities)


def test_an_invitation_is_shared_with_its_spaces_spelt_out(club):
    club.say(club.ann, "/new")
    query = urlsplit(club.find("Invite", club.ann.chat)[1].url).query
    assert query.endswith("text=Play%20Red7%20with%20me%21")


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u200b"])
def test_a_blank_name_gets_a_stand_in(club, name):
    club.ann.first_name = name
    club.lobby(club.ann)
    assert f"1. Player {club.match.opener_id}\n" in club.table().text


def test_the_puzzle_and_the_word_game_are_offered(club):
    for text in ("/start", "/help"):
        said = club.say(club.ann, text)
        assert "/puzzle" in said
        assert "/practice game=words" in said
    assert "puzzle" in dict(menus.private())


class TestExercises:
    @pytest.fixture(autouse=True)
    def open_cards(self, club, monkeypatch):
        monkeypatch.setattr(club.secrecy, "check", lambda: None)

    def test_a_turn_can_be_typed_in_a_lesson(self, club):
        club.say(club.ann, "/tutorial")
        assert "You don't hold that card" in club.say(club.ann, "/play B2")
        assert "you will not lead" in club.say(club.ann, "/play R1")
        assert "and it leads" in club.say(club.ann, "/play R6")
        assert "no running match" in club.say(club.ann, "/play R6")
        club.tap(club.ann, "Next lesson")
        assert "heart of the game" in club.say(club.ann, "discard G1")

    def test_a_turn_that_fits_both_a_lesson_and_a_match_asks_which(self, club, duel):
        duel()
        club.say(club.ann, "/play R5")
        club.say(club.bob, "/tutorial")
        assert "Which match?" in club.say(club.bob, "/play R6")
        club.tap(club.bob, "The lesson")
        assert "and it leads" in club.last(club.bob).text
        assert len(club.steps()) == 2

    def test_a_hand_below_a_lesson_takes_the_typed_turn(self, club, duel):
        duel()
        club.say(club.bob, "/tutorial")
        club.say(club.ann, "/play R5")
        club.say(club.bob, "/play R6")
        assert club.steps()[2] == "play R6"

    def test_an_answered_puzzle_keeps_its_position_and_the_answer(self, club):
        posed = club.say(club.ann, "/puzzle")
        solution = daily_puzzle(NOW.date()).solution
        answered = club.say(club.ann, "/" + " ".join(map(str, solution)))
        position = posed[posed.index("Your rival's hand") : posed.index("End your turn")]
        assert position in answered
        assert str(solution[0].card) in answered.split("Your answer:")[1].splitlines()[0]
        assert Player.objects.get().puzzle_streak == 1
