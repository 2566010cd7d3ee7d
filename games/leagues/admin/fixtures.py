from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.leagues import queries
from games.leagues.admin.matches import score_sheet
from games.leagues.admin.scope import LeagueFilter, ScopedAdmin
from games.leagues.models import Fixture, Round
from games.leagues.verbs import of_fixtures, of_rounds


@admin.register(Round)
class RoundAdmin(ScopedAdmin):
    league_path = "season__league"
    page = "leagues/round.html"
    list_display = ("__str__", "season", "status", "deadline")
    list_filter = (LeagueFilter, "status")
    list_select_related = ("season__league",)
    verbs = of_rounds.VERBS

    def page_context(self, request: HttpRequest, row: Round) -> dict[str, Any]:
        fixtures = queries.with_participants(row.fixtures.order_by("pk"))
        return {"title": capfirst(str(row)), "fixtures": fixtures}


@admin.register(Fixture)
class FixtureAdmin(ScopedAdmin):
    league_path = "round__season__league"
    page = "leagues/fixture.html"
    list_display = ("__str__", "season", "round", "state", "decided_at")
    list_filter = (LeagueFilter, "outcome")
    ordering = ("-pk",)
    search_fields = ("participants__player__name", "participants__player__username")
    verbs = of_fixtures.VERBS

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fixture]:
        return queries.with_participants(queries.without_lobbies(super().get_queryset(request)))

    @admin.display(description=_("season"))
    def season(self, fixture: Fixture) -> str:
        return str(fixture.round.season)

    @admin.display(description=_("state"))
    def state(self, fixture: Fixture) -> str:
        return queries.state(fixture)

    def page_context(self, request: HttpRequest, row: Fixture) -> dict[str, Any]:
        seats = row.match.seating if row.match else []
        hours = {seat.player_id: seat.time_used / timedelta(hours=1) for seat in seats}
        return {
            "places": [(part, hours.get(part.player_id)) for part in row.participants.all()],
            "score_sheet": score_sheet(row.match) if row.match else "",
            "acts": queries.with_names(row.acts.order_by("-pk")),
        }
