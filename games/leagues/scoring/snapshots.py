"""How a season stands, kept for the many messages that tell of the same moment."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from games.leagues.models import Fixture, Outcome, Season
from games.leagues.scoring import knockouts
from games.leagues.scoring.reach import reachable
from games.leagues.scoring.standings import Row, standings


@dataclass(frozen=True, slots=True)
class Standing:
    """No name is kept, so none outlasts its owner's erasure."""

    entry: int
    division: int
    rank: int | None  # in the division's table
    place: int | None  # with the knockout counted in
    among: int
    points: Fraction
    held: Fraction
    rating: int | None
    played: int  # also with the knockout
    wins: int
    absent: bool
    zone: str
    sure: str


@dataclass(frozen=True)
class Snapshot:
    divisions: int
    by_entry: dict[int, Standing]  # in order of division and place


def snapshot(season: Season) -> Snapshot:
    """For readers outside the league's transactions, in which the key could be a step behind."""
    # Results only accumulate, and whatever else changes a table goes into the history.
    decided = Fixture.objects.filter(round__season=season).exclude(outcome="").count()
    last_act = season.league.acts.order_by("pk").values_list("pk", flat=True).last()
    return _taken(season.pk, season.league.key, season.status, decided, last_act)


@lru_cache(maxsize=16)
def _taken(season_id: int, *_key: object) -> Snapshot:
    season = Season.objects.get(pk=season_id)
    divisions, found = standings(season), {}
    reaches = reachable(season, divisions)
    stages = [] if season.setup.cup else knockouts.bracket(season)
    reached, (played, wins) = knockouts.placings(stages), _records(stages)
    for number, rows in enumerate(divisions, 1):
        place = _places(rows, reached if number == 1 else {})
        for row in sorted(rows, key=lambda row: place[row] or len(rows) + 1):
            pk = row.entry.pk
            found[pk] = Standing(
                entry=pk,
                division=number,
                rank=row.rank,
                place=place[row],
                among=len(rows),
                points=row.points,
                held=row.held,
                rating=row.rating,
                played=row.played + played[pk],
                wins=row.wins + wins[pk],
                absent=row.absent and not row.entry.champion,
                zone=row.zone,
                sure=reaches[pk].sure if pk in reaches else "",
            )
    return Snapshot(len(divisions), found)


def _places(rows: list[Row], reached: dict[int, int]) -> dict[Row, int | None]:
    """Champions come first, then the rest of a knockout, then those who missed it."""
    champions = sum(row.entry.champion for row in rows)
    found = {}
    for row in rows:
        place = reached.get(row.entry.pk) or (row.rank and max(row.rank, len(reached) + 1))
        found[row] = 1 if row.entry.champion else place and max(place, champions + 1)
    return found


def _records(stages: list[knockouts.Stage]) -> tuple[Counter[int], Counter[int]]:
    """Matches played and won outright, by entry."""
    played, wins = Counter[int](), Counter[int]()
    for tie in (tie for stage in stages for tie in stage.ties):
        if tie.outcome not in ("", Outcome.BYE, Outcome.VOID):
            played.update(tie.entries)
            first = [part for part in tie.parts if part.place == 1]
            if {part.entry_id for part in first} == tie.through:
                wins.update(part.entry_id for part in first if part.came is not False)
    return played, wins
