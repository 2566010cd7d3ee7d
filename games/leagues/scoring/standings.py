"""A season's table, worked out from its results every time."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, pairwise
from statistics import mean

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.core.game import CHOSEN
from games.core.ranking import places
from games.leagues.models import Entry, Member, Outcome, Participant, Round, Season, sides_of
from games.leagues.scoring import points, ratings
from games.leagues.scoring.tally import Record
from games.leagues.setup import Setup, TieBreak
from games.matches.models import Step


@dataclass(eq=False)
class Row(Record["Row"]):
    entry: Entry
    points: Fraction
    score: int = 0
    rating: int | None = None  # after their last rated match of the season, less any deduction
    rank: int | None = None  # none on a ladder until they have played enough
    zone: str = ""  # "up", "down" or "knockout"
    tie_breaks: list[Fraction | int] = field(default_factory=list)
    came: bool = False  # to any fixture
    away: bool = False  # from the last fixture in which they had a fair chance to move
    unplayed: Fraction = Fraction()  # points since their last move, such as for a bye
    held: Fraction = Fraction()  # points that do not count until they move

    @property
    def absent(self) -> bool:
        return self.away and not self.came

    def earn(self, earned: Fraction, came: bool | None, *, held: bool) -> None:
        """Points that take no move are kept only by someone who turns out to be there."""
        if came is None and held:
            self.held += earned
        elif came is None:
            self.unplayed += earned
        elif came:
            self.points += self.unplayed + earned
            self.came, self.away, self.unplayed = True, False, Fraction()
        else:
            self.away = True


def standings(season: Season) -> list[list[Row]]:
    """Each division's rows, best first."""
    setup = season.setup
    entries = season.entries.select_related("player").order_by("division", "pk")
    rows = {entry.pk: Row(entry, Fraction()) for entry in entries}
    results = (
        Participant.objects.filter(fixture__round__season=season, fixture__round__knockout=False)
        .exclude(fixture__outcome__in=("", Outcome.VOID))
        .order_by("fixture__decided_at", "fixture")
    )
    held = set(_idle_and_unmoved(season).values_list("pk", flat=True))
    for _fixture, parts in groupby(results, lambda part: part.fixture_id):
        _count(setup, list(parts), rows, held)
    for row in rows.values():
        _settle(setup, row)
    for row in rows.values():
        row.tie_breaks = [] if setup.ladder else [_tie_break(row, each) for each in setup.tiebreaks]
    divisions = [
        _ranked(setup, list(division))
        for _number, division in groupby(rows.values(), lambda row: row.entry.division)
    ]
    _mark_zones(setup, divisions)
    return divisions


def _idle_and_unmoved(season: Season) -> QuerySet[Participant]:
    """The parts in idle fixtures of those who have made no move in the season."""
    moves = Step.objects.filter(
        seat__match=OuterRef("fixture__match"), seat__player=OuterRef("player"), cause__in=CHOSEN
    )
    moved = Participant.objects.filter(Q(came=True) | Exists(moves), entry=OuterRef("entry"))
    return Participant.objects.filter(~Exists(moved), entry__season=season, fixture__idle=True)


def _count(setup: Setup, parts: list[Participant], rows: dict[int, Row], held: set[int]) -> None:
    if len(parts) == 1:
        rows[parts[0].entry_id].earn(points.average(setup.points), None, held=parts[0].pk in held)
        return
    order = [part.place or 0 for part in parts]
    teams = sides_of(setup.match.game, parts)
    for part, own in zip(parts, order, strict=True):
        row = rows[part.entry_id]
        rivals = {rows[other.entry_id]: other.place for other in opponents(part, teams)}
        row.add(own, rivals, present=part.present)
        row.score += part.score or 0
        earned = Fraction() if part.forfeited else points.earned(setup.points, own, order)
        row.earn(earned, part.came, held=part.pk in held)
        if part.mu is not None and part.player_id == row.entry.player_id:
            row.rating = ratings.shown(part)


def _settle(setup: Setup, row: Row) -> None:
    if row.away:
        row.held += row.unplayed
    else:
        row.points += row.unplayed
    if not setup.ladder:
        row.points -= row.entry.deducted
    elif row.rating is not None:
        row.rating -= row.entry.deducted


def opponents(part: Participant, teams: list[list[Participant]]) -> list[Participant]:
    return [other for side in teams if part not in side for other in side]


def _tie_break(row: Row, which: TieBreak) -> Fraction | int:
    met = row.against.items()
    match which:
        case TieBreak.HEAD_TO_HEAD:
            return sum(t.above - t.below for other, t in met if other.points == row.points)
        case TieBreak.WINS:
            return row.wins
        case TieBreak.OPPONENTS:
            return mean(other.points for other, t in met for _ in range(t.matches)) if met else 0
        case TieBreak.SCORE:
            return row.score


def _ranked(setup: Setup, rows: list[Row]) -> list[Row]:
    def order(row: Row) -> tuple[Fraction | int, ...]:
        if setup.ladder:
            return row.entry.withdrawn, row.played < setup.minimum, -(row.rating or 0)
        return row.entry.withdrawn, -row.points, *(-each for each in row.tie_breaks)

    rows.sort(key=order)
    for row, rank in zip(rows, places([order(row) for row in rows]), strict=True):
        if not row.entry.withdrawn and (not setup.ladder or row.played >= setup.minimum):
            row.rank = rank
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
    top = [] if through else [row for rows in standings(season)[:1] for row in rows]
    best = [row.entry for row in top if row.rank == 1 and row.played and not row.absent]
    # Nobody wins by sitting still while the others do too.
    won = Participant.objects.filter(entry__season=season, fixture__idle=False, place=1)
    still = _idle_and_unmoved(season).exclude(entry__in=won.values("entry"))
    bystanders = set(still.values_list("entry", flat=True))
    return [entry for entry in through[:1] or best if entry.pk not in bystanders]


def unearned(season: Season) -> list[Entry]:
    """Who was drawn into a round of the knockout that the results before it would now deny them."""
    found: list[Entry] = []
    rounds = list(season.rounds.filter(knockout=True).order_by("number"))
    due = [row.entry for row in standings(season)[0][: season.setup.knockout]] if rounds else []
    for each in rounds:
        drawn = season.entries.filter(participants__fixture__round=each, withdrawn=False)
        found += [entry for entry in drawn.order_by("pk") if entry not in (*due, *found)]
        due = winners(each)
    return found


def rating_of(member: Member) -> int:
    """As shown everywhere. On a ladder, the latest season's deduction comes off it."""
    return ratings.shown(member) - member.league.rating_deductions.get(member.player_id or 0, 0)


def winners(knockout_round: Round) -> list[Entry]:
    """Who goes on from each table, best seed first. A tie or a void goes to the better seed."""
    game = knockout_round.season.setup.match.game
    parts = Participant.objects.filter(fixture__round=knockout_round).order_by("fixture")
    parts = parts.select_related("entry__player")
    through = [
        part.entry
        for _fixture, table in groupby(parts, lambda part: part.fixture_id)
        for part in _winning_side(sides_of(game, table))
    ]
    return sorted(through, key=lambda entry: entry.seed or 0)


def _winning_side(teams: list[list[Participant]]) -> list[Participant]:
    standing = [part for team in teams for part in team if not part.forfeited]
    if not standing:
        return []
    best = min(standing, key=lambda each: (each.place or 0, each.entry.seed))
    beaten = opponents(best, teams)
    return [part for part in standing if part.place == best.place and part not in beaten]
