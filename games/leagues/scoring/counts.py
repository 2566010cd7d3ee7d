"""Results between people, in leagues or not. The database counts them, and none is loaded."""

from dataclasses import dataclass
from datetime import datetime
from itertools import permutations
from typing import Any, NamedTuple

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact

from games.catalogue import GAMES
from games.core.game import MAX_PLAYERS, MIN_PLAYERS
from games.leagues.models import Participant
from games.leagues.scoring.tally import Tally
from games.matches.models import Match, Seat
from games.players.models import Group

Seats = QuerySet[Seat, Any]


class Score(NamedTuple):
    wins: int = 0
    played: int = 0


@dataclass(frozen=True)
class RunningScore:
    matches: int
    wins: tuple[int, ...]  # by seat


def counted(group: Group | None = None) -> Seats:
    """The seats of every match between people that has a result; or only of that group's."""
    computers = _at_the_table().filter(player__level__gt="")
    seats = Seat.objects.filter(~Exists(computers), place__isnull=False)
    seats = seats.filter(match__group=group) if group else seats
    return seats.alias(partner=_partner())


def scores(seats: Seats) -> dict[int, Score]:
    """By player. A win is outright: above every opponent, by someone who was there."""
    opponents = _at_the_table().exclude(pk=OuterRef("pk")).exclude(number=OuterRef("partner"))
    not_beaten = opponents.filter(Q(place__lte=OuterRef("place")) | Q(place=None))
    own = Participant.objects.filter(fixture__match=OuterRef("match"), player=OuterRef("player"))
    absent = own.filter(Q(forfeited=True) | Q(came=False))
    wins = _by_player(seats.filter(~Exists(not_beaten), ~Exists(absent)))
    return {pk: Score(wins.get(pk, 0), played) for pk, played in _by_player(seats).items()}


def head_to_head(own: Seats) -> dict[int, Tally]:
    """One player's seats against each opponent, at tables of any size."""
    pairs = own.annotate(rival=F("match__seats__player")).alias(
        their_seat=F("match__seats__number"), theirs=Coalesce("match__seats__place", 0)
    )
    pairs = pairs.exclude(their_seat=F("number")).exclude(their_seat=F("partner"))
    rows = pairs.values_list("rival").annotate(
        above=Count("pk", filter=Q(theirs__gt=F("place"))),
        level=Count("pk", filter=Q(theirs=F("place"))),
        below=Count("pk", filter=Q(theirs__lt=F("place"))),
    )
    return {rival: Tally(*tally) for rival, *tally in rows.order_by("rival")}


def of_group(group: Group, since: datetime | None = None) -> dict[int, Score]:
    """Whoever has been forgotten has no score, but still counts in those of the others."""
    seats = counted(group).exclude(player__telegram_id=None)
    return scores(seats.filter(match__ended_at__gte=since) if since else seats)


def after(match: Match, group: Group | None) -> RunningScore | None:
    """How its players stood once it was over. None if it does not count.

    Two are counted head to head. More are counted over the matches between exactly them.
    """
    if any(seat.place is None or seat.player.level for seat in match.seating):
        return None
    ended, players = match.ended_at, [seat.player_id for seat in match.seating]
    by_then = Q(match__ended_at__lt=ended) | Q(match__ended_at=ended, match__lte=match.pk)
    seats = counted(group).filter(by_then)
    for player in players:
        seats = seats.filter(match__in=Seat.objects.filter(player=player).values("match"))
    if len(players) == 2:
        tally = head_to_head(seats.filter(player=players[0])).get(players[1], Tally())
        return RunningScore(tally.matches, (tally.above, tally.below))
    found = scores(seats.filter(Exact(_table_size(), len(players))))
    each = [found.get(player, Score()) for player in players]
    return RunningScore(each[0].played, tuple(score.wins for score in each))


def _by_player(seats: Seats) -> dict[int, int]:
    return dict(seats.values_list("player").annotate(Count("pk")))


def _at_the_table() -> QuerySet[Seat]:
    return Seat.objects.filter(match=OuterRef("match"))


def _table_size() -> Subquery:
    return Subquery(_at_the_table().values("match").annotate(size=Count("pk")).values("size"))


def _partner() -> Case:
    """The number of the seat that wins or loses with this one, or else its own."""
    partners = (
        When(Q(Exact(_table_size(), size), match__game=name, number=seat), then=partner)
        for name, game in GAMES.items()
        for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)
        for side in game.sides(size)
        for seat, partner in permutations(side, 2)
    )
    return Case(*partners, default=F("number"), output_field=Seat._meta.get_field("number"))
