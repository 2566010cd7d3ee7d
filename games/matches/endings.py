"""Ending a match before its last round is played."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.matches import news, reservations, timekeeping
from games.matches.authority import Actor, lock_hosted, require_friendly, require_not_banned
from games.matches.locking import lock, save
from games.matches.models import UNDER_WAY, Match, Status
from games.notices.models import Kind
from games.players.models import Player


def cancel(match: Match, by: Actor) -> None:
    """For whoever needs nobody's agreement: a group admin, or a match's only person."""
    match = lock(match)
    require_may_cancel(match, by)
    call_off(match, Status.CANCELLED, by.player)


def require_may_cancel(match: Match, by: Actor) -> None:
    require_under_way(match)
    require_friendly(match)
    require_not_banned(by.player)
    if [seat.player for seat in match.people] != [by.player] and not by.oversees(match):
        raise Refusal(_("Cancelling a match takes all its players, or a group admin."), "not-admin")


def require_under_way(match: Match) -> None:
    if match.status not in UNDER_WAY:
        raise Refusal(_("Match %s is already over.") % match, "ended")


def cancel_lobby(match: Match, by: Actor) -> None:
    call_off(lock_hosted(match, by), Status.CANCELLED, by.player)


def call_off(match: Match, status: Status, by: Player | None = None) -> None:
    """For a caller who holds the lock and has the right. `by` is named to those told."""
    who = {"ended_by": by.pk} if by else {}
    if match.begun_at is None:
        close_lobby(match, status)
        news.tell_seats(match.seating, Kind.CALLED_OFF, **who)
        return
    _end(match, status)
    news.tell_group(match, Kind.CALLED_OFF, **who)
    news.tell_seats(match.staying, Kind.CALLED_OFF, **who)
    news.tell_seats(match.staying, Kind.HAND)
    news.show_table(match)


def close_lobby(match: Match, status: Status = Status.CANCELLED) -> None:
    """As `call_off`, for a caller who tells its people why."""
    _end(match, status)
    news.show_lobby(match)
    reservations.close(match)


def _end(match: Match, status: Status) -> None:
    timekeeping.stop(match)
    match.status, match.mover, match.ended_at = status, None, timezone.now()
    save(match)
