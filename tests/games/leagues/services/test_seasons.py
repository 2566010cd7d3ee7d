from collections import Counter
from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from openskill.models import PlackettLuce

from games.accounts.erasure import forget
from games.accounts.merging import merge
from games.common.refusal import Refusal
from games.leagues.forecast import Forecast
from games.leagues.models import Participant
from games.leagues.scoring import points
from games.leagues.scoring.standings import champions, standings
from games.leagues.services import members, rounds, rulings, runner
from games.leagues.setup import Setup
from games.matches import play, votes
from games.matches.models import Match, Proposal, Seat
from games.players import preferences
from tests.games.leagues.office import BY, seated, take_turn


@pytest.mark.parametrize("scale", [(6, 0), (10, 4, 2, 0), (3, 1, 0), (4, 3, 2, 1)])
@pytest.mark.parametrize(
    "places", [[1, 2], [1, 1], [1, 2, 3], [1, 2, 2], [1, 1, 3, 4], [1, 2, 3, 4]]
)
def test_a_seat_is_worth_the_same_at_every_table(scale, places):
    earned = [points.earned(scale, place, places) for place in places]
    assert sum(earned) / len(places) == Fraction(sum(scale), len(scale))
    assert earned == sorted(earned, reverse=True)


def test_shared_places_share_their_points():
    assert [points.earned((6, 0), place, [1, 1, 3, 4]) for place in (1, 3, 4)] == [5, 2, 0]


def test_a_set_up_is_read_as_typed_and_survives_storage():
    setup = Setup().changed("Format = Swiss, table=3,points=5, 2, 0 tiebreaks=wins,score target=10")
    assert (setup.format, setup.table, setup.points) == ("swiss", 3, (5, 2, 0))
    assert Setup.parse(str(setup)) == setup


@pytest.mark.parametrize(
    ("players", "options", "told"),
    [
        ("A", "", "at least two"),
        ("AB", "days=0", "from 1 to 365"),
        ("AB", "points=0,3", "falling"),
        ("AB", "colour=red", "don't know the option"),
        ("ABC", "divisions=2", "too few"),
        ("ABCD", "format=swiss divisions=2", "Only a round robin"),
        ("ABC", "knockout=4", "from 2 to 3"),
    ],
)
def test_an_impossible_set_up_is_refused_with_the_reason(office, players, options, told):
    with pytest.raises(Refusal, match=told):
        office.found(players, options)


def test_the_forecast_warns_of_deadlines_that_cannot_fit_and_offers_shorter_targets():
    forecast = Forecast(Setup().changed("days=10"), 8)
    assert "needs about 24 days but has 10" in forecast.warnings()[0]
    assert [target for target, each in forecast.shorter() if each.fits] == [15, 10, 5]
    assert not Forecast(Setup(), 8).warnings()


def test_seven_at_tables_of_four_are_dealt_in_the_seats_that_the_schedule_gives(office):
    office.found("ABCDEFG", "table=4")
    taken = Counter(Seat.objects.values_list("player__name", "number"))
    assert (Match.objects.count(), len(taken), set(taken.values())) == (7, 28, {1})


def test_nobody_has_more_fixtures_open_than_allowed_and_the_next_opens_by_itself(office):
    office.found("ABCD", "open=1")
    assert Match.objects.count() == 2
    for fixture in office.fixtures(match__isnull=False):
        office.finish(seated(fixture))
    assert Match.objects.filter(status="running").count() == 2


def test_a_result_is_taken_up_once(office):
    office.found("ABC", "")
    office.finish("AB")
    before = office.ratings()
    runner.run(office.league.pk)
    assert (office.ratings(), office.table()[0]) == (before, (1, "A", 6))


