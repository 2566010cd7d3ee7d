"""The admin's front page: what is waiting for an organiser."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from games.leagues import queries
from games.leagues.admin.scope import leagues_of
from games.leagues.models import Fixture, Member, Round
from games.players.models import Player

IDLE_FOR = timedelta(days=2)
DEADLINE_WITHIN = timedelta(days=1)
MOST_SHOWN = 10


@dataclass(frozen=True)
class Section:
    title: str
    count: int
    items: list[tuple[str, str, str]]  # what, a note on it, and its page


def sections(request: HttpRequest) -> list[Section]:
    leagues, now = leagues_of(request), timezone.now()
    members = Member.objects.filter(league__in=leagues).select_related("player", "league")
    rounds = Round.objects.filter(season__league__in=leagues).select_related("season__league")
    undecided = Fixture.objects.filter(
        round__in=rounds.filter(status=Round.Status.OPEN), outcome=""
    )
    late = Q(match__turn_began__lt=now - IDLE_FOR) | Q(round__deadline__lt=now + DEADLINE_WITHIN)
    shut = Q(player__reach__in=(Player.Reach.BLOCKED, Player.Reach.DELETED))
    unfinished_before = Round.objects.filter(
        season=OuterRef("season"), number__lt=OuterRef("number")
    )
    found = [
        _section(
            _("Leagues that are stuck"),
            leagues.filter(stuck_until__gt=now + timedelta(seconds=5)),
            lambda each: _("A fault stops it, and its deadline waits. Tell the bot's operator."),
        ),
        _section(
            _("Overdue matches"),
            queries.with_participants(undecided.filter(late, match__mover__isnull=False)),
            lambda each: (
                _("%(league)s: waiting %(time)s for %(name)s")
                % {
                    "league": each.league,
                    "time": timesince(each.match.turn_began),
                    "name": each.league.name_of(each.match.mover),
                }
            ),
        ),
        _section(
            _("Unreachable players"),
            members.filter(shut, status=Member.Status.ACTIVE),
            lambda each: f"{each.league}: {each.player.get_reach_display()}",
        ),
        _section(
            _("Sign-ups to approve"),
            members.filter(status=Member.Status.PENDING),
            lambda each: str(each.league),
        ),
        _section(
            _("Rounds ready to close"),
            rounds.filter(
                ~Exists(undecided.filter(round=OuterRef("pk"))), status=Round.Status.OPEN
            ).exclude(knockout=False, season__setup_words__contains="format=ladder"),
            lambda each: str(each.season),
        ),
        _section(
            _("Pairings to publish"),
            rounds.filter(
                ~Exists(unfinished_before.exclude(status=Round.Status.CLOSED)),
                status=Round.Status.DRAFT,
            ),
            lambda each: str(each.season),
        ),
    ]
    return [section for section in found if section.count]


def _section(title: str, rows: QuerySet[Any], note: Callable[[Any], str]) -> Section:
    page = f"admin:leagues_{rows.model._meta.model_name}_change"
    shown = rows.order_by("pk")[:MOST_SHOWN]
    items = [(str(row), note(row), reverse(page, args=[row.pk])) for row in shown]
    return Section(title, rows.count(), items)
