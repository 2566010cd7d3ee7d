from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, re_path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from games.leagues import queries
from games.leagues.admin import exports
from games.leagues.admin.rosters import RosterPages
from games.leagues.admin.scope import LeagueFilter, ScopedAdmin
from games.leagues.models import Act, League, Member, Season
from games.leagues.scoring.standings import champions, standings
from games.leagues.services import acts, roster
from games.leagues.sheets.exports import to_csv, to_xlsx
from games.leagues.verbs import of_leagues, setup_form

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@admin.register(League)
class LeagueAdmin(RosterPages):
    league_path = "pk"
    page = "leagues/league.html"
    list_display = ("name", "group", "now", "members")
    list_select_related = ("group",)
    search_fields = ("name",)
    verbs = of_leagues.VERBS

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        latest = Season.objects.filter(league=OuterRef("pk")).order_by("-number")[:1]
        active = Member.objects.filter(league=OuterRef("pk"), status=Member.Status.ACTIVE)
        leagues: QuerySet[League] = super().get_queryset(request).order_by("name")
        return leagues.annotate(
            active=Subquery(active.values("league").annotate(count=Count("pk")).values("count")),
            season_number=Subquery(latest.values("number")),
            season_status=Subquery(latest.values("status")),
        )

    @admin.display(description=_("season"))
    def now(self, league: Any) -> str:
        status = league.season_status
        return f"{league.season_number}: {Season.Status(status).label}" if status else ""

    @admin.display(description=_("members"))
    def members(self, league: Any) -> int:
        return int(league.active or 0)

    def page_context(self, request: HttpRequest, row: League) -> dict[str, Any]:
        played, wanted = row.begun_seasons, request.GET.get("season", "")
        season = (played.filter(number=wanted) if wanted.isdecimal() else played).last()
        counts = row.members.values_list("status").annotate(Count("pk")).order_by("status")
        context: dict[str, Any] = {
            "seasons": played,
            "season": season,
            "setup": (season or row).setup,
            "next": row.seasons.filter(status=Season.Status.SIGN_UP).first(),
            "outlook": [] if of_leagues.in_play(row) else setup_form.outlook(row),
            "counts": [(status, Member.Status(status).label, count) for status, count in counts],
            "join_link": roster.start_link() + f"league-{row.key}",
            "organisers": [row.name_of(each) for each in row.organisers.order_by("pk")],
            "acts": queries.with_names(row.acts.order_by("-pk"))[:8],
        }
        if season:
            decided = Count("fixtures", filter=~Q(fixtures__outcome=""))
            rounds = season.rounds.annotate(total=Count("fixtures"), decided=decided)
            context |= {
                "divisions": standings(season),
                "member_of": dict(row.members.values_list("player", "pk")),
                "rounds": rounds.order_by("number"),
                "champions": champions(season) if season.ended_at else [],
            }
        return context

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.sheet_view)
        sheet = r"^(\d{1,15})/(standings|results|invitations)-(\d{1,6})\.(csv|xlsx)$"
        return [re_path(sheet, view, name="leagues_league_sheet"), *super().get_urls()]

    def sheet_view(
        self, request: HttpRequest, pk: str, what: str, number: str, kind: str
    ) -> HttpResponse:
        league = self.row(request, pk)
        if what == "invitations":
            rows = exports.invitations_rows(league)
        else:
            season = get_object_or_404(league.begun_seasons, number=number)
            rows = (exports.standings_rows if what == "standings" else exports.results_rows)(season)
        if kind == "csv":
            response = HttpResponse(to_csv(rows), "text/csv; charset=utf-8")
        else:
            response = HttpResponse(to_xlsx(rows, what), XLSX)
        name = f"{slugify(league.name) or 'league'}-{what}.{kind}"
        response["Content-Disposition"] = str(content_disposition_header(True, name))
        return response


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