@pytest.mark.parametrize(("hours", "places"), [(3, [2, 1]), (1.9, [1, 2])])
def test_at_the_deadline_the_scores_stand_unless_someone_stalled(office, hours, places):
    office.found("AB", "days=1 pace=open")
    match = Match.objects.get()
    slow, quick = match.mover_seat, next(s for s in match.seating if s != match.mover_seat)
    Seat.objects.filter(pk=slow.pk).update(score=9)
    Seat.objects.filter(pk=quick.pk).update(time_used=timedelta(days=1) / hours)
    office.wait(days=1, seconds=1)
    (fixture,) = office.fixtures()
    assert fixture.outcome == "deadline"
    assert [fixture.participants.get(player=seat.player).place for seat in (slow, quick)] == places


def test_neither_a_vacation_nor_a_pause_moves_the_deadline_and_a_vacation_counts_as_time_used(
    office,
):
    office.found("ABCD", "days=2 schedule=rounds")
    first, second = (fixture.match for fixture in office.fixtures(round__number=1))
    for seat in second.seating:
        votes.agree(second, seat.player, Proposal.PAUSE)
    office.wait(hours=1)
    take_turn(first)
    away = Match.objects.get(pk=first.pk).mover
    preferences.start_vacation(away, 10)
    office.wait(days=2)
    assert Participant.objects.get(fixture__match=first, player=away).place == 2
    assert [place.place for place in Participant.objects.filter(fixture__match=second)] == [1, 1]
    assert office.league.season.current_round.number == 2


def test_a_no_show_forfeits_and_only_organisers_void(office):
    office.found("AB", "days=30")
    match = Match.objects.get()
    with pytest.raises(Refusal, match="up to its organisers"):
        votes.agree(match, match.mover, Proposal.CANCEL)
    present = next(seat.player for seat in match.seating if seat != match.mover_seat)
    while (match := Match.objects.get()).mover:
        take_turn(match) if match.mover == present else office.wait(days=1)
    office.run()
    assert office.fixtures()[0].outcome == "forfeit"
    top = standings(office.league.latest_played)[0][0]
    assert (str(top.entry), top.points + top.held) == (str(present), 6)


def test_tie_breaks_apply_in_their_order(office):
    office.found("ABCD", "tiebreaks=head-to-head")
    for order in ("BA", "AC", "AD", "BC", "DB", "CD"):
        office.rule(office.between(order), order)
    assert office.table() == [(1, "B", 12), (2, "A", 12), (3, "C", 6), (4, "D", 6)]


def test_a_swiss_gives_byes_in_turn_and_never_pairs_the_withdrawn(office):
    office.found("ABCDEF", "format=swiss rounds=4")
    members.withdraw(office.member("F"), BY)
    office.rule_season()
    later = office.fixtures(round__number__gt=1)
    byes = [seated(each)[0] for each in later if each.outcome == "bye"]
    assert (len(byes), len(set(byes))) == (3, 3)
    assert "F" not in [name for each in later for name in seated(each)]
    assert office.table()[-1] == (None, "F", 0)


def test_a_knockout_crowns_its_winner_and_a_tie_goes_to_the_better_seed(office):
    office.found("ABCDE", "knockout=4 rollover=off")
    for fixture in office.fixtures():
        office.rule(fixture)
    office.rule(office.between("AD"), "DA")
    rulings.correct(office.between("BC"), BY, {0: 1, 1: 1})
    office.run()
    office.rule(office.between("BD"), "DB")
    assert [str(each) for each in champions(office.league.latest_played)] == ["D"]
    assert (office.table()[0], office.league.season) == ((1, "A", 24), None)


def test_a_season_rolls_over_with_promotion_and_relegation(office):
    office.found("EFGHABCD", "divisions=2 gap=2")
    office.rule_season()
    office.join("I")
    office.wait(days=2, seconds=1)
    divisions = [{name for _, name, _ in office.table(each)} for each in (0, 1)]
    assert office.league.season.number == 2
    assert ("A" in divisions[0], "H" in divisions[1], "I" in divisions[1]) == (True, True, True)
    assert divisions[0] >= set("EFG")


