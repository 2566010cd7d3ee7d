"""Playing now: calling the table, answering, and being here. None of it touches a clock."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.matches import news
from games.matches.authority import require_not_banned
from games.matches.locking import lock, lock_seat
from games.matches.models import Match, Seat, Status
from games.notices.models import Kind
from games.players.models import Pace, Player
from games.players.services import change

HERE_FOR = timedelta(minutes=10)  # after their last act
FURTHEST = timedelta(days=7)
TOO_LATE_TO_RING = timedelta(hours=1)
AT_ONCE = 100


def here(match: Match) -> list[Seat]:
    return [seat for seat in match.staying if seat.here_until and match.status == Status.RUNNING]


def may_call(match: Match, seat: Seat) -> bool:
    """Each has an allowance of their own, so that a call can be answered with another time."""
    return not seat.called_at or timezone.now() - seat.called_at >= match.timing.between_nudges


def call_now(match: Match, player: Player) -> list[Seat]:
    """They are here in any case. Gives the seats called: none if it is too soon to call again."""
    match, seat = _lock(match, player)
    absent = [other for other in match.people if other != seat and not other.here_until]
    called = _undisturbed(match, absent) if absent and may_call(match, seat) else []
    for other in called:
        change(other, busy=False)
    if called:
        change(seat, called_at=timezone.now())
        news.tell_seats(called, Kind.CALL, by=seat.number)
    _arrive(match, seat)
    return called


def propose(match: Match, player: Player, at: datetime) -> list[Seat]:
    """It takes the place of any earlier proposal. Gives the seats asked."""
    match, seat = _lock(match, player)
    now, at = timezone.now(), at.replace(microsecond=0)
    if at <= now:
        raise Refusal(_("That time has passed."), "past-time")
    if at - now > FURTHEST:
        raise Refusal(_("That is too far off. Choose a time within a week."), "far-time")
    if not may_call(match, seat):
        raise Refusal(_("You called this table not long ago. Give it a little longer."), "called")
    asked = _undisturbed(match, [other for other in match.people if other != seat])
    change(match, meet_at=at)
    for each in match.seating:
        change(each, coming=True if each == seat else None)
    change(seat, called_at=now)
    news.tell_seats(asked, Kind.CALL, by=seat.number, at=int(at.timestamp()))
    _show(match)
    return asked


def answer(match: Match, player: Player, at: datetime, *, coming: bool) -> None:
    match, seat = lock_seat(match, player)
    require_not_banned(player)
    if match.meet_at != at:
        raise Refusal(_("That time has passed, or another has been proposed."), "old-call")
    change(seat, coming=coming)
    _show(match)


def arrive(match: Match, player: Player) -> Match:
    match, seat = _lock(match, player)
    _arrive(match, seat)
    return match


def stay_away(match: Match, player: Player) -> None:
    """For someone who is called and cannot come, or who is here and has to go."""
    match, seat = lock_seat(match, player)
    change(seat, here_until=None, busy=True)
    _show(match)


def _lock(match: Match, player: Player) -> tuple[Match, Seat]:
    match, seat = lock_seat(match, player)
    require_not_banned(player)
    if len(match.people) < 2:
        raise Refusal(_("Nobody else is at the table in match %s.") % match, "alone")
    if match.paused:
        raise Refusal(_("Match %s is paused.") % match, "paused")
    return match, seat


def _undisturbed(match: Match, seats: list[Seat]) -> list[Seat]:
    free = [seat for seat in seats if match.pace == Pace.LIVE or not seat.player.away_until]
    if not free:
        raise Refusal(_("They are on vacation, so I am leaving them in peace."), "on-vacation")
    return free


def _arrive(match: Match, seat: Seat) -> None:
    if not here(match):
        for other in match.seating:
            change(other, busy=False)  # That was said of an earlier gathering.
    change(seat, here_until=timezone.now() + HERE_FOR, busy=False)
    _show(match)
    news.show_hand(seat, asked=True)


def _show(match: Match) -> None:
    news.tell_seats(match.people, Kind.ASIDE)


def meetings_due(_unheard: Collection[int] = ()) -> list[int]:
    due = Match.objects.filter(meet_at__lte=timezone.now()).order_by("meet_at")
    return list(due.values_list("pk", flat=True)[:AT_ONCE])


def meet(pk: int) -> None:
    """Rings those who said yes."""
    match, now = lock(pk), timezone.now()
    if not (at := match.meet_at) or at > now:
        return
    change(match, meet_at=None)
    if match.status == Status.RUNNING:
        coming = [seat for seat in match.people if seat.coming]
        if now - at < TOO_LATE_TO_RING:
            news.tell_seats(coming, Kind.CALL, coming=[seat.number for seat in coming])
        _show(match)


def postpone_meeting(pk: int, delay: timedelta) -> None:
    Match.objects.filter(pk=pk, meet_at__isnull=False).update(meet_at=timezone.now() + delay)


def stays_due(unheard: Collection[int] = ()) -> list[int]:
    """The seats whose player may have gone."""
    due = Seat.objects.filter(here_until__lte=timezone.now()).order_by("here_until")
    due = due.exclude(player__telegram_id__in=unheard) if unheard else due
    return list(due.values_list("pk", flat=True)[:AT_ONCE])


def review_stay(seat: Seat, acted_at: datetime | None) -> None:
    """A stay is lengthened only when it runs out, so that no act has to write to the seat."""
    match, now = lock(seat.match_id), timezone.now()
    seat = match.seating[match.seating.index(seat)]
    if seat.here_until is None or seat.here_until > now:
        return
    if acted_at and acted_at + HERE_FOR > now and seat in here(match):
        change(seat, here_until=acted_at + HERE_FOR)
        return
    change(seat, here_until=None)
    if match.status == Status.RUNNING:
        _show(match)


def postpone_stay(pk: int, delay: timedelta) -> None:
    Seat.objects.filter(pk=pk, here_until__isnull=False).update(here_until=timezone.now() + delay)
