"""A season's table, worked out from its results every time."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from operator import attrgetter, neg

from games.core.ranking import places
from games.leagues.models import Entry, Member, Outcome, Participant, Round, Season, sides_of
from games.leagues.scoring import knockouts, points, ratings
from games.leagues.scoring.parts import Part, by_fixture, idle_and_unmoved, opponents
from games.leagues.scoring.tally import Tally
from games.leagues.setup import Setup, TieBreak

# Loading whole players would take as long as all the rest.
_READ = *(each.name for each in Entry._meta.fields), "player__name", "player__level"
_fraction = lru_cache(maxsize=4096)(Fraction)


@dataclass(eq=False)
class Row:
    entry: Entry
    a_point: int  # in the units in which the next three are counted
    earned: int = 0
    unplayed: int = 0  # since their last move, such as for a bye
    withheld: int = 0  # until they move
    played: int = 0
    wins: int = 0  # outright: above every opponent, by someone who was there
    score: int = 0
    met: list[tuple["Row", int]] = field(default_factory=list, repr=False)  # and the lead in places
    rated: Part | None = None  # their last rated match of the season
    rating: int | None = None  # after it, less any deduction
    rank: int | None = None  # none on a ladder until they have played enough
    zone: str = ""  # "up", "down" or "knockout"
    tie_breaks: list[float] = field(default_factory=list)
    came: bool = False  # to any fixture
    away: bool = False  # from the last fixture in which they had a fair chance to move

    @property
    def points(self) -> Fraction:
        return _fraction(self.earned, self.a_point)

    @property
    def held(self) -> Fraction:
        return _fraction(self.withheld, self.a_point)

    @property
    def absent(self) -> bool:
        return self.away and not self.came

    @cached_property
    def against(self) -> "defaultdict[Row, Tally]":
        tallies: defaultdict[Row, Tally] = defaultdict(Tally)
        for other, lead in self.met:
            tallies[other].add(lead)
        return tallies

    def earn(self, earned: int, came: bool | None, *, held: bool) -> None:
        """Points that take no move are kept only by someone who turns out to be there."""
        if came is None and held:
            self.withheld += earned
        elif came is None:
            self.unplayed += earned
        elif came:
            self.earned += self.unplayed + earned
            self.came, self.away, self.unplayed = True, False, 0
        else:
            self.away = True


def standings(season: Season) -> list[list[Row]]:
    """Each division's rows, best first. A cup has no points, and ranks by how far each has got."""
    setup = season.setup
    units = points.units(setup.points)
    entries = season.entries.select_related("player").only(*_READ).order_by("division", "pk")
    rows = {entry.pk: Row(entry, units.a_point) for entry in entries}
    results = Participant.objects.filter(
        fixture__round__season=season, fixture__round__knockout=setup.cup
    ).exclude(fixture__outcome__in=("", Outcome.VOID))
    held = set(idle_and_unmoved(season).values_list("pk", flat=True))
    for parts in by_fixture(results):
        _count(setup, units, parts, rows, held)
    for row in rows.values():
        _settle(setup, row)
    if setup.cup:
        return [_by_progress(season, list(rows.values()))] if rows else []
    for row in () if setup.ladder else rows.values():
        row.tie_breaks = [_TIE_BREAKS[each](row) for each in setup.tiebreaks]
    divisions = [
        _ranked(setup, list(division))
        for _number, division in groupby(rows.values(), lambda row: row.entry.division)
    ]
    if season.ended_at or any(row.played for row in rows.values()):
        _mark_zones(setup, divisions)
    return divisions


def _count(
    setup: Setup, units: points.Units, parts: list[Part], rows: dict[int, Row], held: set[int]
) -> None:
    size = len(parts)
    if size == 1:
        rows[parts[0].entry_id].earn(units.bye, None, held=parts[0].pk in held)
        return
    order = [part.place or 0 for part in parts]
    teams = sides_of(setup.match.game, parts) if size > 2 else None
    for part, own in zip(parts, order, strict=True):
        row, won = rows[part.entry_id], not part.forfeited and part.came is not False
        for other in opponents(part, teams) if teams else parts:
            if other is not part:
                lead = (other.place or 0) - own
                row.met.append((rows[other.entry_id], lead))
                won = won and lead > 0
        row.played += 1
        row.wins += won
        row.score += part.score or 0
        earned = 0 if part.forfeited else units.earned[size, own, order.count(own)]
        row.earn(earned, part.came, held=part.pk in held)
        if part.mu is not None and part.player_id == row.entry.player_id:
            row.rated = part


