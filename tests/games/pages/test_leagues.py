import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.leagues.models import Fixture, Member, Participant
from games.leagues.scoring import ratings
from games.leagues.scoring.tally import Tally
from games.leagues.services import ladder, members, seasons
from games.matches.authority import Actor
from games.pages.players import plot
from games.players.models import Player
from tests.games.leagues.office import BY
from tests.games.pages.site import crawl, league_url, match_url, player_url, source, text


def test_a_league_in_sign_up_lists_its_players(office):
    shown = text(league_url(office.found("AB")))
    assert "Sign-up for season 1 is open. Players AB" in shown


def test_the_cross_table_counts_pairs_at_a_table_of_three(office):
    league = office.found("ABC", "table=3 rollover=off")
    office.finish("BAC")
    assert "1 B 1–0 1–0 2 A 0–1 ½–½ 3 C 0–1 ½–½" in text(league_url(league), "cross")


@pytest.mark.parametrize(("tally", "written"), [((2, 0, 1), "2–1"), ((1, 3, 0), "2½–1½")])
def test_a_shared_place_counts_half_to_each(tally, written):
    assert str(Tally(*tally)) == written


def test_past_seasons_keep_their_tables_and_champions(office):
    league = office.found("ABC", "knockout=2")
    assert "1Knockout" not in text(league_url(league), "standings")
    office.rule(office.fixtures()[0])
    assert "1Knockout" in text(league_url(league), "standings")
    office.rule_season()
    office.wait(days=4)
    assert "Season 2 in play Season 1 A" in text(league_url(league), "seasons")
    assert "Champion A" in text(f"{league_url(league)}?season=1")
    assert "Champion A" not in text(league_url(league))


def test_a_ladder_shows_ratings_and_leaves_out_tables_that_are_not_dealt(office):
    league = office.found("ABC", "format=ladder minimum=1")
    match = ladder.open_table(league, office.players["A"], None, None)
    ladder.join(match, office.players["B"])
    ladder.begin(match, Actor(office.players["A"]))
    office.finish("BA")
    lobby = ladder.open_table(league, office.players["C"], None, None)
    rating = ratings.shown(office.member("B"))
    assert f"1 B {rating} 1 1 2 A" in text(league_url(league), "standings")
    answers = crawl(league_url(league))
    assert match_url(match) in answers
    assert match_url(lobby) not in answers


def test_a_player_page_knows_only_that_league(office):
    office.found("ABC", "rollover=off")
    office.finish("AB")
    office.finish("CA")
    member, player = office.member("A"), office.players["A"]
    other = office.found(["Outsider"])
    members.join(other, player)
    seasons.start(other, BY)
    office.run()
    office.finish(["A", "Outsider"])
    url, rating = player_url(member), ratings.shown(member)
    assert f"Rating {rating} Played 2 Won 1" in text(url)
    assert "B 1 0 0 C 0 0 1" in text(url, "rivals")
    assert f"From 1000 to {rating} in 2 rated matches." in text(url, "rating")
    assert "Outsider" not in source(url)


def test_namesakes_are_numbered(office):
    league = office.found(["Sam", "sam", "Sam (1)"], "")
    shown = text(league_url(league), "standings")
    assert all(name in shown for name in ("Sam (1)", "Sam (2)", "sam (3)"))


def test_a_plot_has_round_levels_and_room_for_a_flat_line():
    drawn = plot([1000, 1150, 925])
    assert [level for level, _height in drawn.levels] == [900, 1000, 1100, 1200]
    assert drawn.line == "0.0,66.7 50.0,16.7 100.0,91.7"
    assert plot([1000, 1000]).line == "0.0,100.0 100.0,100.0"


@pytest.mark.parametrize("query", ["season=9", "season=x", "round=-1", "page=" + "9" * 5000])
def test_a_query_that_names_nothing_is_not_found(office, client, query):
    assert client.get(f"{league_url(office.found('AB', ''))}?{query}").status_code == 404


def test_a_large_field_takes_no_more_queries_and_is_paged(office):
    counts = []
    for size in (6, 200):
        league = office.found([])
        players = Player.objects.bulk_create(Player(name=f"P{n}") for n in range(size))
        Member.objects.bulk_create(
            Member(league=league, player=each, status="active") for each in players
        )
        seasons.start(seasons.change_setup(league, BY, "format=swiss"), BY)
        Participant.objects.update(place=1, mu=25, sigma=8)
        Fixture.objects.update(outcome="ruling", decided_at=timezone.now())
        urls = "/", league_url(league), player_url(league.members.first())
        with CaptureQueriesContext(connection) as queries:
            shown = [source(url) for url in urls][1]
        counts.append(len(queries))
        assert ("Cross table" in shown, "?page=2" in shown) == (size == 6, size == 200)
    assert counts[0] == counts[1]
