"""Who has stopped playing, going by the steps of a season's matches."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby

from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.utils import timezone

from games.core.game import CHOSEN, Cause
from games.leagues.models import Participant, Season
from games.matches.models import Seat, Step

A_FAIR_CHANCE = timedelta(days=1)  # to make a first move
REPEATED = 2


@dataclass(frozen=True)
class Lapse:
    moved: bool  # at any time in the season
    time_outs: int  # since their last move in any of its matches


def by_entry(seasons: Iterable[Season]) -> dict[int, Lapse]:
    """Those who have had a fair chance and made no move, or who time out again and again."""
    own = Participant.objects.filter(
        entry__season__in=seasons, entry__withdrawn=False, player=F("entry__player")
    )
    seat = Seat.objects.filter(match=OuterRef("fixture__match"), player=OuterRef("player"))
    steps = Step.objects.filter(
        seat__match=OuterRef("fixture__match"), seat__player=OuterRef("player")
    )
    moves = steps.filter(cause__in=CHOSEN)
    awaited = Q(
        fixture__match__mover=F("player"),
        fixture__match__timed_from__lt=timezone.now() - A_FAIR_CHANCE,
    )
    # A season has many steps, so only those of the few who may have lapsed are read.
    suspects = own.filter(Exists(seat.filter(missed_turns__gt=0)) | awaited & ~Exists(moves))
    # Read first: as a subquery, PostgreSQL with stale statistics runs it again for each row.
    entries = set(suspects.values_list("entry", flat=True))
    parts = own.filter(entry__in=entries).order_by("entry")
    rows = list(
        parts.annotate(
            seat_id=Subquery(seat.values("pk")),
            last_move=Subquery(moves.order_by("-pk").values("pk")[:1]),
        ).values_list("entry", "seat_id", "last_move", "came")
    )
    theirs = Seat.objects.filter(pk__in=parts.values(seat_id=Subquery(seat.values("pk"))))
    time_outs: dict[int, list[int]] = {}
    for seat_id, step in Step.objects.filter(seat__in=theirs, cause=Cause.CLOCK).values_list(
        "seat", "pk"
    ):
        time_outs.setdefault(seat_id, []).append(step)
    found = {}
    for entry, grouped in groupby(rows, lambda row: row[0]):
        _entries, seats, last_moves, came = zip(*grouped, strict=True)
        last = max(filter(None, last_moves), default=0)
        since = sum(step > last for each in seats for step in time_outs.get(each, ()))
        lapse = Lapse(moved=bool(last) or any(came), time_outs=since)
        if not lapse.moved or lapse.time_outs >= REPEATED:
            found[entry] = lapse
    return found
