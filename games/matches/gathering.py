"""Playing now: calling the table, answering, and being here. None of it touches a clock."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil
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
MOST_CHANGES = 2  # to a proposed time, on one allowance
AT_ONCE = 100


def here(match: Match) -> list[Seat]:
    return [seat for seat in match.staying if seat.here_until and match.status == Status.RUNNING]


def may_call(match: Match, seat: Seat) -> bool:
    """Each has an allowance of their own, so that a call can be answered with another time."""
    return not seat.called_at or timezone.now() - seat.called_at >= match.timing.between_nudges


def may_propose(match: Match, seat: Seat) -> bool:
    return may_call(match, seat) or (
        match.meet_by == seat.number and match.meet_changes < MOST_CHANGES
    )


def wait_to_call(match: Match, seat: Seat) -> str:
    """In words, rounded up to the minute."""
    now = timezone.now()
    free_at = (seat.called_at or now) + match.timing.between_nudges
    return timeuntil(free_at + timedelta(seconds=59), now)


def out_of_reach(match: Match) -> list[Seat]:
    return [seat for seat in match.people if seat.player.reach != Player.Reach.OPEN]


def call_now(match: Match, player: Player) -> list[Seat]:
    """They are here in any case. Gives the seats called: none if it is too soon to call again."""
    match, seat = _lock(match, player)
    absent = [other for other in _within_reach(match, seat) if not other.here_until]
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
    if at == match.meet_at:
        raise Refusal(_("That time has already been proposed."), "same-time")
    if not (others := _within_reach(match, seat)):
        raise Refusal(_("I can't reach anyone else in match %s.") % match, "out-of-reach")
    if not may_propose(match, seat):
        text = _("You called this table not long ago. You can call again in %s.")
        raise Refusal(text % wait_to_call(match, seat), "called")
    asked, instead = _undisturbed(match, others), match.meet_at is not None
    if may_call(match, seat):
        change(seat, called_at=now)
        change(match, meet_at=at, meet_by=seat.number, meet_changes=0)
    else:
        change(match, meet_at=at, meet_changes=match.meet_changes + 1)
    for each in match.seating:
        change(each, coming=True if each == seat else None)
    _tell(match, asked, by=seat.number, at=int(at.timestamp()), instead=instead)
    return asked


def withdraw(match: Match, player: Player) -> None:
    match, seat = lock_seat(match, player)
    require_not_banned(player)
    if match.meet_at is None or match.meet_by != seat.number:
        raise Refusal(_("You have no proposed time to withdraw."), "no-call")
    at = int(match.meet_at.timestamp())
    change(match, meet_at=None)
    coming = [other for other in _within_reach(match, seat) if other.coming]
    _tell(match, coming, by=seat.number, withdrawn=at)


def answer(match: Match, player: Player, at: datetime, *, coming: bool) -> None:
    """A proposer who cannot come withdraws the time."""
    match, seat = lock_seat(match, player)
    require_not_banned(player)
    if match.meet_at != at:
        raise Refusal(_("That time is no longer proposed."), "old-call")
    if match.meet_by == seat.number and not coming:
        withdraw(match, player)
        return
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


def _within_reach(match: Match, caller: Seat) -> list[Seat]:
    return [seat for seat in match.people if seat != caller and seat not in out_of_reach(match)]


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


def _tell(match: Match, seats: list[Seat], **data: object) -> None:
    """News of the proposed time. The rest only lose the message that it outdates."""
    news.tell_seats(seats, Kind.CALL, **data)
    news.tell_seats([seat for seat in match.seating if seat not in seats], Kind.CALL, over=True)
    _show(match)


def _show(match: Match) -> None:
    news.tell_seats(match.people, Kind.ASIDE)


def meetings_due(_unheard: Collection[int] = ()) -> list[int]:
    due = Match.objects.filter(meet_at__lte=timezone.now()).order_by("meet_at")
    return list(due.values_list("pk", flat=True)[:AT_ONCE])


def meet(pk: int) -> None:
    """Tells those who said yes."""
    match, now = lock(pk), timezone.now()
    if not (at := match.meet_at) or at > now:
        return
    change(match, meet_at=None, meet_by=None)
    if match.status == Status.RUNNING:
        ready = [seat for seat in match.people if seat.coming and seat not in out_of_reach(match)]
        coming = ready if now - at < TOO_LATE_TO_RING else []
        _tell(match, coming, coming=[seat.number for seat in coming])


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
