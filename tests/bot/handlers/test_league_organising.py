"""An organiser's everyday verbs, in the chat alone."""

from datetime import timedelta

import pytest
from django.db.transaction import atomic

from games.leagues.models import Act, Draft, Fixture, League, Member, Round
from games.leagues.services import asking
from games.leagues.services.acts import By
from games.matches.models import Match, Seat
from games.players.models import Player


def status(user):
    return Member.objects.get(player__telegram_id=user.id).status


def bank(user):
    seats = Seat.objects.filter(player__telegram_id=user.id).order_by("pk")
    return [round(seat.bank / timedelta(days=1)) for seat in seats]


def places():
    return {str(each): each.place for each in Fixture.objects.order_by("pk")[0].participants.all()}


@pytest.fixture
def season(club):
    return club.league([club.ann, club.bob, club.cat], "days=30")


def test_a_sign_up_is_answered_with_one_tap(club):
    league = club.league([])
    club.post(club.admin, "/league set signup=approve")
    for player in (club.ann, club.bob):
        club.say(player, f"/start league-{league.key}")
    club.tap(club.admin, "Turn down")
    club.tap(club.admin, "Confirm")
    assert club.heard(club.bob, "Bob is not admitted")
    message, button = club.find("Admit", club.admin.chat)
    club.press(club.admin, message, button.data)
    assert "cannot be done" in club.press(club.admin, message, button.data).text
    assert (status(club.ann), status(club.bob)) == ("active", "left")


@pytest.mark.parametrize("words", ["ANN +48 hours.", "2 days @ann"])
def test_time_is_given_in_all_of_a_players_matches_however_it_is_typed(club, season, words):
    Player.objects.filter(name="Ann").update(username="ann")
    assert "Ann gets 48 h more in each" in club.say(club.admin, f"/league time {words}")
    assert bank(club.ann) == [3, 3]
    club.tap(club.admin, "Confirm")
    assert (bank(club.ann), bank(club.bob)) == ([5, 5], [3, 3])


def test_a_confirmation_works_once_and_the_same_verb_can_be_done_again(club, season):
    for _time in range(2):
        club.say(club.admin, "/league time Ann 1d")
        message, button = club.find("Confirm", club.admin.chat)
        club.press(club.admin, message, button.data)
        assert "already done" in club.press(club.admin, message, button.data).text
    assert bank(club.ann) == [5, 5]


def test_time_is_given_in_one_match_by_buttons_alone(club, season):
    club.say(club.admin, "/league manage")
    before = len(club.admin.chat.messages)
    for label in ("Fixtures", "Ann", "Give time", "3\xa0days", "Ann", "Confirm"):
        club.tap(club.admin, label)
    assert sorted(bank(club.ann)) == [3, 6]
    assert len(club.admin.chat.messages) == before


def test_a_match_is_paused_and_resumed(club, season):
    match = Match.objects.order_by("pk")[0]
    for verb, held in (("pause", [match.pk]), ("resume", [])):
        club.say(club.admin, f"/league {verb} {match}")
        club.tap(club.admin, "Confirm")
        assert [each.pk for each in Match.objects.filter(held=True)] == held


def test_a_withdrawal_typed_in_the_group_is_previewed_in_private_with_its_reason(club, season):
    assert "private chat" in club.post(club.admin, "/league withdraw Bob: moved <away>")
    assert "forfeit" in club.last(club.admin).text
    assert status(club.bob) == "active"
    club.tap(club.admin, "Confirm")
    assert status(club.bob) == "left"
    assert club.heard(club.bob, "Eve: moved <away>")


def test_namesakes_are_asked_about_and_the_reason_outlasts_the_question(club, season):
    Player.objects.filter(name="Bob").update(name="Ann")
    club.say(club.admin, "/league withdraw ann: asked to")
    club.tap(club.admin, "Ann (2)")
    club.tap(club.admin, "Confirm")
    assert (status(club.ann), status(club.bob)) == ("active", "left")
    assert Act.objects.get(verb="withdrawn").reason == "asked to"


@pytest.mark.parametrize(
    ("taps", "wanted"),
    [
        (["Cat", "Ann"], {"Cat": 1, "Ann": 2, "Bob": 3}),
        (["Bob", "level"], {"Bob": 1, "Ann": 2, "Cat": 2}),
        (["A tie"], {"Ann": 1, "Bob": 1, "Cat": 1}),
    ],
)
def test_a_result_is_set_by_naming_who_came_where(club, taps, wanted):
    club.league([club.ann, club.bob, club.cat], "table=3 days=60")
    club.say(club.admin, f"/league correct {Match.objects.order_by('pk')[0]}")
    for label in (*taps, "Confirm"):
        club.tap(club.admin, label)
    assert places() == wanted


def test_a_preview_that_no_longer_holds_is_shown_afresh(club, season):
    club.say(club.admin, "/league withdraw Bob")
    club.say(club.ann, "/league leave")
    club.tap(club.ann, "Yes, leave")
    assert "Things have changed" in club.tap(club.admin, "Confirm").text
    assert status(club.bob) == "active"
    club.tap(club.admin, "Confirm")
    assert status(club.bob) == "left"


def test_the_deadline_is_extended(club, season):
    before = Round.objects.get().deadline
    club.say(club.admin, "/league extend")
    club.tap(club.admin, "3\xa0days")
    club.tap(club.admin, "Confirm")
    assert round((Round.objects.get().deadline - before) / timedelta(hours=1)) == 72


