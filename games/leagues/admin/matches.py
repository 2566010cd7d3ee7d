from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from games.catalogue import GAMES
from games.common.admin import ReadOnlyAdmin, choice_filter
from games.leagues.admin.verbs import VerbAdmin
from games.leagues.verbs import of_fixtures
from games.matches import queries
from games.matches.models import Match, Seat

GAME_FILTER = choice_filter("game", _("game"), {name: game.title for name, game in GAMES.items()})


def score_sheet(match: Match) -> str:
    rounds = match.rounds.order_by("number").defer("deal")
    context = {"names": queries.names(match), "seats": match.seating, "rounds": rounds}
    departures = [(seat, queries.departure(seat)) for seat in match.seating]
    return render_to_string("leagues/score_sheet.html", {**context, "departures": departures})


@admin.register(Match)
class MatchAdmin(VerbAdmin):
    # Organisers play too, so no deal, and no turn that is lined up, is ever among these.
    list_display = ("number", "game", "status", "group", "players", "mover", "pace", "opened_at")
    fields = (
        *("status", "group", "league_name", "score_sheet", "mover", "turn_began", "options"),
        *("opener", "opened_at", "begun_at", "ended_at"),
    )
    list_filter = ("status", GAME_FILTER, "pace", "opened_at")
    search_fields = ("=id", "group__title", "seats__player__name", "seats__player__username")
    list_select_related = ("group", "mover")
    linked_filters = ("group", "seats__player")
    change_form_template = "leagues/match.html"
    verbs = (of_fixtures.CANCEL_MATCH,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Seat.objects.select_related("player").order_by("number", "pk")
        return super().get_queryset(request).prefetch_related(Prefetch("seats", seats))

    @admin.display(description=_("match"), ordering="pk")
    def number(self, match: Match) -> str:
        return str(match)

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(f"{seat.player} {seat.score}" for seat in match.seats.all())

    @admin.display(description=_("options"))
    def options(self, match: Match) -> str:
        return str(match.options)

    @admin.display(description=_("score sheet"))
    def score_sheet(self, match: Match) -> str:
        return score_sheet(match)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        verbs = self.offered(request, self.row(request, object_id))
        return ReadOnlyAdmin.change_view(self, request, object_id, form_url, {"verbs": verbs})