def test_a_season_that_cannot_start_by_itself_waits_for_its_organiser(office):
    office.found("AB", "gap=1")
    office.rule_season()
    members.leave(office.league, office.players["B"])
    office.wait(days=2)
    assert office.league.acts.latest("pk").verb == "not-started"
    assert office.league.season.starts_at is None


@pytest.mark.parametrize("options", ["schedule=rounds", "table=3", "format=swiss rounds=3"])
def test_a_late_entry_gets_fixtures(office, options):
    office.found("ABCD", options)
    office.join("E")
    office.rule_season()
    met = {name for each in office.fixtures() if "E" in seated(each) for name in seated(each)}
    assert len(met) >= (2 if "swiss" in options else 5)
    if "swiss" not in options:
        assert len(set(Counter(Participant.objects.values_list("entry", flat=True)).values())) == 1


def test_leaving_and_rejoining_earns_nothing(office):
    office.found("ABC", "schedule=rounds")
    leaver = seated(office.fixtures()[0])[0]
    members.leave(office.league, office.players[leaver])
    office.join(leaver)
    office.rule_season()
    assert office.table()[-1] == (None, leaver, 0)
    assert office.member(leaver).mu < 25
    assert len(office.fixtures()) == 3


def test_a_substitute_takes_over_seats_and_points_but_never_a_second_seat(office):
    office.found("ABC", "")
    office.finish("AB")
    office.wait(days=2)
    office.join("S")
    with pytest.raises(Refusal, match="already entered"):
        members.substitute(office.member("A"), BY, office.member("C"))
    members.substitute(office.member("A"), BY, office.member("S"))
    assert len(office.fixtures()) == 3
    seat = office.between("SC").match.seat_of(office.players["S"])
    assert (seat.bank, seat.time_used < timedelta(hours=1)) == (timedelta(days=3), True)
    office.finish("SC")
    assert office.table()[0] == (1, "S", 12)
    office.join("A")
    assert len(office.table()) == 3


def test_a_correction_or_a_void_gives_the_ratings_of_the_right_results(office):
    office.found("ABCD", "")
    for order in ("AB", "CD", "AC", "BD"):
        office.finish(order)
    office.rule(office.between("AB"), "BA")
    rulings.void(office.between("CD"), BY)
    model = PlackettLuce()
    rated = {name: model.rating() for name in "ABCD"}
    for winner, loser in ("BA", "AC", "BD"):
        (rated[winner],), (rated[loser],) = model.rate([[rated[winner]], [rated[loser]]])
    assert office.ratings() == {name: (each.mu, each.sigma) for name, each in rated.items()}


def test_organisers_can_review_adjust_publish_and_close_each_round(office):
    office.found("ABCD", "format=swiss pairings=review")
    draft = office.league.season.current_round
    first, second = (each.participants.first().entry for each in office.fixtures())
    before = seated(office.fixtures()[0])
    rounds.swap(draft, BY, first, second)
    assert (seated(office.fixtures()[0]), Match.objects.count()) == ([str(second), before[1]], 0)
    rounds.publish(draft, BY)
    with pytest.raises(Refusal, match="in the past"):
        rounds.extend(draft, BY, timezone.now())
    office.rule_season()
    assert office.league.season.current_round == draft
    runner.close_round(draft, BY)
    assert office.league.season.current_round.status == "draft"


def test_an_organisers_pause_and_extra_time_hold(office):
    office.found("AB", "days=30")
    (fixture,) = office.fixtures()
    mover = fixture.match.mover
    rulings.pause(fixture, BY)
    with pytest.raises(Refusal, match="up to its organisers"):
        votes.resume(fixture.match, mover)
    office.wait(days=5)
    rulings.pause(fixture, BY, paused=False)
    rulings.give_time(fixture, BY, fixture.participants.get(player=mover), 48)
    office.wait(days=4, hours=23)
    assert Match.objects.get().step_count == 0
    office.wait(hours=2)
    assert Match.objects.get().step_count > 0


