"""Organisers see their own leagues and nothing else. Every league page is built on this."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.leagues.admin.reader import is_operator, leagues_of, use_zone_of, zone_for
from games.leagues.admin.verbs import VerbAdmin


class LeagueFilter(admin.SimpleListFilter):
    title = _("league")
    parameter_name = "league"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        self._path = model_admin.league_path
        return list(leagues_of(request).order_by("name").values_list("pk", "name")[:100])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = self.value() or ""
        if not (chosen.isdecimal() and len(chosen) < 19):
            return queryset
        use_zone_of(request, leagues_of(request).filter(pk=chosen).first())
        return queryset.filter(**{self._path: chosen})


class ScopedAdmin(VerbAdmin):
    league_path: str  # from the model to its league
    linked_filters = ("league",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)
        if is_operator(request):
            return rows
        return rows.filter(**{f"{self.league_path}__in": leagues_of(request).values("pk")})

    def give_zones(self, request: HttpRequest, rows: list[Any]) -> None:
        """One list can hold rows of several leagues."""
        for row in rows:
            row.shown_in = zone_for(request, row.league)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # It opens the pages; what is on them is settled by `get_queryset`.
        return bool(getattr(request.user, "is_staff", False))

    has_module_permission = has_act_permission = has_view_permission
