"""What only the clocks decided is worth nothing to someone who has never moved."""

from datetime import timedelta

import pytest

from games.leagues.models import Fixture
from games.leagues.scoring.standings import champions, standings
from games.leagues.scoring.stats import stats
from games.leagues.services import members, seasons
from games.matches.models import Match, Seat
from tests.games.leagues.office import BY, take_turn


def outcome(office):
    total = sum(points for _rank, _name, points in office.table())
    return total, [str(entry) for entry in champions(office.league.latest_played)]


@pytest.mark.parametrize(
    "options",
    ["format=swiss rounds=1", "format=swiss rounds=1 table=3", "open=1", "knockout=2", "table=4"],
)
def test_a_season_without_a_move_has_no_points_and_no_champion(office, options):
    office.found("ABCDE", f"{options} days=2 rollover=off")
    while office.league.season:
        office.wait(days=3)
    assert outcome(office) == (0, [])


def test_closing_a_season_after_five_moveless_hours_crowns_nobody(office):
    league = office.found("ABCD", "days=60")
    office.wait(hours=5)
    seasons.close(league, BY)
    assert outcome(office) == (0, [])


def test_a_bye_counts_from_its_players_first_move(office):
    office.found("ABC", "format=swiss rounds=2")
    rested = str(office.fixtures(outcome="bye")[0])
    office.rule(office.fixtures(outcome="")[0])
    assert {name: points for _rank, name, points in office.table()}[rested] == 0
    for _ in range(2):
        take_turn(Match.objects.get(status="running"))
    assert {name: points for _rank, name, points in office.table()}[rested] == 3


@pytest.mark.parametrize("how", ["resignation", "withdrawal", "ruling"])
def test_a_win_by_someones_choice_needs_no_move(office, how):
    office.found("AB", "rollover=off")
    if how == "resignation":
        office.finish("AB")
    elif how == "withdrawal":
        members.leave(office.league, office.players["B"])
    else:
        office.rule_season()
    assert outcome(office) == (6, ["A"])


def test_results_stored_before_idleness_was_noted_keep_their_points(office):
    office.found("ABCD", "format=swiss rounds=1 days=2 rollover=off")
    office.wait(days=3)
    Fixture.objects.update(idle=Fixture._meta.get_field("idle").default)
    assert outcome(office)[0] == 12


def test_a_place_above_another_absentee_is_a_win_nowhere(office):
    office.found("AB", "days=2 rollover=off")
    Seat.objects.update(time_used=timedelta(days=1))
    Seat.objects.filter(player__name="A").update(score=3)
    seasons.close(office.league, BY)
    assert office.players["A"].seats.get().place == 1
    assert [row.wins for row in standings(office.league.latest_played)[0]] == [0, 0]
    assert stats(office.players["A"]).wins == 0
