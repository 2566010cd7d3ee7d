"""Verbs as an organiser meets them: previewed, confirmed, kept in the history and told."""

import re
from datetime import timedelta

import pytest

from games.accounts import services
from games.accounts.merging import merge
from games.common.refusal import Refusal
from games.leagues.models import Act
from games.leagues.services import members, rounds, rulings, runner, seasons
from games.matches.models import Match
from games.players.models import Group
from tests.games.leagues.office import BY, Desk, seated


@pytest.fixture
def desk(office, admin_client):
    return Desk(admin_client)


def test_a_confirmation_sent_twice_deducts_once_but_a_second_one_deducts_again(office, desk):
    office.found("AB", "")
    desk.do(office.member("A"), "deduct", points=2)
    assert "already done" in desk.confirm()
    assert office.table()[-1] == (2, "A", -2)
    desk.do(office.member("A"), "deduct", points=2)
    assert office.table()[-1] == (2, "A", -4)


def test_a_confirmation_sent_twice_gives_time_once(office, desk):
    office.found("AB", "")
    (fixture,) = office.fixtures()
    part = fixture.participants.exclude(player=fixture.match.mover).get()
    desk.do(fixture, "time", part=part.pk, hours=24)
    desk.confirm()
    assert part.player.seats.get().bank == timedelta(days=4)


def test_a_second_confirmation_of_a_verb_that_deleted_its_row_is_no_error(office, desk):
    office.found("AB", "")
    desk.do(office.players["A"], "merge", heir=office.player("New").telegram_id)
    assert "already done" in desk.confirm()


@pytest.mark.parametrize("verb", ["forfeit", "withdraw", "suspend", "ban"])
def test_a_preview_reads_the_same_whatever_the_hands(office, desk, stack, verb):
    stack("R5 O7 G1 / V2", "O6 R7 I1 / V1", "R6 B2 I7 / R4")
    office.found("ABC", "table=3 scoring=basic")
    (fixture,) = office.fixtures()
    mover, hands = fixture.match.mover, fixture.match.rounds.get()
    rows = {"forfeit": fixture, "ban": mover}
    row, part = (
        rows.get(verb, office.member(mover.name)),
        fixture.participants.get(player=mover).pk,
    )
    with_a_way_out = desk.preview(row, verb, part=part)
    hands.deal["hands"][1] = "I1"
    hands.save()
    Match.objects.update(version="another")
    assert desk.preview(row, verb, part=part) == with_a_way_out
    assert "chats are told" in with_a_way_out
    desk.confirm()
    assert Match.objects.get().status == "finished"


def test_a_correction_that_changes_the_champion_says_so_before_and_after(office, desk):
    office.found("AB", "gap=0", Group.objects.create(telegram_id=-1))
    (first,) = office.fixtures()
    office.finish("AB")
    office.wait(seconds=1)
    assert office.league.season.number == 2
    places = {
        f"seat{part.seat}": 1 + (part.player.name == "A") for part in first.participants.all()
    }
    preview = desk.preview(first, "correct", **places)
    assert "Season 1 is now won by B." in preview
    assert "B: points from 0 to 6" in preview
    desk.confirm()
    assert "is now: 1. B, 2. A." in office.told()["A"]
    assert "Season 1 is now won by B." in office.told()["group"]


def test_correcting_a_final_or_deducting_names_the_new_champion(office, desk):
    office.found("AB", "knockout=2 rollover=off")
    office.rule_season()
    final = office.fixtures()[-1]
    assert "now won by B" in desk.preview(final, "correct", seat0=2, seat1=1)
    seasons.start(seasons.change_setup(office.league, BY, "knockout=0"), BY)
    office.rule_season()
    assert "Season 2 is now won by B" in desk.preview(office.member("A"), "deduct", points=7)


def test_closing_a_season_shows_who_would_be_champion(office, desk):
    office.found("ABC", "")
    office.finish("BA")
    assert "Champion: B" in desk.preview(office.league, "close")


def test_a_substitution_lists_the_matches_that_it_cancels_and_tells_why(office, desk):
    office.found(["Pia", "Kai", "Lou"], "")
    office.join("Finn")
    cancelled = office.between(["Finn", "Kai"]).match
    preview = desk.preview(office.member("Pia"), "substitute", heir=office.member("Finn").pk)
    assert f"Match {cancelled} is cancelled." in preview
    desk.confirm()
    assert "Finn becomes a substitute, so their own fixture against Kai" in office.told()["Kai"]


