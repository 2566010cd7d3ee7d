"""Commands as phones type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.handlers.reader import read
from bot.red7.typed import read_turn
from games.leagues.models import League
from games.players.models import Group, Player
from tests.bot.words.conftest import auction, deal, opening  # noqa: F401
from tests.bot.words.secrecy import RackSecrecy
from tests.games.red7.tables import steps


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("В5", "B5"),  # Cyrillic
        ("о5", "O5"),
        ("5 у", "Y5"),
        ("Ι3", "I3"),  # Greek
        ("❤️7", "R7"),
        ("7❤️", "R7"),
        ("🩵 3", "B3"),
        ("💙3", "I3"),
        ("💙B3", "B3"),
        ("🟢4️⃣", "G4"),
        ("rouge 7", "R7"),
        ("le 2 jaune", "Y2"),
        ("Rood 7.", "R7"),
        ("de groene zes", "G6"),
        ("red seven", "R7"),
        ("05", "O5"),
        ("l5", "I5"),
        ("V٣", "V3"),
        ("\u200eR\u200b7\u00a0!", "R7"),
        ("“R7”", "R7"),
    ],
)
def test_a_card_is_read_however_it_is_written(typed, card):
    command = read(f"/Play {typed}")
    assert read_turn(f"{command.name} {command.text}") == steps(f"play {card}")


@pytest.mark.parametrize(
    ("typed", "name", "text"),
    [
        ("/new.", "new", ""),
        ("／new@Red7Bot: target = ２０. pace=live…", "new", "target=20 pace=live"),
        ("/new actions=v1.1.", "new", "actions=v1.1"),
        ("/new game=Red Seven", "new", "game=words"),
        ("/practice red 7, Difficile", "practice", "red7, hard"),
        ("/рlay R7 # 12.", "play", "R7"),
        ("/settings quiet 22:30–7:00.", "settings", "quiet 22:30-7:00"),
        ("/settings zone UTC−3:30", "settings", "zone UTC-3:30"),
        ("/settings zone Орск", "settings", "zone Орск"),
        ("/settings zone São Paulo, Brazil!", "settings", "zone São Paulo, Brazil"),
        ("/start join-a_B", "start", "join-a_B"),
        ("/league Start rounds=3.", "league", "Start rounds=3"),
    ],
)
def test_what_a_keyboard_adds_is_taken_off(typed, name, text):
    assert (read(typed).name, read(typed).text) == (name, text)


@given(st.text())
def test_any_text_is_read_into_one_printable_line(text):
    said = read(f"/new {text}").text
    assert said == " ".join(said.split())
    assert "\0" not in said


def test_cyrillic_and_hearts_are_played(club, duel):
    duel()
    club.say(club.ann, "/play ❤️5")
    club.say(club.bob, "/play indigo 7")
    club.say(club.ann, "/play rouge 7")
    assert club.steps()[:6:2] == ["play R5", "play I7", "play R7"]
    duel()
    club.say(club.ann, f"/play О6 {club.match}")
    assert club.steps()[0] == "play O6"


def test_a_card_alone_is_offered_and_not_played(club, duel):
    duel()
    assert "If you play ❤️R5, you stay in" in club.say(club.ann, "r5")
    assert club.steps() == []


def test_a_full_stop_changes_no_command(club):
    club.say(club.ann, "/new target=20.")
    club.say(club.ann, "/addbot Easy.")
    assert (club.match.options.rules.target, club.match.seating[1].player.level) == (20, "easy")
    for text in ("/vacation 5.", "/settings zone Paris.", "/language Français!"):
        club.say(club.ann, text)
    ann = Player.objects.get(name="Ann")
    assert (ann.vacation_days, ann.time_zone, ann.speaks) == (5, "Europe/Paris", "fr")


def test_a_leagues_name_stays_as_typed(club):
    name = "“Red Seven” №1 – В. #2 #3!"
    club.post(club.admin, f"/League new {name}")
    assert League.objects.get().name == name


def test_the_word_game_is_known_by_its_title(club):
    assert "The rules of Red Seven" in club.say(club.ann, "/rules red seven")
    assert "I don't know the option “chess”" in club.say(club.ann, "/rules chess")
    club.secrecy.check = lambda: None
    club.say(club.ann, "/practice Red Seven.")
    assert club.match.game == "words"


class TestRedSeven:
    @pytest.fixture(autouse=True)
    def racks(self, club):
        club.secrecy = RackSecrecy(club.telegram)

    def test_a_call_needs_no_slash(self, club, auction):  # noqa: F811
        auction()
        for typed in ("bid 4H", "4 ❤️", "4h"):
            club.say(club.ann, typed)
            assert any("Bid 4♥" in label for label in club.labels(club.ann))
        club.say(club.ann, "Pass.")
        assert club.steps() == ["pass"]

    def test_a_word_is_answered_as_it_is_with_the_slash(self, club, opening):  # noqa: F811
        opening()
        for typed in ("H4 v FOUET", "FOUET H4", "Н8→fouet", "DOUBLE H8 across"):
            said = club.say(club.ann, typed)
            assert said == club.say(club.ann, f"/word {typed}")
            assert "obody has seen" not in said


def edit(club, message, text):
    since = len(club.telegram.calls)
    club.telegram.edit(message, text)
    club.settle()
    return [call.params["text"] for call in club.sends(since)]


def test_an_edited_command_is_not_obeyed_and_its_author_is_told(club, duel):
    duel()
    typed = club.telegram.say(club.ann, club.ann.chat, "/plsy O6")
    club.settle()
    assert edit(club, typed, "/plsy O6") == []
    (answer,) = edit(club, typed, "/play O6")
    assert "Send it again" in answer
    assert club.steps() == []


def test_edited_talk_in_a_group_gets_no_answer(club, duel):
    duel()
    talk = club.telegram.say(club.ann, club.group, "good luck", reply_to=club.table())
    assert edit(club, talk, "good luck!") == []


@pytest.mark.parametrize(
    "service",
    [
        {"pinned_message": {"message_id": 1, "date": 0, "chat": {"id": 1, "type": "private"}}},
        {"write_access_allowed": {}},
        {"message_auto_delete_timer_changed": {"message_auto_delete_time": 86400}},
        {"connected_website": "example.org"},
        {"a_kind_from_the_future": {}},
    ],
)
def test_a_private_service_message_gets_no_answer(club, service):
    club.say(club.ann, "/start")
    assert club.send(club.ann, club.ann.chat, **service) == ""


def test_something_that_is_no_text_is_pointed_to_the_help(club):
    club.say(club.ann, "/start")
    assert "/help" in club.send(club.ann, club.ann.chat, dice={"emoji": "🎲", "value": 3})


def test_an_anonymous_admin_can_do_what_needs_no_name(club):
    club.league([club.ann, club.bob], "format=round-robin")
    players = Player.objects.count()
    for text, told in [
        ("/help", "open a table"),
        ("/rules", "The rules of Red7"),
        ("/table", "to play"),
        ("/league", "Friday League"),
        ("/standings", "Ann"),
        ("/fixtures", "Bob"),
        ("/settings pace live", "ive"),
        ("/new", "under your own name"),
        ("/league end", "under your own name"),
    ]:
        name, _, rest = text.partition(" ")
        assert told in club.post(club.admin, f"{name}@red7bot {rest}", sender_chat="admin")
    assert (Group.objects.get().pace, Player.objects.count()) == ("live", players)


def test_a_channel_is_no_admin(club):
    said = club.post(club.ann, "/settings@red7bot pace live", sender_chat="channel")
    assert "Only a group admin" in said
