"""The places in which each player can still finish. The range may be too wide, never too narrow.

It holds whatever the results, for as long as nobody joins or leaves and no organiser steps in.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass

from django.db.models import Count
from django.utils.translation import gettext as _

from games.core.game import MIN_PLAYERS
from games.leagues.models import Participant, Round, Season
from games.leagues.scoring import points
from games.leagues.scoring.standings import Row
from games.leagues.setup import Format, Setup


@dataclass(frozen=True)
class Reach:
    best: int
    worst: int
    sure: str = ""  # "title", or a zone

    def __str__(self) -> str:
        return str(self.best) if self.best == self.worst else f"{self.best}–{self.worst}"

    @property
    def certainty(self) -> str:
        return certainty(self.sure)


def certainty(sure: str) -> str:
    return {
        "title": _("sure of the title"),
        "up": _("sure of promotion"),
        "down": _("sure to go down"),
        "knockout": _("sure of the knockout"),
        "": "",
    }[sure]


def reachable(season: Season, divisions: list[list[Row]]) -> dict[int, Reach]:
    """By entry, given its `standings`. Nothing for a ladder, a cup or a final table."""
    setup = season.setup
    if setup.ladder or setup.cup or season.ended_at or season.rounds.filter(knockout=True).exists():
        return {}
    to_win, found = _to_win(season, divisions), {}
    for number, everyone in enumerate(divisions):
        rows = [row for row in everyone if row.rank]
        spans = [_span(setup, row, to_win.get(row.entry.pk)) for row in rows]
        lows, highs = sorted(low for low, _high in spans), sorted(high for _low, high in spans)
        settled = lows == highs and not any(row.entry.pk in to_win for row in rows)
        for row, (low, high) in zip(rows, spans, strict=True):
            # Tie-breaks can go either way, so a tie widens the range at both ends.
            best = 1 + len(rows) - bisect_right(lows, high)
            worst = last = len(rows) - bisect_left(highs, low)
            if settled and row.rank:
                best = worst = row.rank
                last = sum(other.rank is not None and other.rank <= best for other in rows)
            sure = ""
            if number and last <= setup.promote:
                sure = "up"
            elif number + 1 < len(divisions) and best > len(everyone) - setup.promote:
                sure = "down"
            elif not number and last <= setup.knockout:
                sure = "knockout"
            elif not number and last == 1 and row.came:
                sure = "title"
            found[row.entry.pk] = Reach(best, worst, sure)
    return found


def _span(setup: Setup, row: Row, to_win: int | None) -> tuple[int, int]:
    """An absence takes back the points since their last move, and a move frees those held back."""
    if to_win is None and not setup.knockout:
        return row.earned, row.earned
    low = row.earned if row.away else row.earned - row.unplayed
    return low, row.earned + row.withheld + (to_win or 0)


def _to_win(season: Season, divisions: list[list[Row]]) -> Counter[int]:
    """The most that each entry with anything to come can earn, byes and undrawn rounds too."""
    setup, most = season.setup, Counter[int]()
    units, swiss = points.units(setup.points), setup.format == Format.SWISS
    # A Swiss pairs a round afresh until it is published.
    fixed = season.rounds.exclude(status=Round.Status.DRAFT) if swiss else season.rounds.all()
    undecided = Participant.objects.filter(fixture__round__in=fixed, fixture__outcome="")
    seats = list(undecided.values_list("fixture", "entry", "forfeited"))
    sizes = Counter(fixture for fixture, _entry, _forfeited in seats)
    for fixture, entry, forfeited in seats:
        most[entry] += 0 if forfeited else units.most(sizes[fixture])
    if swiss:
        a_round = max(units.most(size) for size in range(MIN_PLAYERS, setup.table + 1))
        if (undrawn := (setup.rounds or 0) - fixed.count()) > 0:
            most.update({row.entry.pk: undrawn * a_round for rows in divisions for row in rows})
        return most
    # Byes even out a round robin at its end.
    drawn = dict(season.entries.values_list("pk").annotate(Count("participants")))
    for rows in divisions:
        counts = {row.entry.pk: drawn[row.entry.pk] for row in rows if row.rank}
        fullest = max(counts.values(), default=0)
        most.update({pk: (fullest - n) * units.bye for pk, n in counts.items() if n < fullest})
    return most
