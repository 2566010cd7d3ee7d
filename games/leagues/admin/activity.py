"""How people have been playing: read for a page of them at once, and never from a card."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median
from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.core.game import CHOSEN, Cause
from games.leagues.models import Fixture, Member
from games.matches.models import Seat, Step
from games.players.models import Player

INACTIVE_AFTER = timedelta(days=14)
LATEST_MATCHES = 5  # over which the reply time is taken


@dataclass
class Activity:
    matches: int = 0
    time_outs: int = 0
    last_move: datetime | None = None
    reply: timedelta | None = None  # the median wait for a turn that they made by hand

    @property
    def last_move_text(self) -> str:
        if self.last_move is None:
            return gettext("never")
        if timezone.now() - self.last_move < timedelta(minutes=1):
            return gettext("just now")
        # Translators: %s is a length of time in the nominative, such as "1 week".
        return gettext("%s ago") % timesince(self.last_move, depth=1)

    @property
    def reply_text(self) -> str:
        if self.reply is None:
            return "–"
        if self.reply < timedelta(minutes=1):
            return gettext("under a minute")
        now = timezone.now()
        return timesince(now - self.reply, now, depth=1)


def of_players(players: Collection[Player]) -> dict[Hashable, Activity]:
    """By player, over all their matches."""
    return _read(Seat.objects.filter(player__in=players), "player")


def of_members(members: Collection[Member]) -> dict[Hashable, Activity]:
    """By player and league, over that league's matches alone."""
    fixture = Fixture.objects.filter(match=OuterRef("match"))
    seats = Seat.objects.filter(player__in={each.player_id for each in members})
    seats = seats.annotate(league=Subquery(fixture.values("round__season__league")))
    return _read(seats.filter(league__in={each.league_id for each in members}), "player", "league")


def _read(seats: QuerySet[Seat], *keys: str) -> dict[Hashable, Activity]:
    found: dict[Hashable, Activity] = defaultdict(Activity)
    latest: dict[Hashable, list[int]] = defaultdict(list)
    counted = seats.filter(number__isnull=False).values_list("pk", *keys).order_by("-pk")
    for seat, *whose, moved, time_outs in counted.annotate(
        moved=Max("steps__at", filter=Q(steps__cause__in=CHOSEN)),
        time_outs=Count("steps", filter=Q(steps__cause=Cause.CLOCK)),
    ):
        key = tuple(whose)
        found[key].matches += 1
        found[key].time_outs += time_outs
        if moved:
            found[key].last_move = max(moved, found[key].last_move or moved)
            latest[key].append(seat)
    owners = {seat: key for key, own in latest.items() for seat in own[:LATEST_MATCHES]}
    waits = defaultdict(list)
    for seat, wait in _waits(owners):
        waits[owners[seat]].append(wait)
    for owner, own in waits.items():
        found[owner].reply = timedelta(seconds=median(own))
    return found


def _waits(seats: Collection[int]) -> list[tuple[int, float]]:
    """From another's step, or the deal, to the first step of each turn."""
    before = Step.objects.filter(round=OuterRef("round"), number=OuterRef("number") - 1)
    steps = Step.objects.filter(seat__in=seats, cause=Cause.PLAYER).annotate(
        after_seat=Subquery(before.values("seat")),
        after=Subquery(before.values("at")),
        dealt=F("round__dealt_at"),
    )
    rows = steps.values_list("seat", "at", "after_seat", "after", "dealt")
    return [
        (seat, (at - (after or dealt)).total_seconds())
        for seat, at, after_seat, after, dealt in rows
        if after_seat != seat
    ]


def _column(label: Any, value: Callable[[Activity], object]) -> Any:
    return admin.display(description=label)(lambda _admin, row: value(row.activity))


class ActivityColumns:
    """For a list whose `prepare` gives each row its `activity`."""

    last_move = _column(_("last move"), lambda each: each.last_move_text)
    reply = _column(_("typical reply"), lambda each: each.reply_text)
    time_outs = _column(_("time-outs"), lambda each: each.time_outs)
    matches = _column(_("matches"), lambda each: each.matches)


class ActivityFilter(admin.SimpleListFilter):
    title = _("activity")
    parameter_name = "activity"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        inactive = (
            ngettext("No move for %d day", "No move for %d days", INACTIVE_AFTER.days)
            % INACTIVE_AFTER.days
        )
        return [("inactive", inactive), ("unreachable", _("Unreachable"))]

    def queryset(self, request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
        members = rows.model is Member
        path = "player__" if members else ""
        people = rows.filter(**{f"{path}telegram_id__isnull": False})
        if self.value() == "unreachable":
            return people.exclude(**{f"{path}reach": Player.Reach.OPEN})
        if self.value() != "inactive":
            return rows
        moves = Step.objects.filter(
            seat__player=OuterRef(f"{path}pk"),
            cause__in=CHOSEN,
            at__gte=timezone.now() - INACTIVE_AFTER,
        )
        if members:
            own = Fixture.objects.filter(
                match=OuterRef("seat__match"), round__season__league=OuterRef(OuterRef("league"))
            )
            moves = moves.filter(Exists(own))
        return people.filter(~Exists(moves))
