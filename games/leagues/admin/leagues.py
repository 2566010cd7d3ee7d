from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, re_path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from games.leagues import queries
from games.leagues.admin import exports, founding, people, progress
from games.leagues.admin.members import IN_BULK, MOST_AT_ONCE
from games.leagues.admin.reader import author, leagues_of
from games.leagues.admin.rosters import RosterPages
from games.leagues.models import League, Member, Season
from games.leagues.scoring import titles
from games.leagues.scoring.standings import Row, standings
from games.leagues.services import roster
from games.leagues.sheets.exports import to_csv, to_xlsx
from games.leagues.verbs import Verb, of_keeping, of_leagues, setup_form
from games.players import search

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
ROWS_A_PAGE = 50
Table = tuple[int, list[Row]]  # a division's number, and some of its rows


@admin.register(League)
class LeagueAdmin(RosterPages):
    heading = _("Leagues")
    league_path = "pk"
    page = "leagues/league.html"
    change_list_template = "leagues/leagues.html"
    list_display = ("called", "now", "decided", "members", "group")
    list_select_related = ("group",)
    ordering = ("name",)
    search_fields = ("name",)
    verbs = (*of_leagues.VERBS, founding.ZONE, *of_keeping.VERBS)
    everyday = ("add", "start", "announce", "set-up", "reopen")
    first_fields = {"set-up": ("format", "table", "target", "days")}

    def verbs_for(self, request: HttpRequest) -> Sequence[Verb]:
        return people.adding(author(request)), *self.verbs

    def found_by(self, request: HttpRequest, term: str) -> Q:
        plain, names = search.folded(term) or term, leagues_of(request).values_list("pk", "name")
        return Q(pk__in=[pk for pk, name in names if plain in search.folded(name) or term in name])

    def prepare(self, request: HttpRequest, rows: list[Any]) -> None:
        for row, how_far in zip(rows, progress.of(rows), strict=True):
            row.progress = how_far

    @admin.display(description=_("league"), ordering="name")
    def called(self, league: League) -> str:
        return league.name

    @admin.display(description=_("state"))
    def now(self, league: Any) -> str:
        return str(league.progress.state)

    @admin.display(description=_("decided"))
    def decided(self, league: Any) -> str:
        current = league.progress.round
        return f"{current.decided}/{current.total}" if current else ""

    @admin.display(description=_("members"))
    def members(self, league: Any) -> int:
        return int(league.progress.members)

    def page_context(self, request: HttpRequest, row: League) -> dict[str, Any]:
        played, wanted = list(row.begun_seasons), request.GET.get("season")
        asked_for = [each for each in played if str(each.number) == wanted]
        season = (asked_for or played)[-1] if played else None
        counts = row.members.values_list("status").annotate(Count("pk")).order_by("status")
        idle = row.archived_at or of_leagues.in_play(row)
        context: dict[str, Any] = {
            "seasons": played,
            "season": season,
            "setup": (season or row).setup,
            "next": row.seasons.filter(status=Season.Status.SIGN_UP).first(),
            "outlook": [] if idle else setup_form.outlook(row),
            "counts": [(status, Member.Status(status).label, count) for status, count in counts],
            "join_link": roster.start_link() + f"league-{row.key}",
            "organisers": [row.name_of(each) for each in row.organisers.order_by("pk")],
            "acts": queries.with_names(row.acts.order_by("-pk"))[:8],
        }
        return context | (_season_context(request, season) if season else {})

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        sheet = r"^(\d{1,15})/(standings|results|invitations)-(\d{1,6})\.(csv|xlsx)$"
        return [
            re_path(sheet, view(self.sheet_view), name="leagues_league_sheet"),
            path("<int:pk>/members/<slug:slug>/", view(self.bulk_view), name="leagues_league_bulk"),
            *super().get_urls(),
        ]

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        return founding.page(request, self.admin_site.each_context(request))

    def bulk_view(self, request: HttpRequest, pk: int, slug: str) -> HttpResponse:
        listed = request.GET.get("members", "").split(",")[:MOST_AT_ONCE]
        members = [int(each) for each in listed if each.isdecimal() and len(each) < 19]
        if slug not in IN_BULK:
            raise Http404
        chosen = self.row(request, pk).members.filter(pk__in=members).select_related("player")
        return self.verb_page(
            request, pk, people.for_each(IN_BULK[slug], list(chosen.order_by("pk")))
        )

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


def _season_context(request: HttpRequest, season: Season) -> dict[str, Any]:
    divisions = standings(season)
    page = Paginator(_in_pages(divisions), 1).get_page(request.GET.get("page"))
    players = [line.entry.player_id for _number, rows in page[0] for line in rows]
    members = season.league.members.filter(player__in=players)
    return {
        "tables": page[0],
        "pages": page,
        "pointed": not (season.setup.ladder or season.setup.cup),
        "divided": len(divisions) > 1,
        "member_of": dict(members.values_list("player", "pk")),
        "rounds": progress.counted(season.rounds).order_by("number"),
        "champions": titles.holders(season) if season.ended_at else [],
    }


def _in_pages(divisions: list[list[Row]]) -> list[list[Table]]:
    """A division is split only if it is too long for a page."""
    pages: list[list[Table]] = [[]]
    for number, division in enumerate(divisions, 1):
        for start in range(0, len(division), ROWS_A_PAGE):
            rows = division[start : start + ROWS_A_PAGE]
            if sum(len(each) for _number, each in pages[-1]) + len(rows) > ROWS_A_PAGE:
                pages.append([])
            pages[-1].append((number, rows))
    return pages
