"""A confirmation holds for what its preview showed, and a preview shows all that matters."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.leagues.models import Member
from games.leagues.services import members, seasons
from games.matches.models import Match
from tests.games.leagues.office import BY, Desk, take_turn

OUTDATED = "have changed since that preview"


@pytest.fixture
def desk(office, admin_client):
    return Desk(admin_client)


def test_closing_season_1_does_not_close_season_2(office, desk):
    desk.preview(office.found("ABC", "gap=0"), "close")
    office.rule_season()
    office.wait(seconds=1)
    page = desk.confirm()
    assert OUTDATED in page
    assert "Season 2 is closed" in page
    assert office.league.season.status == "playing"


def test_a_deduction_meant_for_season_1_is_previewed_again_in_season_2(office, desk):
    office.found("AB", "gap=0")
    desk.preview(office.member("A"), "deduct", points=5)
    office.finish("AB")
    office.wait(seconds=1)
    assert OUTDATED in desk.confirm()
    assert office.table() == [(1, "A", 0), (1, "B", 0)]
    desk.confirm()
    assert office.table()[-1] == (2, "A", -5)


def test_two_organisers_who_preview_one_deduction_do_not_both_make_it(office, desk):
    office.found("AB", "")
    desk.preview(office.member("A"), "deduct", points=5)
    members.deduct(office.member("A"), BY, 5)
    assert "points from -5 to -10" in desk.confirm()
    assert office.table()[-1] == (2, "A", -5)


def test_a_withdrawal_previewed_before_the_start_forfeits_nothing(office, desk):
    league = office.found("ABC")
    desk.preview(office.member("A"), "withdraw")
    seasons.start(league, BY)
    assert OUTDATED in desk.confirm()
    assert office.member("A").status == "active"


def test_a_fixture_that_the_others_play_on_is_listed_and_counts_as_shown(office, desk):
    office.found("ABC", "table=3")
    assert "A forfeits" in desk.preview(office.member("A"), "withdraw")
    office.join("D")
    members.leave(office.league, office.players["D"])
    office.join("E")
    members.substitute(office.member("B"), BY, office.member("E"))
    assert OUTDATED in desk.confirm()


@pytest.mark.parametrize("verb", ["close", "close the round", "withdraw", "deduct", "ban"])
def test_minutes_and_moves_leave_a_confirmation_good(office, desk, verb):
    league = office.found("ABCD", "format=swiss")
    rows = {
        "close": league,
        "close the round": league.season.current_round,
        "ban": office.players["A"],
    }
    desk.preview(rows.get(verb) or office.member("A"), verb.split()[0], points=1)
    office.wait(minutes=7)
    for match in Match.objects.all():
        take_turn(match)
    assert 'class="success"' in desk.confirm()


def test_a_start_confirmed_minutes_later_starts(office, desk):
    desk.preview(office.found("AB"), "start")
    office.wait(minutes=7)
    desk.confirm()
    assert office.league.season.status == "playing"


def reversed_places(fixture):
    return {f"seat{part.seat}": 3 - part.place for part in fixture.participants.all()}


def test_reversing_the_champions_semi_final_warns_that_they_stay_champion(office, desk):
    office.found("ABCD", "knockout=4 rollover=off")
    office.rule_season()
    semi, other, final = office.between("AD"), office.between("BC"), office.between("AB")
    assert "⚠ A stays champion" in desk.preview(semi, "correct", **reversed_places(semi))
    assert "⚠ B would not have gone" in desk.preview(other, "correct", **reversed_places(other))
    assert "⚠" not in desk.preview(final, "correct", **reversed_places(final))


def test_a_deduction_that_costs_a_place_in_a_knockout_already_drawn_warns(office, desk):
    office.found("ABC", "knockout=2")
    for fixture in office.fixtures():
        office.rule(fixture)
    assert "⚠" not in desk.preview(office.member("B"), "deduct", points=1)
    assert "⚠ B would not have gone" in desk.preview(office.member("B"), "deduct", points=7)


@pytest.mark.parametrize(("options", "waits"), [("", True), ("format=ladder", False)])
def test_admitting_a_suspended_member_says_from_when_it_counts(office, desk, options, waits):
    office.found("ABC", options)
    members.suspend(office.member("A"), BY)
    assert ("from its next season" in desk.preview(office.member("A"), "approve")) == waits
    desk.confirm()
    assert ("from its next season" in office.told()["A"]) == waits
    assert (members.entry_of(office.member("A")) is None) == waits


def test_the_operator_cancels_a_match_after_a_preview_and_says_why(club, duel, admin_client):
    match, desk = duel(), Desk(admin_client)
    assert "/do/cancel/" in admin_client.get(f"/admin/matches/match/{match.pk}/change/").text
    assert f"Match {match} is cancelled." in desk.preview(match, "cancel")
    assert club.match.status == "running"
    desk.confirm()
    club.settle()
    assert club.heard(club.group, "cancelled")
    assert club.heard(club.ann, "Agreed by all")
    assert "already done" in desk.confirm()


def test_cancelling_a_leagues_match_voids_its_fixture(office, desk):
    office.found("ABC", "")
    assert "is void" in desk.preview(office.between("AB").match, "cancel")
    desk.confirm()
    assert office.between("AB").outcome == "void"


def test_a_roster_whose_people_have_joined_since_its_preview_is_shown_again(office, admin_client):
    url = f"/admin/leagues/league/{office.found([]).pk}/roster/"
    file = SimpleUploadedFile("roster.csv", b"name\nIvy\nOmar")
    page = admin_client.post(url, {"file": file, "reason": "Sign-ups"}).text
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
    office.join("Ivy")
    page = admin_client.post(url, hidden | {"confirmed": "Confirm"}).text
    assert OUTDATED in page
    assert "already there as Ivy" in page
    assert not Member.objects.filter(status="invited").exists()