def _settle(setup: Setup, row: Row) -> None:
    if setup.cup:
        row.earned = row.withheld = row.unplayed = 0
    elif row.away:
        row.withheld += row.unplayed
    else:
        row.earned += row.unplayed
    if row.rated:
        row.rating = ratings.shown(row.rated) - row.entry.deducted * setup.ladder
    if not setup.ladder and not setup.cup:
        row.earned -= row.entry.deducted * row.a_point


def _head_to_head(row: Row) -> float:
    return sum((lead > 0) - (lead < 0) for other, lead in row.met if other.earned == row.earned)


def _opponents_points(row: Row) -> float:
    # One division of whole numbers, so that equal averages are equal floats.
    return sum(other.earned for other, _lead in row.met) / (len(row.met) * row.a_point or 1)


_TIE_BREAKS: dict[TieBreak, Callable[[Row], float]] = {
    TieBreak.HEAD_TO_HEAD: _head_to_head,
    TieBreak.WINS: attrgetter("wins"),
    TieBreak.OPPONENTS: _opponents_points,
    TieBreak.SCORE: attrgetter("score"),
}


def _ranked(setup: Setup, rows: list[Row]) -> list[Row]:
    def order(row: Row) -> tuple[float, ...]:
        if setup.ladder:
            return row.entry.withdrawn, row.played < setup.minimum, -(row.rating or 0)
        return row.entry.withdrawn, -row.earned, *map(neg, row.tie_breaks)

    ranks = dict(zip(rows, places([order(row) for row in rows]), strict=True))
    for row, rank in ranks.items():
        if not row.entry.withdrawn and (not setup.ladder or row.played >= setup.minimum):
            row.rank = rank
    return sorted(rows, key=ranks.__getitem__)


def _by_progress(season: Season, rows: list[Row]) -> list[Row]:
    reached = knockouts.placings(knockouts.bracket(season))
    for row in rows:
        row.rank = reached.get(row.entry.pk)
    return sorted(rows, key=lambda row: (row.rank or len(rows) + 1, row.entry.seed or 0))


def _mark_zones(setup: Setup, divisions: list[list[Row]]) -> None:
    for row in divisions[0][: setup.knockout] if divisions else ():
        row.zone = "knockout" if row.rank else ""
    for upper, lower in pairwise(divisions):
        for row in upper[len(upper) - setup.promote :]:
            row.zone = "down"
        for row in lower[: setup.promote]:
            row.zone = "up" if row.rank else row.zone


def champions(season: Season) -> list[Entry]:
    """The best seed whom the knockout has left standing, or else whoever tops the table.

    A cup has no table to fall back on, and is won only by the last one in it.
    """
    last = season.rounds.filter(knockout=True).order_by("number").last()
    through = winners(last) if last else []
    if len(through) > 1:
        through = [entry for entry in through if not entry.withdrawn]
    if season.setup.cup and len(through) != 1:
        return []
    top = [] if through else [row for rows in standings(season)[:1] for row in rows]
    best = [row.entry for row in top if row.rank == 1 and row.played and not row.absent]
    # Nobody wins by sitting still while the others do too.
    won = Participant.objects.filter(entry__season=season, fixture__idle=False, place=1)
    still = idle_and_unmoved(season).exclude(entry__in=won.values("entry"))
    bystanders = set(still.values_list("entry", flat=True))
    return [entry for entry in through[:1] or best if entry.pk not in bystanders]


def unearned(season: Season) -> list[Entry]:
    """Who was drawn into a round of the knockout that the results before it would now deny them."""
    found: list[Entry] = []
    rounds = list(season.rounds.filter(knockout=True).order_by("number"))
    if not rounds:
        return []
    if season.setup.cup:
        due = set(winners(rounds.pop(0)))
    else:
        due = {row.entry for row in standings(season)[0][: season.setup.knockout]}
    for each in rounds:
        drawn = season.entries.filter(participants__fixture__round=each, withdrawn=False)
        found += [e for e in drawn.order_by("pk") if e not in due and e not in found]
        due = set(winners(each))
    return found


def rating_of(member: Member) -> int:
    """As shown everywhere. On a ladder, the latest season's deduction comes off it."""
    return ratings.shown(member) - member.league.rating_deductions.get(member.player_id or 0, 0)


def winners(knockout_round: Round) -> list[Entry]:
    """Who goes on from each table, best seed first."""
    game = knockout_round.season.setup.match.game
    parts = Participant.objects.filter(fixture__round=knockout_round).order_by("fixture")
    parts = parts.select_related("entry__player")
    through = []
    for _fixture, seated in groupby(parts, lambda part: part.fixture_id):
        table = list(seated)
        seeds = {part.entry_id: part.entry.seed or 0 for part in table}
        through += [part.entry for part in knockouts.going_on(game, table, seeds)]
    return sorted(through, key=lambda entry: entry.seed or 0)
