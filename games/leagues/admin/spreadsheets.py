"""A league's roster coming in, and its tables going out."""

from dataclasses import astuple
from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, re_path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.leagues import exports, roster, sheets
from games.leagues.admin.scope import ScopedAdmin
from games.leagues.admin.verbs import author, reason_field
from games.refusal import Refusal

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_SALT = "red7.roster"


class SheetPages(ScopedAdmin):
    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        sheet = r"^(\d{1,15})/(standings|results|invitations)-(\d{1,6})\.(csv|xlsx)$"
        return [
            re_path(sheet, guarded(self.sheet_view), name="leagues_league_sheet"),
            path("<int:pk>/roster/", guarded(self.roster_view), name="leagues_league_roster"),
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

    def roster_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        league, posted = self.row(request, pk), request.method == "POST"
        form = forms.Form(request.POST if posted else None, request.FILES if posted else None)
        confirmed = "confirmed" in request.POST
        upload = forms.FileField(label=_("CSV or xlsx file"), required=not confirmed)
        form.fields.update(file=upload, reason=reason_field())
        context: dict[str, Any] = {"title": _("Import a roster"), "form": form}
        try:
            if form.is_valid():
                entrants = _entrants(request, form)
                with transaction.atomic():
                    lines = roster.invite(
                        league, author(request, form.cleaned_data["reason"]), entrants
                    )
                    transaction.set_rollback(not confirmed)
                if confirmed:
                    done = _("Imported. Download the invitations, and send each person their link.")
                    self.message_user(request, done, messages.SUCCESS)
                    return redirect("admin:leagues_league_change", pk)
                packed = signing.dumps(
                    [astuple(each) for each in entrants], salt=_SALT, compress=True
                )
                context |= {"lines": lines, "packed": packed}
        except Refusal as refusal:
            form.add_error("file", str(refusal))
        return self.render(request, "leagues/roster.html", league, **context)


def _entrants(request: HttpRequest, form: forms.Form) -> list[sheets.Entrant]:
    """From the upload, or as the preview carries them on to the confirmation."""
    if "confirmed" not in request.POST:
        return sheets.read_roster(form.cleaned_data["file"].read(sheets.MAX_BYTES + 1))
    try:
        rows = signing.loads(request.POST.get("packed", ""), salt=_SALT)
    except signing.BadSignature:
        raise Http404 from None
    return [sheets.Entrant(*row) for row in rows]
