"""A match, its seats, and the outages that its clock leaves out."""

import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db import connection, models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.catalogue import GAMES
from games.matches.clock import NO_TIME, SILENCE, TIMINGS, USUAL_WAIT, Clock, Timing
from games.matches.options import Options, Timeouts
from games.players.models import Group, Pace, Player
from games.players.quiet import QuietHours


def new_key() -> str:
    return secrets.token_hex(12)


def new_salt() -> str:
    return secrets.token_hex(16)


class Status(models.TextChoices):
    LOBBY = "lobby", _("lobby")
    RUNNING = "running", _("running")
    FINISHED = "finished", _("finished")
    DECIDED = "decided", _("decided before its end")
    CANCELLED = "cancelled", _("cancelled")
    ABANDONED = "abandoned", _("abandoned")
    EXPIRED = "expired", _("expired")


UNDER_WAY = (Status.LOBBY, Status.RUNNING)


class Proposal(models.TextChoices):
    """What takes the agreement of every player."""

    CANCEL = "cancel"
    PAUSE = "pause"


class Request(models.TextChoices):
    """What a player can ask a computer to think about."""

    HINT = "hint"
    REVIEW = "review"


class Match(models.Model):
    game = models.CharField(max_length=10)
    status = models.CharField(max_length=10, choices=Status, default=Status.LOBBY, db_index=True)
    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="matches")
    topic = models.BigIntegerField(null=True)
    opener = models.ForeignKey(Player, models.PROTECT, related_name="+")
    rematch_of = models.ForeignKey("self", models.PROTECT, null=True, related_name="rematches")
    rules = models.JSONField()
    pace = models.CharField(max_length=5, choices=Pace)
    timeouts = models.CharField(max_length=5, default=Timeouts.CLAIM.value)
    practice = models.BooleanField(default=False)
    invitation = models.CharField(max_length=24, unique=True, default=new_key)
    page_key = models.CharField(max_length=24, unique=True, default=new_key)
    salt = models.CharField(max_length=32, default=new_salt)  # secret until the match is over
    button_key = models.CharField(max_length=24, default=new_key)
    opened_at = models.DateTimeField(default=timezone.now)
    begun_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    # A league's match ends only as its league says, and keeps quiet in the group until asked for.
    league_name = models.CharField("league", max_length=60, blank=True)
    owed_to_league = models.BooleanField(default=False)  # until the league has taken up its end
    followed = models.BooleanField(default=True)

    # When the group last had a line on a moment, and the last round whose match point it was.
    moment_at = models.DateTimeField(null=True)
    match_point_told = models.SmallIntegerField(null=True)

    # Where play stands. The steps are the truth; these are kept with them for quick look-up.
    step_count = models.IntegerField(default=0)
    version = models.CharField(max_length=24, default=new_key)  # new with each step or deal
    mover = models.ForeignKey(Player, models.PROTECT, null=True, related_name="turns")
    turn_step = models.IntegerField(default=0)  # the step count when this turn began
    turn_began = models.DateTimeField(null=True)

    # The mover's clock.
    runs_from = models.DateTimeField(null=True)  # none while paused
    timed_from = models.DateTimeField(null=True)  # the same, but a vacation does not move it
    held = models.BooleanField(default=False)  # paused by an organiser
    quiet_hours = models.CharField(max_length=80, blank=True)  # the mover's, as the turn began
    alarm = models.DurationField(null=True)  # the time left at which to act next
    wake_at = models.DateTimeField(null=True, db_index=True)  # never later than that moment
    nudged_at = models.DateTimeField(null=True)
    meet_at = models.DateTimeField(null=True, db_index=True)  # proposed for playing, until it comes
    meet_by = models.SmallIntegerField(null=True)  # the proposer's seat, even once it is withdrawn
    meet_changes = models.SmallIntegerField(default=0)  # how often they have corrected it

    read_locked = False  # see `locking.lock_for_move`
    _outages_read: tuple[datetime | None, list[tuple[datetime, datetime, str]]] = None, []

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(name="owed_results", fields=["ended_at"], condition=Q(owed_to_league=True))
        ]
        constraints = [
            models.CheckConstraint(name="a_known_status", condition=Q(status__in=Status.values)),
            models.CheckConstraint(
                name="a_match_has_a_mover_exactly_while_it_runs",
                condition=Q(status="running", mover__isnull=False, begun_at__isnull=False)
                | ~Q(status="running") & Q(mover__isnull=True),
            ),
            models.CheckConstraint(
                name="a_match_has_an_end_exactly_when_it_is_over",
                condition=Q(status__in=["lobby", "running"], ended_at__isnull=True)
                | ~Q(status__in=["lobby", "running"]) & Q(ended_at__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @cached_property
    def seating(self) -> list["Seat"]:
        """The seats in turn order, or in a lobby in order of arrival."""
        return list(self.seats.select_related("player").order_by("number", "pk"))

    @property
    def staying(self) -> list["Seat"]:
        return [seat for seat in self.seating if not seat.resigned]

    @property
    def people(self) -> list["Seat"]:
        """Those who are staying, less the computers."""
        return [seat for seat in self.staying if not seat.player.level]

    def seat_of(self, player: Player | None) -> "Seat | None":
        return next((seat for seat in self.seating if seat.player == player), None)

    @property
    def mover_seat(self) -> "Seat":
        return next(seat for seat in self.seating if seat.player_id == self.mover_id)

    @property
    def options(self) -> Options:
        game = GAMES[self.game]
        return Options(game, game.read_rules(self.rules), Pace(self.pace), Timeouts(self.timeouts))

    @options.setter
    def options(self, options: Options) -> None:
        self.game, self.rules = options.game.name, options.written_rules
        self.pace, self.timeouts = options.pace, options.timeouts

    @property
    def title(self) -> str:
        return f"{GAMES[self.game].title} {self}"

    @property
    def timing(self) -> Timing:
        return TIMINGS[self.pace]

    @property
    def paused(self) -> bool:
        return self.status == Status.RUNNING and self.runs_from is None

    @property
    def clock(self) -> Clock | None:
        if self.runs_from is None or not self.timing.bank or self.mover_seat.player.level:
            return None
        return self._timer(self.mover_seat.bank, self.runs_from)

    @property
    def time_running(self) -> timedelta:
        """What this turn has added to the mover's time used since the clock last started."""
        if self.timed_from is None:
            return NO_TIME
        return self._timer(NO_TIME, self.timed_from).run(timezone.now())

    @property
    def untold_since(self) -> datetime | None:
        """Since when the hand that the mover needs has been waiting to reach them."""
        return min((start for start, _end, what in self._outages if what == "hand"), default=None)

    def _timer(self, bank: timedelta, since: datetime) -> Clock:
        now = timezone.now()
        spells = ((start, end if what == "over" else now) for start, end, what in self._outages)
        return Clock(bank, since, QuietHours.parse(self.quiet_hours), tuple(spells))

    @property
    def _outages(self) -> list[tuple[datetime, datetime, str]]:
        """Read once for each start of the clock."""
        since = self.timed_from
        if since is None or timezone.now() - since <= USUAL_WAIT:
            return []
        if self._outages_read[0] != since:
            read_outages([self])
        return self._outages_read[1]

    @property
    def overdue(self) -> bool:
        clock = self.clock
        return clock is not None and not clock.left(timezone.now())


class Seat(models.Model):
    match = models.ForeignKey(Match, models.PROTECT, related_name="seats")
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    number = models.SmallIntegerField(null=True)  # drawn when the match begins
    resigned = models.BooleanField(default=False)
    score = models.IntegerField(default=0)
    place = models.SmallIntegerField(null=True)
    bank = models.DurationField(default=timedelta)
    time_used = models.DurationField(default=timedelta)  # vacations count; quiet hours do not
    stalled = models.BooleanField(default=False)  # placed last for that, at a deadline
    missed_turns = models.SmallIntegerField(default=0)  # in a row
    lined_up = models.JSONField(default=list)  # private: turns, the preferred one first
    votes = models.JSONField(default=list)  # the proposals that this player agrees to
    seen = models.IntegerField(default=0)  # the steps from this number on are news to the player
    hand_owed = models.BooleanField(default=False)  # shown once the computers have moved
    request = models.CharField(max_length=6, choices=Request, blank=True)
    review = models.JSONField(null=True)

    # Playing now.
    here_until = models.DateTimeField(null=True, db_index=True)  # set for as long as they are here
    busy = models.BooleanField(default=False)  # has said "not now"
    coming = models.BooleanField(null=True)  # their answer to the proposed time
    called_at = models.DateTimeField(null=True)  # when they last called the table

    class Meta:
        indexes = [models.Index(name="requests", fields=["request"], condition=Q(request__gt=""))]
        constraints = [
            models.UniqueConstraint(name="one_seat_a_player", fields=["match", "player"]),
            models.UniqueConstraint(name="one_player_a_seat", fields=["match", "number"]),
            models.CheckConstraint(name="four_seats", condition=Q(number__range=(0, 3))),
        ]

    def __str__(self) -> str:
        return f"{self.player} in #{self.match_id}"


class Heartbeat(models.Model):
    """When players could last be heard, and how they reach us. There is one row."""

    at = models.DateTimeField()
    downtime = models.DurationField(default=timedelta)  # all the time ever given back
    start_link = models.CharField(max_length=100, blank=True)  # to be followed by an invitation

    class Meta:
        db_table = "matches_contact"

    def __str__(self) -> str:
        return f"in contact at {self.at}"


class Outage(models.Model):
    """A time in which nobody could move, or in which the mover of one match could not."""

    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    start = models.DateTimeField()
    end = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"outage from {self.start} to {self.end}"


# A hand that they ask for later counts only if it fails, or asking would stop the clock.
_OUTAGES = """
    SELECT id, start, "end", 'over' AS what, {n} AS asker FROM matches_outage
    WHERE (match_id = %(match{n})s OR match_id IS NULL) AND "end" > %(since{n})s
    UNION ALL
    SELECT id, at, at, 'silence', {n} FROM matches_contact WHERE id = 1 AND at < %(silent_since)s
    UNION ALL
    SELECT id, created_at, created_at, 'hand', {n} FROM notices_notice
    WHERE state IN ('waiting', 'failed') AND address = %(mover{n})s AND subject = %(match{n})s
    AND kind = 'hand' AND (created_at <= %(prompted_by{n})s OR error <> '')
"""


def read_outages(matches: Iterable[Match]) -> None:
    """For the clocks of a few matches, in one statement.

    It reads those that are over, and two that can still go on: a silence, and a hand in the queue.
    """
    timed = [(match, match.timed_from) for match in matches if match.timed_from]
    adapt = connection.ops.adapt_datetimefield_value
    values: dict[str, Any] = {"silent_since": adapt(timezone.now() - SILENCE)}
    for n, (match, since) in enumerate(timed):
        match._outages_read = since, []
        values |= {f"match{n}": match.pk, f"mover{n}": match.mover_seat.player.telegram_id}
        values |= {f"since{n}": adapt(since), f"prompted_by{n}": adapt(since + SILENCE)}
    sql = "UNION ALL".join(_OUTAGES.format(n=n) for n in range(len(timed)))
    for row in Outage.objects.raw(sql, values) if timed else ():
        match, _since = timed[vars(row)["asker"]]
        match._outages_read[1].append((row.start, row.end, vars(row)["what"]))
