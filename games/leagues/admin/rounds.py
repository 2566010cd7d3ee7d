from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import capfirst

from games.leagues import queries
from games.leagues.admin.scope import LeagueFilter, ScopedAdmin
from games.leagues.models import Round
from games.leagues.verbs import of_rounds


@admin.register(Round)
class RoundAdmin(ScopedAdmin):
    league_path = "season__league"
    page = "leagues/round.html"
    list_display = ("__str__", "season", "status", "deadline")
    list_filter = (LeagueFilter, "status")
    list_select_related = ("season__league",)
    verbs = of_rounds.VERBS

    def page_context(self, request: HttpRequest, row: Round) -> dict[str, Any]:
        fixtures = queries.with_places(row.fixtures.order_by("pk"))
        return {"title": capfirst(str(row)), "fixtures": fixtures}