def test_an_announcement_keeps_its_lines_and_stays_text(club):
    club.league([club.ann, club.bob])
    words = "Final <b>tonight</b>!\nPace = live, #1 & 100%."
    club.say(club.admin, f"/league Announce:\n{words}")
    assert not club.heard(club.ann, "Final")
    club.tap(club.admin, "Confirm")
    for reader in (club.ann, club.bob, club.group):
        assert words in club.last(reader).text.replace("\u2060", "")


def test_bad_input_is_answered_with_its_cause(club, season):
    answers = {
        "withdraw Zed": "No member is called “Zed”",
        "time Ann 24": "hours or days",
        "time Ann 0h": "from 1 hour to 30 days",
        "time Ann 999d": "from 1 hour to 30 days",
        "pause #999999": "Match #999999 is not one of Friday League",
        "admit Ann": "“Admit” cannot be done here now",
        "archive": "“Archive” cannot be done here now",
        "announce": "Send it like this",
        "announce " + "x" * 1001: "up to 1000 characters, and that one has 1001",
        "withdraw Ann: " + "x" * 301: "up to 300",
    }
    for typed, answer in answers.items():
        assert answer in club.say(club.admin, f"/league {typed}")
    assert not Draft.objects.exists()


def test_a_member_can_list_the_members_but_use_no_verb_or_button_of_the_organisers(club, season):
    assert "Ann, Bob, Cat" in club.say(club.ann, "/league members")
    assert "organisers" in club.say(club.ann, "/league withdraw Bob")
    club.say(club.admin, "/league withdraw Bob")
    confirm = club.find("Confirm", club.admin.chat)[1].data
    member = f"m{Member.objects.first().pk}"
    for data in (
        confirm,
        f"org:row:{member}",
        f"org:do:{member}:withdraw:0",
        f"org:todo:l{season.pk}",
    ):
        assert any(
            word in club.press(club.ann, club.last(club.ann), data).text
            for word in ("organisers", "lapsed")
        )
    assert Member.objects.filter(status="active").count() == 3


def test_a_no_show_is_reminded_and_then_withdrawn_from_the_digest(club):
    club.league([club.ann, club.bob], "days=30")
    idler = club.mover
    club.wait(timedelta(hours=25))
    assert "You have not made a move this season" in club.last(idler).text
    club.tap(idler, "Play now")
    assert "Your turn" in club.last(idler).text
    assert not club.heard(club.admin, "To look at")
    club.wait(timedelta(hours=25))
    assert f"1. {idler.first_name} has made no move this season." in club.last(club.admin).text
    club.tap(club.admin, "1 · Withdraw")
    club.tap(club.admin, "Confirm")
    assert status(idler) == "left"


def test_someone_who_is_asked_joins_with_one_tap(club):
    league = club.league([club.ann])
    for player in (club.bob, club.cat):
        club.say(player, "/start")
        club.post(player, "/league")
    people = Player.objects.filter(name__in=["Bob", "Cat"])
    atomic(asking.ask)(league, By(Player.objects.get(name="Eve")), people)
    club.settle()
    assert "Eve asks you to join" in club.last(club.bob).text
    club.tap(club.bob, "Join")
    club.tap(club.cat, "No, thanks")
    assert (status(club.bob), status(club.cat)) == ("active", "left")


def test_a_league_is_linked_renamed_handed_over_and_archived(club):
    club.say(club.admin, "/league new Ours")
    club.say(club.ann, f"/start league-{League.objects.get().key}")
    assert "organise no league" in club.post(club.ann, "/league link")
    assert "Ours" in club.post(club.admin, "/league link")
    for who, typed in ((club.admin, "rename Café = Club!"), (club.admin, "handover Ann")):
        club.say(who, f"/league {typed}")
        club.tap(who, "Confirm")
    assert club.heard(club.group, "handed over to Ann")
    club.say(club.ann, "/league archive")
    club.tap(club.ann, "Confirm")
    league = League.objects.get()
    assert (league.name, str(league.organisers.get())) == ("Café = Club!", "Ann")
    assert "no league" in club.post(club.bob, "/league")
    club.say(club.ann, "/league reopen")
    club.tap(club.ann, "Confirm")
    assert "Café" in club.post(club.bob, "/league")


def test_a_typed_preset_holds_without_its_question(club):
    club.league([club.ann, club.bob])
    club.post(club.admin, "/league preset cup")
    club.post(club.admin, "/league date tonight")
    club.wait(timedelta(hours=9))
    assert League.objects.get().latest_played.setup.cup


def test_a_league_is_named_by_a_word_and_a_groups_dates_are_in_its_zone(club):
    club.league([club.ann], name="Friday League")
    club.post(club.admin, "/league zone Paris")
    club.post(club.admin, "/league date friday 19:30")
    assert club.heard(club.group, "It starts on Fri 26 Mar, 19:30 CET")
    club.post(club.admin, "/league new Spring Cup")
    assert "Ann" in club.post(club.bob, "/league members friday")
    assert "Spring Cup" in club.post(club.bob, "/league cup")


def test_ending_a_season_early_drops_nobody_and_says_why_a_level_match_was_lost(club, season):
    club.wait(timedelta(hours=30))
    assert "twice an opponent's time" in club.post(club.admin, "/league end")
    club.tap(club.admin, "Yes, end it", club.group)
    assert Member.objects.filter(status="active").count() == 3
    assert club.heard(club.ann, "outweighs a score")


def test_a_tie_before_any_move_is_not_rated(club, season):
    club.post(club.admin, "/league end")
    club.tap(club.admin, "Yes, end it", club.group)
    assert [each.mu for each in Member.objects.all()] == [None] * 3
