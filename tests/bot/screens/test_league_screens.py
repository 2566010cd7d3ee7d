"""Standings, brackets, openings and finales, in fields that a chat test could not fill."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from bot.delivery.writing import write
from bot.screens.leagues import champions, finale, standings, stats
from bot.ui import league_result
from bot.ui.illustrated import visible
from games.leagues.models import Member, Season
from games.leagues.scoring import snapshots
from games.leagues.services import members, rulings, runner, seasons
from games.notices.services import waiting
from games.players.models import Player
from tests.games.leagues.office import BY, seated
from tests.games.pages.site import league_url, player_url, text


def begun(office, names, options):
    """Before any match is dealt."""
    league = office.found(names)
    return seasons.start(seasons.change_setup(league, BY, options), BY)


def crowd(office, size, options):
    league = office.found("")
    people = Player.objects.bulk_create(
        Player(name=f"No. {n}", telegram_id=1000 + n) for n in range(size)
    )
    Member.objects.bulk_create(Member(league=league, player=p, status="active") for p in people)
    return seasons.start(seasons.change_setup(league, BY, options), BY), people


def news(player, key):
    (notice,) = waiting().filter(address=player.telegram_id, data__has_key=key)
    return visible(write(notice, None, None, None).screen.text)


def marked(screen):
    _title, _league, trees, sections = screen.picture.args

    def slots(box):
        return [*box.slots, *(slot for feeder in box.feeders for slot in slots(feeder))]

    rows = [row for section in sections for row in section.rows]
    rows += [slot for tree in trees for box in tree.boxes for slot in slots(box)]
    assert len(rows) <= 30
    assert screen.picture().startswith(b"\x89PNG")
    return {row.name for row in rows if row.marked}


def test_ones_own_row_is_among_thirty_divisions(office):
    season, people = crowd(office, 120, "divisions=auto")
    for at, entry in enumerate(season.entries.order_by("pk")):
        season.entries.filter(pk=entry.pk).update(division=1 + at // 4)
    screen = standings.screen(season, people[100].pk)
    assert marked(screen) == {"No. 100"}
    assert "Division 26" in screen.text
    assert "more divisions" in screen.caption


def test_ones_own_row_is_at_the_foot_of_a_large_swiss(office):
    season, people = crowd(office, 100, "format=swiss")
    screen = standings.screen(season, people[-2].pk)
    assert marked(screen) == {"No. 98"}
    assert "<b>No. 98</b>" in screen.text


def test_ones_own_table_is_in_a_large_cup_also_after_losing_it(office):
    season, _people = crowd(office, 33, "format=knockout")
    (played,) = office.fixtures(outcome="")
    loser = Player.objects.get(name=seated(played)[1])
    assert marked(standings.screen(season, loser.pk)) == {loser.name}
    rulings.correct(played, BY, {0: 1, 1: 2})
    runner.run(season.league_id)
    screen = standings.screen(season, loser.pk)
    assert marked(screen) == {loser.name}
    assert "and 8 more" in screen.text
    assert f"<b>{loser.name}</b>" in screen.text


def test_an_opening_names_partners_and_opponents(office):
    begun(office, "ABCD", "game=words table=4")
    assert "With C, against B and D" in news(office.players["A"], "opened")


def test_a_ladder_opens_with_no_opponents(office):
    begun(office, "AB", "format=ladder")
    assert "The ladder is open until" in news(office.players["A"], "opened")


def test_many_results_share_one_working_out_until_something_changes(office, monkeypatch):
    office.found("ABC", "")
    office.finish("AB")
    match, calls, real = office.between("AB").match, [], snapshots.standings
    monkeypatch.setattr(snapshots, "standings", lambda season: calls.append(1) or real(season))
    assert "+6 → 6 pts · place 1 of 3" in league_result.told(match, office.players["A"])
    assert "+0 → 0 pts" in league_result.told(match, office.players["B"])
    assert len(calls) == 1
    members.deduct(office.member("A"), BY, 7)
    assert "+6 → -1 pts · place 3 of 3" in league_result.told(match, office.players["A"])


def test_a_ladders_result_has_a_rating_and_no_points(office):
    office.found("AB", "format=ladder minimum=3")
    office.ladder_match("AB")
    told = league_result.told(office.between("AB").match, office.players["B"])
    assert "2 more to be ranked" in told
    assert "pts" not in told


def test_the_finale_tells_of_promotion_and_relegation(office):
    office.found("ABCD", "divisions=2")
    office.rule_season()
    season = office.league.latest_played
    told = {name: finale.screen(season, player).text for name, player in office.players.items()}
    assert [name for name in told if "relegation" in told[name]] == ["B"]
    assert [name for name in told if "promotion" in told[name]] == ["C"]
    assert "place 1 of 2, in division 2" in told["C"]
    assert "🥇 A · 6 pts\n🥈 B · 0 pts\n\n" in told["C"]


def test_whoever_abandoned_the_season_is_asked_in_its_last_message(office):
    office.found("ABC", "scoring=basic")
    for order in ("AB", "AC", "BC"):
        fixture = office.between(order)
        if "C" in order:
            rulings.forfeit(fixture, BY, fixture.participants.get(player__name="C"))
        else:
            rulings.correct(fixture, BY, {0: 1, 1: 2})
    runner.run(office.league.pk)
    assert "only if you tap Join" in news(office.players["C"], "finished")
    assert "unless you tap Leave" in news(office.players["A"], "finished")


def titles_shown(office, name):
    league, player = office.league, office.players[name]
    return [
        "Champion of League" in stats.screen(player, None, player).text,
        f"Season 1: {name}" in champions.screen(league).text,
        f"Champion {name}" in text(league_url(league)),
        "Champion Season 1" in text(player_url(office.member(name))),
    ]


def test_a_correction_after_the_season_moves_the_title_everywhere(office):
    office.found("AB", "rollover=off")
    office.rule_season()
    assert (titles_shown(office, "A"), titles_shown(office, "B")) == ([True] * 4, [False] * 4)
    office.rule(office.between("AB"), "BA")
    assert (titles_shown(office, "A"), titles_shown(office, "B")) == ([False] * 4, [True] * 4)


def test_listing_titles_reads_no_result(office):
    office.found("AB", "rollover=off")
    office.rule_season()
    with CaptureQueriesContext(connection) as asked:
        assert "Season 1: A" in champions.screen(office.league).text
    assert not [each for each in asked if "leagues_place" in each["sql"]]


def test_a_stranger_is_not_told_of_titles_in_leagues_that_they_cannot_see(office):
    office.found("AB", "rollover=off")
    office.rule_season()
    assert "Champion" not in stats.screen(office.players["A"], None, office.player("S")).text


def test_a_season_that_ended_before_titles_were_stored_gets_its_champion(office):
    office.found("AB", "rollover=off")
    office.rule_season()
    office.league.latest_played.entries.update(champion=False)
    Season.objects.update(titles_owed=True)
    runner.run(office.league.pk)
    assert "Season 1: A" in champions.screen(office.league).text
