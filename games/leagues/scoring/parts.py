"""A season's results as plain rows: models would cost ten times what the counting does."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.core.game import CHOSEN
from games.leagues.models import Participant, Season
from games.matches.models import Step


class Part(NamedTuple):
    """Of a `Participant`."""

    pk: int
    fixture_id: int
    entry_id: int
    player_id: int
    seat: int
    place: int | None
    score: int | None
    forfeited: bool
    came: bool | None
    mu: float | None
    sigma: float | None


AnyPart = TypeVar("AnyPart", Part, Participant)


def by_fixture(parts: QuerySet[Participant]) -> Iterator[list[Part]]:
    """In the order in which they were decided."""
    rows = parts.order_by("fixture__decided_at", "fixture").values_list(*Part._fields)
    return (list(table) for _, table in groupby(map(Part._make, rows), attrgetter("fixture_id")))


def idle_and_unmoved(season: Season) -> QuerySet[Participant]:
    """The parts in idle fixtures of those who have made no move in the season."""
    moves = Step.objects.filter(
        seat__match=OuterRef("fixture__match"), seat__player=OuterRef("player"), cause__in=CHOSEN
    )
    moved = Participant.objects.filter(Q(came=True) | Exists(moves), entry=OuterRef("entry"))
    return Participant.objects.filter(~Exists(moved), entry__season=season, fixture__idle=True)


def opponents(part: AnyPart, teams: list[list[AnyPart]]) -> list[AnyPart]:
    return [other for side in teams if part not in side for other in side]
