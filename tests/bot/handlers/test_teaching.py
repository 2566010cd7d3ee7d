from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import timezone

from bot.handlers.request import send
from bot.playground.traffic import Fault
from bot.red7.choices import described
from bot.red7.lessons import lessons
from bot.ui.buttons import Button, links
from bot.ui.screen import Screen
from games.leagues.models import Member
from games.players.models import Player
from games.red7 import Match
from games.red7.computer import daily_puzzle
from tests.games.red7.tables import draft

TAPS = [
    ("R6", "End turn"),
    ("Discard 💚G1",),
    ("Play 🩵B4, discard 🧡O1",),
    ("Y4", "End turn"),
    ("Y6", "End turn"),
    ("I1 take", "Take ❤️R7", "End turn"),
]
OFFER = "New to Red7?"


@pytest.fixture
def open_cards(club, monkeypatch):
    """A lesson's cards are in no match, though a match may have their like."""
    monkeypatch.setattr(club.secrecy, "check", lambda: None)


def tap_all(club, user, *labels):
    for label in labels:
        club.tap(user, label)
    return club.last(user).text


def shown(user):
    return [message for message in user.chat.messages if message.from_bot]


def turns_of_the_day():
    """The winning turn, and one that loses."""
    posed = daily_puzzle(timezone.now().date())
    turns = draft(Match.begin(posed.rules, posed.deal)).safe_turns()
    return posed.solution, next(turn for turn in turns if turn != posed.solution)


def tap_out(club, user, turn):
    first, *rest = turn
    opening = "Only change the rule" if first.verb == "discard" else str(first.card)
    return tap_all(club, user, opening, str((rest or [first])[-1].card or "End turn"))


class TestTutorial:
    def test_each_lesson_allows_only_turns_that_make_its_point(self):
        turns = [
            {", ".join(map(str, turn)) for turn in draft(each.match).safe_turns()}
            for each in lessons()
        ]
        assert turns[0] == {"play R6, end", "play R6, discard R1"}
        assert turns[1:4] == [
            {"discard G1"},
            {"play B4, discard O1"},
            {"play Y4, end", "play Y4, discard I4"},
        ]
        assert turns[5] == {"play I1, take R7, end", "play I1, take R7, discard Y2"}

    @pytest.mark.parametrize("pictures", [True, False])
    def test_it_is_played_through_in_one_message(self, club, pictures):
        club.say(club.ann, "/start")
        Player.objects.update(pictures=pictures)
        club.tap(club.ann, "Learn in two minutes")
        since = len(club.telegram.calls)
        assert "You went out" in tap_all(club, club.ann, "Give up", "Yes, give up")
        for lesson, taps in zip(lessons(), TAPS, strict=True):
            onward = "Next lesson" if taps != TAPS[0] else "Try again"
            said = tap_all(club, club.ann, onward, *taps)
            assert f"✓ {lesson.after}" in said
            assert ("= 10 points" in said) == (lesson.title == "Scoring")
            assert ("Rival · " in said) != pictures
        assert club.labels(club.ann)[0] == "Play the computer"
        methods = {call.method for call in club.sends(since)}
        assert methods == {"editMessageMedia" if pictures else "editMessageText"}

    def test_why_explains_the_table_before_a_turn_or_after_it(self, club):
        club.say(club.ann, "/tutorial")
        assert "B5 beats Y3 (You) by number." in tap_all(club, club.ann, "Why?")
        assert "R6 beats B5 (Rival)" in tap_all(club, club.ann, "Back", *TAPS[0], "Why?")
        assert "and it leads" in tap_all(club, club.ann, "Back")

    def test_an_action_can_be_typed(self, club):
        club.say(club.ann, "/tutorial")
        club.press(club.ann, club.last(club.ann), "tut:5:draft:")
        assert "A 1 takes a card" in club.say(club.ann, "/play I1")
        assert "went onto the deck" in club.say(club.ann, "/play I1 take R7")

    def test_a_forged_button_is_refused(self, club):
        club.say(club.ann, "/tutorial")
        lesson = "tut:9:draft:", "tut:0:move:pV7", "tut:0:move:zz", "tut:0:answer:", "tut:0:move:"
        for forged in (*lesson, "puz:x:move:x", "puz:2099-01-01:answer:"):
            assert club.press(club.ann, club.last(club.ann), forged).text
        assert club.last(club.ann).edit_date is None

    def test_a_lesson_in_text_gives_way_to_one_picture_however_often_tapped(self, club):
        club.say(club.ann, "/start")
        send(club.ann.id, Screen("Lesson 1 of 5", [[Button("R6", "tut:0:draft:pR6")]]))
        club.settle()
        old = club.last(club.ann)
        for _tap in range(2):
            club.telegram.tap(club.ann, old, "tut:0:draft:pR6")
        club.settle()
        assert not old.visible
        assert [bool(message.photo) for message in shown(club.ann)] == [False, True]
        assert "and it leads" in tap_all(club, club.ann, "End turn")

    def test_a_refused_picture_leaves_the_lesson_whole_in_text(self, club):
        club.say(club.ann, "/tutorial")
        refusal = Fault(400, description="Bad Request: IMAGE_PROCESS_FAILED")
        with_picture = "sendPhoto", "editMessageMedia"
        club.telegram.fault = lambda method, _params: refusal if method in with_picture else None
        assert "Rival · 2 in hand" in tap_all(club, club.ann, *TAPS[0])
        assert [message.photo for message in shown(club.ann)] == [None]

    def test_a_lesson_deleted_after_the_tap_is_posted_again(self, club):
        club.say(club.ann, "/tutorial")
        lesson = club.last(club.ann)
        club.stop()
        club.telegram.tap(club.ann, lesson, "tut:0:draft:pR6")
        club.telegram.delete_message(lesson)
        club.start()
        club.settle()
        assert club.last(club.ann).photo
        assert "and it leads" in tap_all(club, club.ann, "End turn")


