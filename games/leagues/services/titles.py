"""Saying so when a ruling changes who won a finished season."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.leagues.models import League, Season
from games.leagues.scoring.standings import champions
from games.leagues.services import acts
from games.leagues.services.acts import By


@contextmanager
def watched(league: League, season: Season, by: By) -> Iterator[None]:
    before = champions(season) if season.ended_at else None
    yield
    if before is not None and set(after := champions(season)) != set(before):
        told = [*acts.everyone(league), *(entry.player for entry in (*before, *after))]
        verb, entries = "champion" if after else "no-champion", [entry.pk for entry in after]
        acts.record(league, verb, by, told, in_group=True, season=season.number, entries=entries)
