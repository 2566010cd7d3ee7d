"""Storing who won a season, so that lists of titles need no standings. The caller has the lock."""

from games.leagues.models import Entry, League, Season
from games.leagues.scoring.standings import champions


def award(season: Season) -> list[Entry]:
    """When it ends, and again after each correction."""
    won = champions(season)
    season.entries.filter(champion=True).update(champion=False)
    season.entries.filter(pk__in=[entry.pk for entry in won]).update(champion=True)
    Season.objects.filter(pk=season.pk).update(titles_owed=False)
    return won


def award_owed(league: League) -> None:
    for season in league.seasons.filter(titles_owed=True):
        award(season)
