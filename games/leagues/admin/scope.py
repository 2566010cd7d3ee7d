"""Organisers see their own leagues and nothing else. Every league page is built on this."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.leagues.admin.verbs import VerbAdmin
from games.leagues.models import League, Login


def leagues_of(request: HttpRequest) -> QuerySet[League]:
    if getattr(request.user, "is_superuser", False):
        return League.objects.all()
    player = Login.objects.filter(user=request.user.pk or 0, player__banned=False).values("player")
    own = League.objects.filter(organisers__in=player).values_list("pk", flat=True)
    # Given the ids, the database knows how few they are, and goes from them to their rows.
    return League.objects.filter(pk__in=list(own))


class LeagueFilter(admin.SimpleListFilter):
    title = _("league")
    parameter_name = "league"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        self._path = model_admin.league_path
        return list(leagues_of(request).order_by("name").values_list("pk", "name")[:100])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        chosen = self.value() or ""
        return queryset.filter(**{self._path: chosen}) if chosen.isdecimal() else queryset


class ScopedAdmin(VerbAdmin):
    league_path: str  # from the model to its league
    linked_filters = ("league",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)
        if getattr(request.user, "is_superuser", False):
            return rows
        return rows.filter(**{f"{self.league_path}__in": leagues_of(request).values("pk")})

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # It opens the pages; what is on them is settled by `get_queryset`.
        return bool(getattr(request.user, "is_staff", False))

    has_module_permission = has_act_permission = has_view_permission
