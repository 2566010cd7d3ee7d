from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.leagues import queries
from games.leagues.admin.scope import LeagueFilter, ScopedAdmin
from games.leagues.models import Act
from games.leagues.services import acts


@admin.register(Act)
class ActAdmin(ScopedAdmin):
    league_path = "league"
    page = "leagues/page.html"
    list_display = ("at", "league", "what", "who", "reason")
    list_display_links = None
    list_filter = (LeagueFilter,)
    search_fields = ("reason", "about__name", "by__name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return queries.with_names(super().get_queryset(request))

    @admin.display(description=_("what"))
    def what(self, act: Act) -> str:
        return acts.text(act)

    @admin.display(description=_("who"))
    def who(self, act: Act) -> str:
        return acts.author(act)
