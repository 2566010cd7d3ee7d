"""Absence earns nothing, stalling costs, and every table says the same."""

from datetime import timedelta

import pytest
from django.core import checks

from bot.jobs import timekeeper
from bot.runtime import troubles
from bot.screens.leagues import standings as standings_screen
from bot.screens.leagues import stats as league_stats
from bot.screens.leagues import tables
from games.catalogue import GAMES
from games.common.refusal import Refusal
from games.leagues.admin import exports
from games.leagues.models import Fixture, Participant
from games.leagues.scoring.standings import champions, standings
from games.leagues.services import members, rounds, runner, seasons
from games.leagues.setup import Setup
from games.leagues.verbs import of_members, preview
from games.matches import officials, options, queries
from games.matches.models import Match, Seat
from games.players.models import Player
from tests.games.leagues.office import BY, seated, take_turn


def points(office):
    return {name: total for _rank, name, total in office.table()}


def chat_table(office):
    return standings_screen.screen(office.league.latest_played, None).text


def test_someone_who_never_moves_gets_nothing_for_fixtures_never_dealt_and_is_asked_back(office):
    office.found(["Mia", "Bea", "Cy", "Di"], "open=1 days=7 rollover=off")
    for _ in range(7):
        for match in Match.objects.filter(mover__name__in=["Bea", "Cy", "Di"]):
            take_turn(match)
        office.wait(days=1, minutes=1)
    assert office.fixtures(match=None)
    assert points(office)["Mia"] == 0 < points(office)["Bea"]
    assert office.member("Mia").status == "asked"


def test_a_bye_is_worth_nothing_to_someone_who_stays_away(office):
    office.found("ABC", "format=swiss rounds=3 days=6 target=5 rollover=off")
    office.play_promptly("AB", hours=19 * 24)
    assert Participant.objects.filter(player__name="C", fixture__outcome="bye").exists()
    assert points(office)["C"] == 0
    assert "3 held back for absence" in chat_table(office)
    assert sum(points(office).values()) == 3 * 6 + 2 * 3


def test_a_place_above_another_absentee_earns_nothing(office):
    office.found("ABC", "table=3 days=30 rollover=off")
    office.play_promptly("A", hours=15 * 24)
    assert points(office) == {"A": 6, "B": 0, "C": 0}


def test_nobody_is_champion_of_a_season_that_nobody_played(office):
    office.found("ABC", "days=30")
    office.play_promptly("", hours=10 * 24, step=24)
    assert champions(office.league.latest_played) == []


@pytest.mark.parametrize(
    ("hours", "places"),
    [((48, 50, 0), [2, 2, 1]), ((10, 100, 0), [2, 3, 1]), ((30, 39, 20), [1, 1, 1])],
)
def test_two_stallers_do_not_shield_each_other(office, hours, places):
    office.found("ABC", "table=3 days=5")
    for name, used in zip("ABC", hours, strict=True):
        Seat.objects.filter(player__name=name).update(time_used=timedelta(hours=used))
    officials.hold(Match.objects.get(), held=True)
    office.wait(days=5, seconds=1)
    assert [Participant.objects.get(player__name=name).place for name in "ABC"] == places


def test_the_standings_of_a_knockout_start_with_its_champion(office):
    office.found("ABC", "knockout=2 rollover=off")
    for fixture in office.fixtures():
        office.rule(fixture)
    office.rule(office.fixtures()[-1], "BA")
    assert chat_table(office).splitlines()[1] == "<b>🏆 B wins season 1</b>"
    assert "A – B ✓" in chat_table(office)
    rows = exports.standings_rows(office.league.latest_played)
    assert [(row[2], row[-1]) for row in rows][:3] == [
        ("name", "champion"),
        ("A", None),
        ("B", "yes"),
    ]


def test_a_deduction_on_a_ladder_gives_one_rating_everywhere(office, admin_client):
    league = office.found("AB", "format=ladder minimum=1")
    office.ladder_match("AB")
    before = standings(league.latest_played)[0][0].rating
    deduct = next(verb for verb in of_members.VERBS if verb.slug == "deduct")
    shown = preview(deduct, office.member("A"), BY, {"points": 300})
    assert f"A: rank from 1 to 2, rating from {before} to {before - 300}" in shown.lines
    members.deduct(office.member("A"), BY, 300)
    download = next(row for row in exports.standings_rows(league.latest_played) if row[2] == "A")
    assert download[4:6] == (6, before - 300)
    assert f"A · {before - 300} · 1 match · 300 deducted" in chat_table(office)
    assert (
        f"League: {before - 300}"
        in league_stats.screen(office.players["A"], None, office.players["A"]).text
    )
    for url in (
        f"league/{league.pk}/change/",
        f"member/{office.member('A').pk}/change/",
    ):
        assert f">{before - 300}<" in admin_client.get(f"/admin/leagues/{url}").text


