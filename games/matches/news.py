"""Who hears of what happens in a match."""

from collections.abc import Iterable
from typing import Any

from games.matches.models import Match, Seat
from games.notices.kinds import Kind
from games.notices.models import Priority
from games.notices.services import tell


def tell_seats(seats: Iterable[Seat], kind: Kind, **data: Any) -> None:
    for seat in seats:
        tell(seat.player.telegram_id, kind, seat.match_id, **data)


def tell_others(match: Match, seat: Seat, kind: Kind, **data: Any) -> None:
    tell_seats((other for other in match.staying if other != seat), kind, **data)


def tell_group(match: Match, kind: Kind, **data: Any) -> None:
    if match.group and match.followed:
        tell(match.group.telegram_id, kind, match.pk, **data)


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
