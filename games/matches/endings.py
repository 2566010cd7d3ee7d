"""Ending a match before its last round is played."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches import clocks, news
from games.matches.dealer import save
from games.matches.locking import lock, lock_lobby
from games.matches.models import UNDER_WAY, Match, Status
from games.notices.kinds import Kind
from games.refusal import Refusal


def cancel(match: Match) -> None:
    """For those who need nobody's agreement: a group admin, or the operator."""
    match = lock(match)
    if match.status not in UNDER_WAY:
        raise Refusal(_("Match %s is already over.") % match)
    call_off(match, Status.CANCELLED)


def cancel_lobby(match: Match) -> None:
    call_off(lock_lobby(match), Status.CANCELLED)


def require_friendly(match: Match) -> None:
    if match.league_name:
        raise Refusal(_("Match %s counts for a league, so that is up to its organisers.") % match)


def call_off(match: Match, status: Status) -> None:
    clocks.stop(match)
    match.status, match.mover, match.ended_at = status, None, timezone.now()
    save(match)
    if match.begun_at is None:
        news.show_lobby(match)
        news.tell_seats(match.seating, Kind.CALLED_OFF)
        return
    news.tell_group(match, Kind.CALLED_OFF)
    news.tell_seats(match.staying, Kind.CALLED_OFF)
    news.tell_seats(match.staying, Kind.HAND)
    news.show_table(match)