def test_the_chat_explains_a_deduction(office):
    office.found("ABC", "")
    office.finish("AB")
    office.finish("AC")
    members.deduct(office.member("A"), BY, 4)
    assert "A · 8 pts · 2 matches · 4 deducted" in chat_table(office)


def test_a_substitute_never_shows_the_leavers_rating(office):
    office.found("ABC", "")
    office.finish("AB")
    office.join("S")
    members.substitute(office.member("A"), BY, office.member("S"))
    top = standings(office.league.season)[0][0]
    assert (str(top.entry), top.rating) == ("S", None)


def test_namesakes_are_told_apart_alike_in_every_table(office, admin_client):
    league = office.found(["Anna", "Other Anna", "Bo"])
    Player.objects.filter(name="Other Anna").update(name="anna")
    season = seasons.start(league, BY)
    office.run()
    office.rule(office.between(["Anna (1)", "Bo"]))
    shown = [
        chat_table(office),
        tables.fixtures(season, office.organiser, private=False).text,
        str(list(exports.standings_rows(season))),
        *(admin_client.get(f"/admin/leagues/{rows}/").text for rows in ("member", "fixture")),
    ]
    assert all("Anna (1)" in text and "anna (2)" in text for text in shown)
    assert "Anna (1)" in str(list(exports.results_rows(season)))
    both = office.between(["Anna (1)", "anna (2)"])
    assert seated(both) == queries.names(both.match)


def test_a_round_that_opens_marks_those_who_have_withdrawn(office):
    office.found(["Ivo", "Gio", "Ada", "Bo"], "schedule=rounds")
    members.withdraw(office.member("Ivo"), BY)
    office.rule(office.fixtures(outcome="")[0])
    opened = office.league.season.current_round
    assert opened.number == 2
    assert "Ivo (forfeited)" in tables.digest(office.league, {"opened": opened.pk}).text


def test_a_league_that_cannot_deal_says_so_and_records_no_result(office, monkeypatch, admin_client):
    league = seasons.start(seasons.change_setup(office.found("ABCD"), BY, "days=1"), BY).league
    job = timekeeper.JOBS[1]
    with monkeypatch.context() as broken:
        broken.setattr(officials, "arrange", lambda *_: 1 / 0)
        for _ in range(200):
            office.shift(minutes=10)
            timekeeper._do(job, league.pk)
    assert "ZeroDivisionError" in str(troubles.current()[0])
    assert "Leagues that are stuck" in admin_client.get("/admin/").text
    office.wait(minutes=10)
    assert Match.objects.filter(status="running").count() == 6
    office.wait(hours=23)
    assert not office.fixtures(outcome__gt="")


def test_fixtures_that_the_bot_had_not_got_to_are_void_when_the_round_is_closed(office):
    season = seasons.start(office.found("ABCD"), BY)
    rounds.close(season.current_round, BY)
    assert {fixture.outcome for fixture in office.fixtures()} == {"void"}


def test_a_swiss_of_a_thousand_is_dealt_and_finished(office, admin_client):
    league = office.found([f"P{n}" for n in range(1000)], "format=swiss rounds=1 rollover=off")
    assert Match.objects.filter(status="running").count() == 500
    page = admin_client.get(f"/admin/leagues/round/{league.season.current_round.pk}/change/")
    assert page.text.count(" to play") == 50
    runner.close_round(league.season.current_round, BY)
    assert league.latest_played.ended_at
    assert Fixture.objects.filter(outcome="deadline").count() == 500


def test_a_games_option_with_a_leagues_name_is_caught_at_the_start_and_breaks_no_league(
    monkeypatch,
):
    stored = str(Setup().changed("format=swiss rounds=4"))
    assert not checks.run_checks()
    for key in ("format", "rounds"):
        monkeypatch.setitem(GAMES["words"].options, key, ("short", "long"))
        monkeypatch.setitem(options.CHOICES, key, ("short", "long"))
    assert Setup().changed(stored).rounds == 4
    assert [error.msg for error in checks.run_checks()] == [
        f"Red Seven has an option {key}, as leagues do." for key in ("format", "rounds")
    ]


def test_a_full_league_refuses_at_sign_up(office, monkeypatch):
    monkeypatch.setattr(members, "MOST_PLAYERS", 2)
    office.found("AB")
    with pytest.raises(Refusal, match="up to 2 players"):
        office.join("C")


def test_running_down_a_live_round_is_stalling(office):
    office.found("AB", "pace=live")
    for name, minutes, score in (("A", 18, 9), ("B", 4, 0)):
        seat = Seat.objects.filter(player__name=name)
        seat.update(time_used=timedelta(minutes=minutes), score=score)
    seasons.close(office.league, BY)
    assert [name for _rank, name, _points in office.table()] == ["B", "A"]
