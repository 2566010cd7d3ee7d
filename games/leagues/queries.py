"""Reads about leagues, for the chat and the admin."""

from django.db.models import Prefetch, Q, QuerySet
from django.utils.translation import gettext as _

from games.leagues.models import Act, Fixture, League, Member, Participant
from games.players.models import Player


def of_player(player: Player) -> QuerySet[League]:
    belongs = player.memberships.filter(
        status__in=(Member.Status.ACTIVE, Member.Status.PENDING, Member.Status.ASKED)
    )
    mine = Q(pk__in=belongs.values("league")) | Q(pk__in=player.organises.values("pk"))
    return League.objects.filter(mine).order_by("pk")


def without_lobbies(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    """A ladder's table counts from its deal: until then it has no players."""
    return fixtures.exclude(match__isnull=False, match__begun_at=None)


def with_participants(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    parts = Prefetch("participants", Participant.objects.select_related("player"))
    # Prefetched, so that the rows share one league and its list of names.
    return fixtures.select_related("match__mover").prefetch_related("round__season__league", parts)


def with_names(acts: QuerySet[Act]) -> QuerySet[Act]:
    named = acts.select_related("by", "about", "other", "fixture__round__season")
    parts = Prefetch("fixture__participants", Participant.objects.select_related("player"))
    return named.prefetch_related("league", parts)


def state(fixture: Fixture, name_width: int | None = None) -> str:
    if fixture.outcome:
        return str(fixture.get_outcome_display())
    if fixture.match is None:
        return _("not dealt yet")
    if fixture.match.mover is None:
        return _("just ended")
    mover = fixture.league.name_of(fixture.match.mover, name_width)
    return _("paused") if fixture.match.paused else _("%s to play") % mover