def test_withdrawing_someone_whom_a_newcomer_could_replace_warns(office, desk):
    office.found(["Pia", "Kai"], "")
    assert "⚠" not in desk.preview(office.member("Pia"), "withdraw")
    office.join("Finn")
    assert "“Substitute” would let: Finn" in desk.preview(office.member("Pia"), "withdraw")


def test_a_substitute_hears_of_a_correction_that_gives_them_points(office):
    office.found("ABC", "")
    office.finish("BA")
    office.join("S")
    members.substitute(office.member("A"), BY, office.member("S"))
    office.run()
    fixture = office.between("AB")
    rulings.correct(fixture, BY, {n: 1 + (name == "B") for n, name in enumerate(seated(fixture))})
    assert "1. A, 2. B" in office.told()["S"]


def test_players_change_places_in_all_of_a_round_robin_or_not_at_all(office):
    season = office.found("ABCD", "schedule=rounds pairings=review").season
    one, other = (each.participants.first().entry for each in office.fixtures(round__number=1))
    rounds.swap(season.current_round, BY, one, other)
    assert len({frozenset(seated(each)) for each in office.fixtures()}) == 6
    rounds.publish(season.current_round, BY)
    runner.close_round(season.current_round, BY)
    with pytest.raises(Refusal, match="meet twice"):
        rounds.swap(season.current_round, BY, one, other)


def test_a_swap_that_makes_a_rematch_in_a_swiss_warns(office, desk):
    season = office.found("ABCD", "format=swiss pairings=review").season
    rounds.publish(season.current_round, BY)
    office.rule_season()
    runner.close_round(season.current_round, BY)
    a, b = (part.entry for part in office.fixtures()[0].participants.all())
    rival = a.participants.latest("pk").fixture.participants.exclude(entry=a).get().entry
    preview = desk.preview(season.current_round, "swap", first=rival.pk, second=b.pk)
    assert "repeats a meeting" in preview


def test_a_ban_and_its_lifting_are_told_with_the_reason_and_kept(office, desk):
    league = office.found("AB", "")
    page = desk.do(office.players["A"], "ban")
    assert "A is banned from the bot." in page
    assert "banned you from it.\n<i>Agreed by all" in office.told()["A"]
    assert "A is taken out of the league by a ban from the bot." in office.told()["B"]
    assert "admin" not in office.told()["B"]
    assert not league.acts.filter(verb="left").exists()
    services.lift_ban(office.players["A"], BY)
    assert "lifted your ban" in office.told()["A"]


def test_a_merge_is_in_the_history_of_the_league_and_of_the_player(office, admin_client):
    league = office.found("AB", "")
    merge(office.players["A"], BY, new := office.player("New"))
    for url in (f"leagues/league/{league.pk}", f"players/player/{new.pk}"):
        page = admin_client.get(f"/admin/{url}/change/").text
        assert "An earlier account is merged into that of New." in page
        assert "operator: A test" in page


def test_opponents_hear_why_a_fixture_is_forfeited(office):
    office.found("ABC", "")
    members.suspend(office.member("A"), BY)
    members.leave(office.league, office.players["B"])
    assert re.search("A is suspended.*A test.*B leaves", office.told()["C"], re.DOTALL)


def test_a_history_entry_outlives_its_fixture(office, admin_client):
    office.found("ABC", "")
    office.join("S")
    rulings.pause(office.between("SB"), BY)
    members.substitute(office.member("A"), BY, office.member("S"))
    assert Act.objects.get(verb="paused").fixture is None
    assert "a cancelled fixture is paused" in admin_client.get("/admin/leagues/act/").text


@pytest.mark.parametrize("typed", ["gus_tav1", "@gus_tav1", "https://t.me/gus_tav1", " @GUS_tav1"])
def test_a_username_is_found_as_people_write_it(office, admin_client, typed):
    office.found(["Gustav", "Other"], "")
    office.players["Gustav"].username = "gus_tav1"
    office.players["Gustav"].save()
    for rows in ("players/player", "leagues/member", "leagues/fixture", "matches/match"):
        assert "Gustav" in admin_client.get(f"/admin/{rows}/", {"q": typed}).text
