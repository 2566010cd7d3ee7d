from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from games.catalogue import GAMES
from games.common.admin import choice_filter
from games.leagues.admin.verbs import VerbAdmin
from games.leagues.verbs import of_fixtures
from games.matches import queries
from games.matches.models import Match, Seat
from games.players import search

GAME_FILTER = choice_filter("game", _("game"), {name: game.title for name, game in GAMES.items()})


def score_sheet(match: Match) -> str:
    rounds = match.rounds.order_by("number").defer("deal")
    context = {"names": queries.names(match), "seats": match.seating, "rounds": rounds}
    departures = [(seat, queries.departure(seat)) for seat in match.seating]
    return render_to_string("leagues/score_sheet.html", {**context, "departures": departures})


@admin.register(Match)
class MatchAdmin(VerbAdmin):
    # Organisers play too, so no deal, and no turn that is lined up, is ever among these.
    list_display = ("number", "title", "status", "players", "mover", "group", "pace", "opened")
    list_filter = ("status", GAME_FILTER, "pace", "opened_at")
    search_fields = ("id",)
    list_select_related = ("group", "mover")
    linked_filters = ("group", "seats__player")
    heading = _("Matches")
    everyday = ("cancel",)
    page = "leagues/match.html"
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

    @admin.display(description=_("game"))
    def title(self, match: Match) -> str:
        return GAMES[match.game].title

    @admin.display(description=_("opened"), ordering="pk")
    def opened(self, match: Match) -> str:
        return self.moment(match.opened_at)

    def found_by(self, request: HttpRequest, term: str) -> Q:
        seats = Seat.objects.filter(search.named(term, "player__"), match=OuterRef("pk"))
        number = int(term) if term.isdecimal() and len(term) < 19 else 0
        return Q(Exists(seats)) | Q(group__title__icontains=term) | Q(pk=number)

    def page_context(self, request: HttpRequest, row: Match) -> dict[str, Any]:
        return {"title": row.title, "score_sheet": score_sheet(row)}
