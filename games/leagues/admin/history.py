from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.leagues import queries
from games.leagues.admin.scope import LeagueFilter, ScopedAdmin
from games.leagues.models import Act, League
from games.leagues.services import acts
from games.players import search


@admin.register(Act)
class ActAdmin(ScopedAdmin):
    heading = _("History")
    league_path = "league"
    page = "leagues/page.html"
    list_display = ("what", "when", "of", "who", "why")
    list_display_links = None
    list_filter = (LeagueFilter,)
    search_fields = ("reason",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return queries.with_names(super().get_queryset(request))

    def found_by(self, request: HttpRequest, term: str) -> Q:
        people = (search.named(term, f"{path}__") for path in ("about", "other", "by"))
        return Q(*people, Q(reason__icontains=term), _connector=Q.OR)

    def prepare(self, request: HttpRequest, rows: list[Act]) -> None:
        League.read_names({act.league for act in rows if act.league})
        self.give_zones(request, rows)

    @admin.display(description=_("what"))
    def what(self, act: Any) -> str:
        with timezone.override(act.shown_in):
            return acts.text(act)

    @admin.display(description=_("when"))
    def when(self, act: Any) -> str:
        return self.moment(act.at, act.shown_in)

    @admin.display(description=_("league"))
    def of(self, act: Act) -> str:
        return str(act.league or "")

    @admin.display(description=_("who"))
    def who(self, act: Act) -> str:
        return acts.author(act)

    @admin.display(description=_("reason"))
    def why(self, act: Act) -> str:
        return act.reason
