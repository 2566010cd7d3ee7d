from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.leagues import queries
from games.leagues.admin.scope import LeagueFilter, ScopedAdmin, leagues_of
from games.leagues.models import Fixture, League, Member, Participant
from games.leagues.scoring.standings import rating_of
from games.leagues.services import roster
from games.leagues.verbs import of_members
from games.players.models import Player

MOST_SHOWN = 50


def career(player: Player, leagues: QuerySet[League]) -> dict[str, Any]:
    """A player's leagues, fixtures and ratings, as far as they lie in these leagues."""
    fixtures = Fixture.objects.filter(
        participants__player=player, round__season__league__in=leagues
    )
    rated = Participant.objects.filter(player=player, fixture__in=fixtures, mu__isnull=False)
    rated = rated.select_related("fixture__round__season__league").order_by("-fixture__decided_at")
    return {
        "memberships": player.memberships.filter(league__in=leagues).select_related("league"),
        "fixtures": queries.with_participants(fixtures.order_by("-pk"))[:MOST_SHOWN],
        "rated": rated[:MOST_SHOWN],
    }


@admin.register(Member)
class MemberAdmin(ScopedAdmin):
    league_path = "league"
    page = "leagues/member.html"
    list_display = ("__str__", "league", "status", "rating", "private_chat")
    list_filter = (LeagueFilter, "status")
    list_select_related = ("player",)
    search_fields = ("player__name", "player__username", "name", "username")
    verbs = of_members.VERBS

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        # Prefetched, so that the rows share one league and its list of names.
        return super().get_queryset(request).prefetch_related("league")

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        # The members of every league at once are too many to sort.
        everyone = getattr(request.user, "is_superuser", False) and "league" not in request.GET
        return ("-pk",) if everyone else ("player__name", "name")

    @admin.display(description=_("rating"))
    def rating(self, member: Member) -> int | None:
        return None if member.mu is None else rating_of(member)

    @admin.display(description=_("private chat"))
    def private_chat(self, member: Member) -> str | None:
        return member.player.get_reach_display() if member.player else None

    def page_context(self, request: HttpRequest, row: Member) -> dict[str, Any]:
        if row.player is None:
            return {"invitation": f"{roster.start_link()}invite-{row.key}"}
        return career(row.player, leagues_of(request))