@pytest.mark.usefixtures("open_cards")
class TestNewcomers:
    def invite(self, club, options=""):
        club.say(club.ann, f"/new {options}")
        return links.invitation(club.match)

    def last_lesson(self, club, user):
        club.say(user, "/tutorial")
        club.press(user, club.last(user), "tut:5:move:pI1tR7e")
        return club.last(user).text

    def test_an_invitation_offers_the_tutorial_once_beside_the_seat(self, club):
        for _table in range(2):
            club.open(club.bob, self.invite(club))
            assert len(club.match.seating) == 2
        assert len(club.heard(club.bob, OFFER)) == 1
        assert "Lesson 1 of 6" in tap_all(club, club.bob, "Learn in two minutes")

    def test_a_refused_invitation_does_not_use_up_the_offer(self, club):
        closed = self.invite(club)
        club.say(club.ann, "/cancel")
        club.open(club.bob, closed)
        assert not club.heard(club.bob, OFFER)
        club.open(club.bob, self.invite(club))
        assert club.heard(club.bob, OFFER)

    def test_someone_who_has_played_or_learnt_is_not_offered_it(self, club, duel):
        duel()
        club.say(club.ann, "/play R5")
        club.say(club.dan, "/tutorial")
        club.say(club.cat, "/new")
        for user in (club.ann, club.bob, club.dan):
            club.open(user, links.invitation(club.match))
        offered = [user for user in club.friends if club.heard(user, OFFER)]
        assert offered == [club.bob]

    def test_a_table_of_red_seven_does_not_offer_it(self, club):
        club.open(club.bob, self.invite(club, "game=words"))
        assert len(club.match.seating) == 2
        assert not club.heard(club.bob, OFFER)

    def test_both_links_of_a_league_offer_it(self, club):
        league = club.league([])
        listed = Member.objects.create(
            league=league, status=Member.Status.INVITED, listed_as="Cat", key="abc123"
        )
        for user, link in (club.bob, f"league-{league.key}"), (club.cat, "invite-abc123"):
            assert "You are in" in club.open(user, links.start(link))
            assert club.heard(user, OFFER)
        assert not Member.objects.filter(pk=listed.pk, player=None).exists()

    def test_a_hand_in_mid_lesson_leaves_the_lesson_which_leads_back_to_it(self, club, stack):
        stack("O5 R6 G4 / Y3", "R5 O6 R7 / V2")
        club.open(club.bob, self.invite(club))
        club.tap(club.bob, "Learn in two minutes")
        lesson = club.last(club.bob)
        club.tap(club.ann, "Begin")
        assert "Your turn" in club.last(club.bob).text
        club.press(club.bob, lesson, "tut:5:move:pI1tR7e")
        assert lesson.visible
        assert "went onto the deck" in lesson.text
        assert "Your turn" in tap_all(club, club.bob, "Play your turn")
        assert len(club.heard(club.bob, "Your turn")) == 1

    def test_the_last_lesson_leads_to_a_table_that_has_yet_to_begin(self, club):
        club.open(club.bob, self.invite(club))
        self.last_lesson(club, club.bob)
        assert "2 of up to 4 players" in tap_all(club, club.bob, "To your table")

    def test_the_last_lesson_recalls_a_seat_in_a_group(self, club):
        match = club.lobby(club.ann, club.bob)
        assert f"You have a seat at table {match}" in self.last_lesson(club, club.bob)
        assert club.labels(club.bob)[0] == "Play the computer"


