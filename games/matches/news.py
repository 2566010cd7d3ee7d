"""Who hears of what happens in a match."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from games import prepared
from games.matches.models import Match, Seat
from games.notices.kinds import Kind
from games.notices.models import Priority
from games.notices.services import tell
from games.players.models import Group


def tell_seats(seats: Iterable[Seat], kind: Kind, **data: Any) -> None:
    for seat in seats:
        tell(seat.player.telegram_id, kind, seat.match_id, **data)


def tell_others(match: Match, seat: Seat, kind: Kind, **data: Any) -> None:
    tell_seats((other for other in match.staying if other != seat), kind, **data)


def tell_group(match: Match, kind: Kind, **data: Any) -> None:
    if match.group_id and match.followed:
        for (address,) in _address(match.group_id):
            tell(address, kind, match.pk, **data)


@prepared.select
def _address(group: int) -> QuerySet[Group, tuple[int]]:
    return Group.objects.filter(pk=group).values_list("telegram_id")


def show_hand(seat: Seat, **data: Any) -> None:
    tell_seats([seat], Kind.HAND, **data)


def show_table(match: Match, **data: Any) -> None:
    tell_group(match, Kind.TABLE, priority=Priority.REFRESH, **data)


def show_lobby(match: Match, **data: Any) -> None:
    """A lobby without a group stands in each of its players' private chats."""
    if match.group:
        show_table(match, **data)
    else:
        tell_seats(match.seating, Kind.TABLE, **data)
