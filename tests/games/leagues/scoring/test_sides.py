"""Leagues of Red Seven, in which four play as two teams: seats 0 and 2 against 1 and 3."""

from datetime import timedelta

import pytest
from openskill.models import PlackettLuce

from games.catalogue import GAMES
from games.leagues.forecast import Forecast
from games.leagues.scoring.standings import champions, standings
from games.leagues.scoring.stats import stats
from games.leagues.services import ladder, rounds, rulings
from games.leagues.setup import Setup
from games.matches import play
from games.matches.models import Match, Seat
from tests.games.leagues.office import BY, seated
from tests.games.pages.site import league_url, match_url, player_url, text

TEAMS = "game=words table=4 rollover=off"


def wins_at_the_deadline(office, winners):
    match = Match.objects.get()
    play.move(match, match.mover, ["pass"], step_count=match.step_count)
    Seat.objects.filter(player__name__in=winners).update(score=5)
    rounds.close(office.league.season.current_round, BY)


def rows(office):
    return {str(row.entry): row for row in standings(office.league.latest_played)[0]}


def test_only_red_seven_at_four_has_partners():
    found = {(name, n): game.sides(n) for name, game in GAMES.items() for n in (2, 3, 4)}
    assert found.pop(("words", 4)) == [(0, 2), (1, 3)]
    assert all(len(each) == players for (_name, players), each in found.items())


def test_partners_both_win_and_are_not_each_others_opponents(office):
    league = office.found("ABCD", TEAMS)
    assert str(office.fixtures()[0]) == "A & C – B & D"
    assert "A & C – B & D" in text(match_url(office.fixtures()[0].match))
    assert "A & C B & D" in text(league_url(league), "fixtures")
    wins_at_the_deadline(office, "AC")
    assert office.table() == [(1, "A", 5), (1, "C", 5), (3, "B", 1), (3, "D", 1)]
    assert [row.wins for row in rows(office).values()] == [1, 1, 0, 0]
    assert [(str(row.entry), met.above) for row, met in rows(office)["A"].against.items()] == [
        ("B", 1),
        ("D", 1),
    ]
    against = stats(office.players["A"]).against
    assert {str(rival): tally.above for rival, tally in against.items()} == {"B": 1, "D": 1}
    assert stats(office.players["C"]).wins == 1
    assert "Won 1" in text(player_url(office.member("C")))
    assert text(player_url(office.member("C")), "rivals").endswith("below B 1 0 0 D 1 0 0")


@pytest.mark.parametrize(
    ("places", "teams"), [((1, 3, 1, 3), ["AC", "BD"]), ((1, 2, 4, 3), ["A", "B", "D", "C"])]
)
def test_partners_are_rated_as_a_team_unless_they_placed_apart(office, places, teams):
    office.found("ABCD", TEAMS)
    rulings.correct(office.fixtures()[0], BY, dict(enumerate(places)))
    model = PlackettLuce()
    after = model.rate([[model.rating() for _ in team] for team in teams])
    for team, ratings in zip(teams, after, strict=True):
        for name, rating in zip(team, ratings, strict=True):
            assert office.ratings()[name] == pytest.approx((rating.mu, rating.sigma))


def test_a_tie_between_the_teams_is_a_win_nowhere(office):
    office.found("ABCD", TEAMS)
    wins_at_the_deadline(office, "ABCD")
    found = stats(office.players["A"])
    assert (found.played, found.wins, rows(office)["A"].wins) == (1, 0, 0)
    assert "Won 0" in text(player_url(office.member("A")))


def test_partners_who_both_stall_do_not_shield_each_other(office):
    office.found("ABCD", TEAMS)
    Seat.objects.filter(player__name__in="AC").update(time_used=timedelta(days=1))
    wins_at_the_deadline(office, "AC")
    assert [name for place, name, _ in office.table() if place == 1] == ["B", "D"]


def test_a_partner_who_stalled_places_last_alone(office):
    office.found("ABCD", TEAMS)
    Seat.objects.filter(player__name="C").update(time_used=timedelta(days=1))
    wins_at_the_deadline(office, "AC")
    assert office.table() == [(1, "A", 6), (2, "B", 3), (2, "D", 3), (4, "C", 0)]


def test_a_whole_team_that_forfeits_makes_the_fixture_a_forfeit(office):
    office.found("ABCD", TEAMS)
    (fixture,) = office.fixtures()
    for name in "BD":
        rulings.forfeit(fixture, BY, fixture.participants.get(player__name=name))
    assert office.fixtures()[0].outcome == "forfeit"


def test_three_who_are_left_before_the_deal_play_each_for_themselves(office):
    office.found("ABCD", f"{TEAMS} pairings=review")
    (fixture,) = office.fixtures()
    rounds.publish(fixture.round, BY)
    rulings.forfeit(fixture, BY, fixture.participants.get(player__name="B"))
    office.run()
    wins_at_the_deadline(office, "AC")
    assert str(office.fixtures()[0]) == "A – B – C – D"
    assert rows(office)["A"].wins == 0


def test_both_partners_go_on_in_a_knockout_and_meet_in_the_final(office):
    office.found("ABCD", f"{TEAMS} knockout=4")
    office.rule(office.fixtures()[0])
    rulings.correct(office.fixtures()[1], BY, {0: 3, 1: 1, 2: 3, 3: 1})
    office.run()
    assert seated(office.fixtures()[2]) == ["B", "C"]
    office.finish("CB")
    season = office.league.latest_played
    assert [str(each) for each in champions(season)] == ["C"]
    assert Forecast(season.setup, 4).knockout_rounds == 2


def test_on_a_ladder_the_partners_are_those_of_the_seats_that_were_drawn(office):
    league = office.found("ABCD", "game=words format=ladder")
    first, *others = office.players.values()
    for _ in range(3):
        match = ladder.open_table(league, first, None, None)
        for player in others:
            ladder.join(match, player)
        drawn = [seat.player for seat in Match.objects.get(pk=match.pk).seating]
        for player in drawn[1::2]:
            play.resign(match, player)
        office.run()
        teams = [[place.player for place in side] for side in office.fixtures()[-1].sides]
        assert teams == [drawn[::2], drawn[1::2]]


def test_a_game_without_a_target_is_offered_none():
    forecast = Forecast(Setup().changed("game=words days=2"), 4)
    assert not forecast.shorter()
    assert forecast.warnings()[0].endswith("unfinished. Allow more days.")
