"""What happens as time passes: reminders, nudges, time-outs and lobbies that expire."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.core.game import Cause
from games.matches import news, queries, timekeeping
from games.matches.clock import SILENCE
from games.matches.dealer import Dealer
from games.matches.endings import call_off
from games.matches.locking import lock, lock_each, lock_seat, save_and_show
from games.matches.models import Match, Seat, Status
from games.matches.options import Timeouts
from games.notices.models import Kind
from games.notices.services import hands_set_aside, retry, tell
from games.players.models import Pace, Player
from games.players.services import change

MISSED_TURNS_TO_LEAVE = 2
AT_ONCE = 100


def due(unheard: Collection[int] = ()) -> list[int]:
    """The matches to `ring`, less those of people whose updates have yet to be handled."""
    late = Match.objects.filter(wake_at__lte=timezone.now())
    if unheard:
        late = late.exclude(
            pk__in=Seat.objects.filter(player__telegram_id__in=unheard).values("match")
        )
    pks = list(late.order_by("wake_at").values_list("pk", flat=True)[:AT_ONCE])
    return pks if pks and timekeeping.in_contact() else []


def postpone(pk: int, delay: timedelta) -> None:
    Match.objects.filter(pk=pk, wake_at__isnull=False).update(wake_at=timezone.now() + delay)


def ring(pk: int) -> None:
    match, now = lock(pk), timezone.now()
    if match.wake_at is None or match.wake_at > now:
        return
    if match.status == Status.LOBBY:
        call_off(match, Status.EXPIRED)
        return
    clock, alarm = match.clock, match.alarm
    assert clock is not None
    assert alarm is not None
    if match.untold_since:
        # One that was set aside gets another try, or nobody would ever hear of the turn.
        retry(hands_set_aside(match.mover_seat.player.telegram_id, pk))
        match.wake_at = max(clock.when_left(alarm), now + SILENCE)
    elif (left := clock.left(now)) > alarm:
        match.wake_at = clock.when_left(alarm)
    elif left:
        _remind(match.mover_seat.player, alarm)
        timekeeping.set_alarm(match)
    elif match.timeouts == Timeouts.AUTO:
        _time_out(match)
        return
    else:
        match.alarm = match.wake_at = None
        news.tell_seats(match.staying, Kind.OVERDUE, turn=match.turn_step)
        news.show_table(match)
    match.save()


def _remind(player: Player, left: timedelta) -> None:
    # A reminder lists every match that waits, so one that follows close on another adds nothing.
    now = timezone.now()
    if player.reminders and (not player.reminded_at or now - player.reminded_at >= left / 4):
        change(player, reminded_at=now)
        tell(player.telegram_id, Kind.REMINDER)


def claim(match: Match, player: Player, *, turn_step: int, unheard: Collection[int] = ()) -> None:
    """`unheard` are the people whose updates have yet to be handled."""
    match, seat = lock_seat(match, player)
    if turn_step != match.turn_step or not match.overdue:
        raise Refusal(_("There is no time-out to claim now."), "no-time-out")
    if seat == match.mover_seat:
        raise Refusal(_("It is your own time that has run out."), "own-time-out")
    if not timekeeping.in_contact() or match.untold_since:
        raise Refusal(
            _("I have had trouble reaching Telegram. Try again in a minute."), "out-of-touch"
        )
    if match.mover_seat.player.telegram_id in unheard:
        raise Refusal(
            _("They have just sent me something, which may be their turn. Try again."),
            "turn-waiting",
        )
    _time_out(match)


def _time_out(match: Match) -> None:
    dealer, seat = Dealer.of(match), match.mover_seat
    seat.missed_turns += 1
    if seat.missed_turns >= MISSED_TURNS_TO_LEAVE:
        dealer.resign(seat, Cause.CLOCK)
    else:
        dealer.play(seat, [dealer.state.giving_up], Cause.CLOCK)
    dealer.carry_on()


def nudge(match: Match, player: Player) -> None:
    match, seat = lock_seat(match, player)
    now, mover = timezone.now(), match.mover_seat
    if seat == mover:
        raise Refusal(_("It is your own turn in match %s.") % match, "own-turn")
    if mover.player.level:
        raise Refusal(_("The computer will move in a moment."), "computers-turn")
    if match.paused:
        raise Refusal(_("Match %s is paused.") % match, "paused")
    if mover.player.away_until and match.pace != Pace.LIVE:
        raise Refusal(_("They are on vacation, so I am leaving them in peace."), "on-vacation")
    if match.nudged_at and now - match.nudged_at < match.timing.between_nudges:
        raise Refusal(
            _("There was a nudge in this match not long ago. Give it a little longer."), "nudged"
        )
    change(match, nudged_at=now)
    news.tell_seats([mover], Kind.NUDGE, by=seat.number, turn=match.turn_step)


def follow_vacation(player: Player) -> None:
    """Stops or restarts the player's clocks, after a vacation has begun or been ended."""
    for match in lock_each(queries.waiting_for(player).exclude(pace=Pace.LIVE)):
        if not match.paused and not match.overdue:
            timekeeping.stop(match)
            timekeeping.start(match)
            save_and_show(match)
