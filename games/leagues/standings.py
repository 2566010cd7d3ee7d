"""A season's table, worked out from its results every time."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, pairwise
from statistics import mean

from games.leagues import points, ratings, sides
from games.leagues.models import Entry, Outcome, Place, Round, Season
from games.leagues.setup import Setup, TieBreak


@dataclass(eq=False)
class Row:
    entry: Entry
    points: Fraction
    played: int = 0
    wins: int = 0
    score: int = 0
    rating: int | None = None  # after their last rated match of the season
    rank: int | None = None  # none on a ladder until they have played enough
    zone: str = ""  # "up", "down" or "knockout"
    tie_breaks: list[Fraction | int] = field(default_factory=list)
    met: list[tuple["Row", int]] = field(default_factory=list)  # with 1 above, 0 level, -1 below

    @property
    def ladder_rating(self) -> int | None:
        """On a ladder, deductions come off the rating."""
        return None if self.rating is None else self.rating - self.entry.deducted


def standings(season: Season) -> list[list[Row]]:
    """Each division's rows, best first."""
    setup = season.setup
    entries = season.entries.select_related("player").order_by("division", "pk")
    rows = {entry.pk: Row(entry, Fraction(-entry.deducted)) for entry in entries}
    results = (
        Place.objects.filter(fixture__round__season=season, fixture__round__knockout=False)
        .exclude(fixture__outcome__in=("", Outcome.VOID))
        .order_by("fixture__decided_at", "fixture")
    )
    for _fixture, places in groupby(results, lambda place: place.fixture_id):
        _count(setup, list(places), rows)
    for row in rows.values():
        row.tie_breaks = [] if setup.ladder else [_tie_break(row, each) for each in setup.tiebreaks]
    divisions = [
        _ranked(setup, list(division))
        for _number, division in groupby(rows.values(), lambda row: row.entry.division)
    ]
    _mark_zones(setup, divisions)
    return divisions


def _count(setup: Setup, places: list[Place], rows: dict[int, Row]) -> None:
    if len(places) == 1:
        rows[places[0].entry_id].points += points.average(setup.points)
        return
    order = [place.place or 0 for place in places]
    teams = sides.of_fixture(setup.match.game, places)
    for place, own in zip(places, order, strict=True):
        row = rows[place.entry_id]
        row.played += 1
        row.score += place.score or 0
        if not place.forfeited:
            row.points += points.earned(setup.points, own, order)
        row.wins += sides.won(place, teams)
        if place.mu is not None:
            row.rating = ratings.shown(place)
        for other in sides.opponents(place, teams):
            theirs = other.place or 0
            row.met.append((rows[other.entry_id], (own < theirs) - (own > theirs)))


def _tie_break(row: Row, which: TieBreak) -> Fraction | int:
    match which:
        case TieBreak.HEAD_TO_HEAD:
            return sum(result for other, result in row.met if other.points == row.points)
        case TieBreak.WINS:
            return row.wins
        case TieBreak.OPPONENTS:
            return mean(other.points for other, _result in row.met) if row.met else 0
        case TieBreak.SCORE:
            return row.score


def _ranked(setup: Setup, rows: list[Row]) -> list[Row]:
    def merit(row: Row) -> tuple[Fraction | int, ...]:
        if setup.ladder:
            enough = row.played >= setup.minimum
            return not row.entry.withdrawn, enough, (row.rating or 0) - row.entry.deducted
        return not row.entry.withdrawn, row.points, *row.tie_breaks

    rows.sort(key=merit, reverse=True)
    first_with: dict[tuple[Fraction | int, ...], int] = {}
    for rank, row in enumerate(rows, 1):
        if not row.entry.withdrawn and (not setup.ladder or row.played >= setup.minimum):
            row.rank = first_with.setdefault(merit(row), rank)
    return rows


def _mark_zones(setup: Setup, divisions: list[list[Row]]) -> None:
    for row in divisions[0][: setup.knockout] if divisions else ():
        row.zone = "knockout" if row.rank else ""
    for upper, lower in pairwise(divisions):
        for row in upper[len(upper) - setup.promote :]:
            row.zone = "down"
        for row in lower[: setup.promote]:
            row.zone = "up" if row.rank else row.zone


def champions(season: Season) -> list[Entry]:
    """The best seed whom the knockout has left standing, or else whoever tops the table."""
    last = season.rounds.filter(knockout=True).order_by("number").last()
    through = winners(last) if last else []
    if len(through) > 1:
        through = [entry for entry in through if not entry.withdrawn]
    if through:
        return through[:1]
    return [row.entry for division in standings(season)[:1] for row in division if row.rank == 1]


def winners(knockout_round: Round) -> list[Entry]:
    """Who goes on from each table, best seed first. A tie or a void goes to the better seed."""
    game = knockout_round.season.setup.match.game
    places = Place.objects.filter(fixture__round=knockout_round).select_related("entry__player")
    through = [
        place.entry
        for _fixture, table in groupby(places.order_by("fixture"), lambda place: place.fixture_id)
        for place in _winning_side(sides.of_fixture(game, table))
    ]
    return sorted(through, key=lambda entry: entry.seed or 0)


def _winning_side(teams: list[list[Place]]) -> list[Place]:
    standing = [place for team in teams for place in team if not place.forfeited]
    if not standing:
        return []
    best = min(standing, key=lambda each: (each.place or 0, each.entry.seed))
    beaten = sides.opponents(best, teams)
    return [place for place in standing if place.place == best.place and place not in beaten]