class TestPuzzle:
    def answer(self, club, right):
        club.say(club.ann, "/puzzle")
        return tap_out(club, club.ann, turns_of_the_day()[not right])

    def shared(self, club):
        query = parse_qs(urlsplit(club.find("Share", club.ann.chat)[1].url).query)
        return query["url"][0], query["text"][0]

    def test_first_answers_keep_a_streak(self, club):
        assert "streak: 1 day." in self.answer(club, True)
        assert "streak: 1 day. Only your first answer" in self.answer(club, False)
        club.wait(timedelta(days=1))
        assert "streak: 2 days" in self.answer(club, True)
        club.wait(timedelta(days=2))
        assert "streak: 1 day." in self.answer(club, True)

    def test_a_wrong_answer_keeps_the_position_but_not_the_solution_in_sight(self, club):
        right, wrong = turns_of_the_day()
        club.say(club.ann, "/puzzle")
        posed = club.last(club.ann).photo
        verdict = tap_out(club, club.ann, wrong)
        assert "That loses" in verdict
        assert "Your rival's hand" in verdict
        assert f"{described(right)}." not in verdict
        assert posed
        assert club.last(club.ann).photo == posed
        assert f"{described(right)}." in tap_all(club, club.ann, "Show the answer")
        assert len(shown(club.ann)) == 1

    def test_a_second_try_can_win_but_not_for_the_streak(self, club):
        self.answer(club, False)
        club.tap(club.ann, "Try again")
        verdict = tap_out(club, club.ann, turns_of_the_day()[0])
        assert "That wins" in verdict
        assert "streak: 0 days" in verdict

    def test_to_see_the_answer_first_is_to_have_answered(self, club):
        club.say(club.ann, "/puzzle")
        club.press(club.ann, club.last(club.ann), f"puz:{timezone.now().date()}:answer:")
        assert "streak: 0 days" in self.answer(club, True)

    def test_a_shared_link_opens_that_puzzle_unspoilt_for_a_month(self, club):
        posed, (right, _wrong) = club.say(club.cat, "/puzzle"), turns_of_the_day()
        self.answer(club, True)
        url, text = self.shared(club)
        assert not any(str(step.card) in url + text for step in right)
        assert club.open(club.bob, url) == posed
        club.wait(timedelta(days=1))
        assert club.open(club.bob, url) == posed
        assert "does not count for your streak" in tap_out(club, club.bob, right)
        assert Player.objects.get(telegram_id=club.bob.id).puzzle_day is None
        assert "25 March" in tap_all(club, club.bob, "Today's puzzle")
        club.wait(timedelta(days=30))
        assert "24 April" in club.open(club.bob, url)
        assert club.heard(club.bob, "no longer open")
        old = club.last(club.cat)
        assert "day is over" in club.press(club.cat, old, old.buttons[0].data).text


def test_why_tells_who_leads_under_all_seven_rules_and_how_ties_fell(club, stack):
    stack("R7 / V2 I2 O5", "G1 / R5 G4 B6")
    club.begin(club.ann, club.bob)
    assert tap_all(club, club.ann, "Why?").count("👑") == 7
    assert "B6 beats O5 (You) by number." in club.last(club.ann).text
    text = club.open(club.cat, club.find("Why?", club.group)[1].url)
    for part in (
        "Red, highest card ◀ now\n👑 Bob: B6. B6 beats O5 (Ann) by number.",
        "👑 Ann: I2 V2. More cards: 2 to 1.",
        "👑 Bob: B6 G4. Tied on 2 each: B6 beats I2 (Ann) by number.",
        "👑 Bob: B6 R5 G4. More cards: 3 to 1.",
    ):
        assert part in text


def test_why_on_an_elimination_shows_the_table_with_the_losing_palette(club, trio):
    trio()
    Player.objects.update(pictures=False)
    club.say(club.ann, "/play G1")
    club.tap(club.ann, "Play it and go out")
    club.say(club.bob, "/play O6")
    assert "You: 💜\u2060V2 💚\u2060G1\nBob: 💜\u2060V1\n" in tap_all(club, club.ann, "Why?")
