"""A league's tables as downloads."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, re_path
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games.leagues import sheets
from games.leagues.admin import exports
from games.leagues.admin.rosters import RosterPages

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class SheetPages(RosterPages):
    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        sheet = r"^(\d{1,15})/(standings|results|invitations)-(\d{1,6})\.(csv|xlsx)$"
        return [
            re_path(sheet, guarded(self.sheet_view), name="leagues_league_sheet"),
            *super().get_urls(),
        ]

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
            response = HttpResponse(sheets.to_csv(rows), "text/csv; charset=utf-8")
        else:
            response = HttpResponse(sheets.to_xlsx(rows, what), XLSX)
        name = f"{slugify(league.name) or 'league'}-{what}.{kind}"
        response["Content-Disposition"] = str(content_disposition_header(True, name))
        return response
