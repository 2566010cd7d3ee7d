from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.leagues import queries
from games.leagues.admin.matches import score_sheet
from games.leagues.admin.members import LATEST_DEALT
from games.leagues.admin.scope import LeagueFilter, ScopedAdmin
from games.leagues.models import Fixture, League, Participant, Round
from games.leagues.verbs import of_fixtures, of_rounds
from games.players import search

FIXTURES_A_PAGE = 50


@admin.register(Round)
class RoundAdmin(ScopedAdmin):
    league_path = "season__league"
    page = "leagues/round.html"
    heading = pgettext_lazy("league", "Rounds")
    list_display = ("name", "of", "state", "until")
    list_filter = (LeagueFilter, "status")
    list_select_related = ("season__league",)
    verbs = of_rounds.VERBS
    everyday = ("publish", "swap", "extend", "close")

    def prepare(self, request: HttpRequest, rows: list[Round]) -> None:
        self.give_zones(request, rows)

    @admin.display(description=pgettext_lazy("league", "round"))
    def name(self, row: Round) -> str:
        return capfirst(str(row))

    @admin.display(description=_("season"))
    def of(self, row: Round) -> str:
        return str(row.season)

    @admin.display(description=_("state"))
    def state(self, row: Round) -> str:
        return row.get_status_display()

    @admin.display(description=_("deadline"), ordering="deadline")
    def until(self, row: Any) -> str:
        return self.moment(row.deadline, row.shown_in)

    def page_context(self, request: HttpRequest, row: Round) -> dict[str, Any]:
        fixtures = queries.with_participants(row.fixtures.order_by("pk"))
        shown = Paginator(fixtures, FIXTURES_A_PAGE).get_page(request.GET.get("page"))
        return {"title": capfirst(str(row)), "fixtures": shown, "pages": shown}


@admin.register(Fixture)
class FixtureAdmin(ScopedAdmin):
    league_path = "round__season__league"
    page = "leagues/fixture.html"
    heading = _("Fixtures")
    list_display = ("players", "season", "state", "decided")
    list_filter = (LeagueFilter, "outcome")
    search_fields = ("participants__player__name",)
    verbs = of_fixtures.VERBS
    everyday = ("time", "pause", "resume", "correct")

    def get_ordering(self, request: HttpRequest) -> Any:
        return LATEST_DEALT

    def found_by(self, request: HttpRequest, term: str) -> Q:
        parts = Participant.objects.filter(search.named(term, "player__"), fixture=OuterRef("pk"))
        return Q(Exists(parts))

    def prepare(self, request: HttpRequest, rows: list[Fixture]) -> None:
        League.read_names({row.league for row in rows})
        self.give_zones(request, rows)

    @admin.display(description=_("players"))
    def players(self, fixture: Fixture) -> str:
        return str(fixture)

    @admin.display(description=_("decided"))
    def decided(self, fixture: Any) -> str:
        return self.moment(fixture.decided_at, fixture.shown_in)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fixture]:
        return queries.with_participants(queries.without_lobbies(super().get_queryset(request)))

    @admin.display(description=_("season"))
    def season(self, fixture: Fixture) -> str:
        return f"{fixture.round.season} · {fixture.round}"

    @admin.display(description=_("state"))
    def state(self, fixture: Fixture) -> str:
        return queries.state(fixture)

    def page_context(self, request: HttpRequest, row: Fixture) -> dict[str, Any]:
        seats = row.match.seating if row.match else []
        hours = {seat.player_id: seat.time_used / timedelta(hours=1) for seat in seats}
        if row.match and row.match.mover_id:
            hours[row.match.mover_id] += row.match.time_running / timedelta(hours=1)
        return {
            "places": [(part, hours.get(part.player_id)) for part in row.participants.all()],
            "score_sheet": score_sheet(row.match) if row.match else "",
            "acts": queries.with_names(row.acts.order_by("-pk")),
        }
