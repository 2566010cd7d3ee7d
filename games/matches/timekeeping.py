"""The account of time: a mover is charged only while they had been told and could have moved.

Whatever kept them from it is an outage, which clocks, time used and deadlines all leave out.
Those who start or stop a clock save the match.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.matches.clock import NO_TIME, SILENCE, USUAL_WAIT, Spell, apart
from games.matches.models import Heartbeat, Match, Outage, Seat, Status
from games.players.models import Pace, Player

LONG_WAIT = timedelta(minutes=1)  # for a turn, which moves its round's deadline too


def begin_turn(match: Match, seat: Seat, *, paused: bool) -> None:
    match.mover, match.turn_step, match.turn_began = seat.player, match.step_count, timezone.now()
    # Fixed for the turn, or moving them along hour by hour would stop the clock for good.
    quiet = seat.player.quiet_hours if match.pace == Pace.DAILY else None
    match.quiet_hours = str(quiet or "")
    if not paused:
        start(match)


def end_turn(match: Match) -> None:
    stop(match)
    top_up(match, match.mover_seat)
    match.mover = None


def top_up(match: Match, seat: Seat) -> None:
    # Time that an organiser gave can lie above the cap.
    seat.bank = max(seat.bank, min(seat.bank + match.timing.top_up, match.timing.bank))


def start(match: Match) -> None:
    away = None if match.pace == Pace.LIVE else match.mover_seat.player.away_until
    match.timed_from = timezone.now()
    match.runs_from = away or match.timed_from
    set_alarm(match)


def stop(match: Match) -> None:
    if clock := match.clock:
        match.mover_seat.bank = clock.left(timezone.now())
    if match.timed_from:
        match.mover_seat.time_used += match.time_running
    match.runs_from = match.timed_from = match.alarm = match.wake_at = None


def set_alarm(match: Match) -> None:
    """Sets it for the next reminder, or else for the deadline."""
    if clock := match.clock:
        left = clock.left(timezone.now())
        match.alarm = next((each for each in match.timing.reminders if each < left), NO_TIME)
        match.wake_at = clock.when_left(match.alarm) if left else timezone.now()


@transaction.atomic
def note_contact(*, after_break: bool = False) -> None:
    """Notes that players can be heard, and any time during which they could not."""
    now = timezone.now()
    beat, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    gap = now - beat.at
    if gap > (NO_TIME if after_break else SILENCE):
        Outage.objects.create(start=beat.at, end=now)
        beat.downtime += gap
        Match.objects.filter(status=Status.LOBBY).update(wake_at=F("wake_at") + gap)
    beat.at = max(beat.at, now)
    beat.save(update_fields=["at", "downtime"])


def set_start_link(link: str) -> None:
    Heartbeat.objects.update_or_create(
        pk=1,
        defaults={"start_link": link},
        create_defaults={"start_link": link, "at": timezone.now()},
    )


def downtime() -> timedelta:
    return Heartbeat.objects.values_list("downtime", flat=True).first() or NO_TIME


def in_contact() -> bool:
    return Heartbeat.objects.filter(pk=1, at__gte=timezone.now() - SILENCE).exists()


def note_told(match: Match) -> timedelta:
    """Notes that the mover's hand has arrived, and gives how long they waited for it."""
    if match.untold_since is None or match.timed_from is None:
        return NO_TIME
    start, now = max(match.untold_since, match.timed_from), timezone.now()
    if now - start > USUAL_WAIT:
        Outage.objects.create(match=match, start=start, end=now)
    return now - start


def note_unheard(player: Player, since: datetime) -> None:
    """Notes that something they sent has waited for us since then. It may be their turn."""
    now = timezone.now()
    if now - since > SILENCE:
        for match in Match.objects.filter(mover=player):
            Outage.objects.create(match=match, start=since, end=now)


def delay(matches: QuerySet[Match]) -> timedelta:
    """The time, apart from downtime, in which any of these matches had a long outage."""
    own = Outage.objects.filter(match__in=matches, end__gte=F("start") + LONG_WAIT)
    if not (spells := list(own.values_list("start", "end"))):
        return NO_TIME
    since = min(spells)[0]
    down = list(Outage.objects.filter(match=None, end__gt=since).values_list("start", "end"))
    return _length([*spells, *down], since) - _length(down, since)


def _length(spells: list[Spell], since: datetime) -> timedelta:
    return sum((end - start for start, end in apart(sorted(spells), since)), NO_TIME)


def needless_outages(ended_before: datetime) -> QuerySet[Outage]:
    short = Q(end__lt=F("start") + LONG_WAIT)
    return Outage.objects.filter(short, end__lt=ended_before, match__ended_at__lt=ended_before)