def test_a_forfeit_at_a_larger_table_leaves_the_others_playing(office):
    office.found("ABC", "table=3")
    (fixture,) = office.fixtures()
    rulings.forfeit(fixture, BY, fixture.participants.get(player__name="A"))
    play.resign(Match.objects.get(), office.players["C"])
    office.run()
    assert office.table() == [(1, "B", 6), (2, "C", 3), (3, "A", 0)]


def test_a_merge_moves_everything_but_gives_nobody_two_seats(office):
    office.found("ABC", "")
    office.finish("AB")
    rating, new = office.ratings()["A"], office.player("N")
    with pytest.raises(Refusal, match="cannot have two"):
        merge(office.players["A"], BY, office.players["B"])
    merge(office.players.pop("A"), BY, new)
    assert office.ratings()["N"] == rating
    office.players["N"] = new
    office.finish("NC")
    assert office.table()[0] == (1, "N", 12)


def test_being_forgotten_leaves_the_others_results_whole(office):
    office.found("ABC", "")
    office.finish("BA")
    forget(office.players["A"])
    office.run()
    assert [(name, total) for _, name, total in office.table()][2] == ("Former player", 0)
    assert {total for _, _, total in office.table()[:2]} == {6}


def test_standings_take_as_many_queries_for_many_as_for_few(office):
    counts = []
    for size in (4, 60):
        office.found([f"P{size}-{n}" for n in range(size)], "format=swiss pairings=review")
        season = office.league.season
        Participant.objects.update(place=1)
        season.rounds.get().fixtures.update(outcome="ruling", decided_at=timezone.now())
        with CaptureQueriesContext(connection) as queries:
            assert len([str(row.entry) for row in standings(season)[0]]) == size
        counts.append(len(queries))
    assert counts == [4, 4]


def test_joining_at_the_last_minute_or_blocking_ones_fixtures_earns_nothing(office):
    office.found("ABC", "open=1 days=10 pace=open rollover=off")
    (first,) = office.fixtures(match__isnull=False)
    staller = str(first.match.mover)
    office.wait(days=9)
    office.join("Z")
    office.wait(days=2)
    assert [(name, total) for _, name, total in office.table()][2:] == [(staller, 0)]


def test_a_player_who_was_knocked_out_is_never_champion(office):
    office.found("ABCD", "knockout=4 rollover=off")
    for fixture in office.fixtures():
        office.rule(fixture)
    office.rule(office.between("AD"), "DA")
    members.leave(office.league, office.players["D"])
    office.rule(office.between("BC"))
    assert [str(each) for each in champions(office.league.latest_played)] == ["B"]


def test_nobody_is_swapped_into_a_knockout(office):
    office.found("ABC", "knockout=2 pairings=review")
    season = office.league.season
    rounds.publish(season.current_round, BY)
    office.rule_season()
    runner.close_round(season.current_round, BY)
    with pytest.raises(Refusal, match="in this round of the knockout"):
        rounds.swap(season.current_round, BY, *season.entries.exclude(player__name="A"))


def test_a_deadline_and_time_used_allow_for_downtime(office):
    office.found("AB", "days=2")
    office.down(days=5)
    office.wait(days=1, hours=23)
    assert not office.fixtures()[0].outcome
    office.wait(hours=2)
    assert max(seat.time_used for seat in Seat.objects.all()) < timedelta(days=2, hours=2)
    assert office.fixtures()[0].outcome == "deadline"


def test_a_league_in_which_nobody_plays_stops(office):
    office.found("ABC", "days=30")
    for _ in range(15):
        office.wait(days=3)
    assert (office.league.seasons.count(), office.league.season) == (1, None)


def test_a_correction_keeps_a_forfeit_that_is_still_last(office):
    office.found("ABC", "table=3 points=6,3,1")
    (fixture,) = office.fixtures()
    rulings.forfeit(fixture, BY, fixture.participants.get(player__name="A"))
    office.rule(fixture, "CBA")
    assert office.table() == [(1, "C", 6), (2, "B", 3), (3, "A", 0)]
