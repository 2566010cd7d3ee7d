from games.leagues.scoring.standings import champions, standings, unearned
from games.leagues.services import seasons
from tests.games.leagues.office import BY
from tests.games.pages.site import league_url, text


def test_a_cup_has_a_bracket_and_no_table(office):
    office.found("ABC", "format=knockout rollover=off")
    office.rule_season()
    url = league_url(office.league)
    assert text(url, "bracket") == "Bracket Semi-final Final A bye ✓ B ✓ C A ✓ B"
    assert "Standings" not in text(url)
    (rows,) = standings(office.league.latest_played)
    assert [(row.rank, str(row.entry), row.wins) for row in rows] == [
        (1, "A", 1),
        (2, "B", 1),
        (3, "C", 0),
    ]


def test_a_cup_that_is_closed_with_several_left_has_no_champion(office):
    office.found("ABCD", "format=knockout")
    office.rule(office.fixtures()[0])
    seasons.close(office.league, BY)
    assert champions(office.league.latest_played) == []


def test_only_a_correction_makes_a_place_in_a_cup_unearned(office):
    office.found("ABC", "format=knockout")
    office.rule(office.between("BC"))
    assert unearned(office.league.season) == []
    office.rule(office.between("BC"), "CB")
    assert [str(entry) for entry in unearned(office.league.season)] == ["B"]


def test_the_table_says_what_is_within_reach(office):
    office.found("ABC", "")
    office.rule(office.between("AB"))
    office.rule(office.between("AC"))
    shown = text(league_url(office.league), "standings")
    assert "A sure of the title 12 2 1 " in shown
    assert "B 0 1 2–3 " in shown
