"""Who hears of what happens in a match."""

from collections.abc import Iterable, Mapping
from threading import Event
from typing import Any

from games.matches.models import Match, Seat
from games.notices.models import Kind, Notice, Priority
from games.notices.services import tell

# Only spares this process a wait: what is owed is in the database, which is also looked at anyway.
thinking_wanted = Event()


def tell_seats(seats: Iterable[Seat], kind: Kind, **data: Any) -> None:
    Notice.objects.bulk_create(_for_seats(seats, kind, data))


def _for_seats(seats: Iterable[Seat], kind: Kind, data: dict[str, Any]) -> list[Notice]:
    return [
        Notice(address=seat.player.telegram_id, kind=kind, subject=seat.match_id, data=data)
        for seat in seats
        if seat.player.telegram_id is not None
    ]


def tell_others(match: Match, seat: Seat, kind: Kind, **data: Any) -> None:
    tell_seats((other for other in match.staying if other != seat), kind, **data)


def tell_group(match: Match, kind: Kind, **data: Any) -> None:
    if match.group and match.followed:
        tell(match.group.telegram_id, kind, match.pk, **data)


def show_turn(match: Match, hands: Mapping[Seat, dict[str, bool]], *, table: bool) -> None:
    """Those seats' hands, those of whoever is here, and the group's table, in one statement."""
    hands = {**hands, **{s: {} for s in match.staying if s.here_until and s not in hands}}
    if match.step_count:
        # The app shows them the turn, and their chat is drawn afresh as they leave it.
        hands = {seat: data for seat, data in hands.items() if not seat.player.in_app}
    notices = [each for seat, data in hands.items() for each in _for_seats([seat], Kind.HAND, data)]
    if table and match.group and match.followed:
        group, later = match.group.telegram_id, Priority.REFRESH
        notices.append(Notice(address=group, kind=Kind.TABLE, subject=match.pk, priority=later))
    Notice.objects.bulk_create(notices)


def show_hand(seat: Seat, **data: Any) -> None:
    """With `asked`, the match takes the place of whichever one the player has before them."""
    tell_seats([seat], Kind.HAND, **data)


def show_table(match: Match, **data: Any) -> None:
    tell_group(match, Kind.TABLE, priority=Priority.REFRESH, **data)


def show_lobby(match: Match, **data: Any) -> None:
    """A lobby without a group stands in each of its players' private chats."""
    if match.group:
        show_table(match, **data)
    else:
        tell_seats(match.seating, Kind.TABLE, **data)
