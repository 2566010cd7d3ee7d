"""Starting and stopping the mover's clock, and giving back time. Callers save the match."""

from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from games import prepared
from games.matches.clock import NO_TIME, Clock
from games.matches.models import Contact, Match, Seat, Status
from games.players.models import Pace
from games.players.quiet import QuietHours

# Contact is noted at least every ten seconds, so a longer silence is an outage.
SILENCE = timedelta(seconds=15)
NOTED_EVERY = timedelta(seconds=1)  # at most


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
        watch = Clock(NO_TIME, match.timed_from, QuietHours.parse(match.quiet_hours))
        match.mover_seat.time_used += watch.run(timezone.now())
    match.runs_from = match.timed_from = match.alarm = match.wake_at = None


def set_alarm(match: Match) -> None:
    """Sets it for the next reminder, or else for the deadline."""
    if clock := match.clock:
        left = clock.left(timezone.now())
        match.alarm = next((each for each in match.timing.reminders if each < left), NO_TIME)
        match.wake_at = clock.when_left(match.alarm) if left else timezone.now()


def note_contact(*, after_break: bool = False) -> None:
    """Notes that players can be heard, and gives back the time during which they could not."""
    now = timezone.now()
    if not after_break and _contact_since(now - NOTED_EVERY):
        return
    contact, _ = Contact.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    gap = now - contact.at
    if gap > (NO_TIME if after_break else SILENCE):
        give_back(Match.objects.all(), gap)
        contact.downtime += gap
        Match.objects.filter(status=Status.LOBBY).update(wake_at=F("wake_at") + gap)
    if after_break or gap > NOTED_EVERY:
        contact.at = now
        contact.save(update_fields=["at", "downtime"])


def set_start_link(link: str) -> None:
    Contact.objects.update_or_create(
        pk=1,
        defaults={"start_link": link},
        create_defaults={"start_link": link, "at": timezone.now()},
    )


def downtime() -> timedelta:
    return Contact.objects.values_list("downtime", flat=True).first() or NO_TIME


def in_contact() -> bool:
    return bool(_contact_since(timezone.now() - SILENCE))


@prepared.select
def _contact_since(moment: datetime) -> QuerySet[Contact, tuple[int]]:
    return Contact.objects.filter(pk=1, at__gte=moment).values_list("pk")


def give_back(matches: QuerySet[Match], time: timedelta) -> None:
    """Alarms stay as they are: one that rings early is set again."""
    ticking = matches.filter(status=Status.RUNNING, runs_from__lte=timezone.now())
    # Locked first, so that no move in hand can write an older bank over this one.
    list(ticking.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    movers = Seat.objects.filter(match__in=ticking, player=F("match__mover"))
    movers.update(bank=F("bank") + time)
    ticking.update(timed_from=F("timed_from") + time)
