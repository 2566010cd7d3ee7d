"""Importing a roster: the upload, a preview whose columns can be changed, and the confirmation."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.leagues import sheets
from games.leagues.admin.scope import ScopedAdmin
from games.leagues.admin.verbs import confirm, reason_field
from games.leagues.models import League
from games.leagues.sheets import Role
from games.leagues.sheets.files import Row
from games.leagues.sheets.sheet import Sheet
from games.leagues.verbs import AlreadyDone, of_leagues
from games.matches.models import new_key

ENCODINGS = (
    *(f"Windows-{number}" for number in range(1250, 1259)),
    *("MacRoman", "IBM850", "KOI8-R", "CP932", "GB18030", "Big5", "CP949", "CP874"),
)


@dataclass
class Draft:
    """What a preview carries in its page, so that no list of names is stored unconfirmed."""

    key: str
    reason: str
    sheet: Sheet
    chosen: dict[int, Role]

    def pack(self, league: League) -> str:
        sheet = self.sheet
        parts = self.key, self.reason, [sheet.header, *sheet.rows], sheet.remarks
        packed = signing.dumps([*parts, [*self.chosen.items()]], salt=_salt(league), compress=True)
        if 1.1 * len(packed) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise Refusal(
                _("The file holds too much text. Remove the columns that are not needed."),
                "bad-file",
            )
        return packed

    @classmethod
    def unpack(cls, packed: str, league: League) -> "Draft":
        try:
            key, reason, rows, remarks, chosen = signing.loads(packed, salt=_salt(league))
        except signing.BadSignature:
            raise Http404 from None
        header, *rows = (Row(*row) for row in rows)
        roles = {index: Role(role) for index, role in chosen}
        return cls(key, reason, Sheet(header, rows, remarks), roles)


def _salt(league: League) -> str:
    return f"red7.roster.{league.pk}"


class RosterPages(ScopedAdmin):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.roster_view)
        return [path("<int:pk>/roster/", view, name="leagues_league_roster"), *super().get_urls()]

    def roster_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        league = self.row(request, pk)
        form = _upload_form(request)
        context: dict[str, Any] = {"title": _("Import a roster"), "form": form}
        try:
            if draft := _draft(request, form, league):
                # Only what was shown is confirmed: other columns get another preview.
                again = _choose(request, draft)
                columns = sheets.columns_of(draft.sheet, draft.chosen)
                context |= {"packed": draft.pack(league), "columns": columns, "roles": Role.choices}
                verb = of_leagues.importing(sheets.read_roster(draft.sheet, columns))
                context |= confirm(request, verb, league, draft.reason, again=again)
                if "consequences" not in context:
                    done = _("Imported. Download the invitations, and send each person their link.")
                    messages.info(request, done)
                    return self._back_to(request, pk)
        except AlreadyDone as refusal:
            messages.warning(request, str(refusal))
            return self._back_to(request, pk)
        except Refusal as refusal:
            context["refusal"] = str(refusal)
        return self.render(request, "leagues/roster.html", league, **context)


def _upload_form(request: HttpRequest) -> forms.Form:
    posted = request.method == "POST" and "packed" not in request.POST
    form = forms.Form(request.POST if posted else None, request.FILES if posted else None)
    encodings = [("", _("Automatic")), *((each, each) for each in ENCODINGS)]
    form.fields.update(
        file=forms.FileField(label=_("CSV or xlsx file")),
        encoding=forms.ChoiceField(label=_("Encoding"), choices=encodings, required=False),
        reason=reason_field(),
    )
    return form


def _draft(request: HttpRequest, upload: forms.Form, league: League) -> Draft | None:
    if "packed" in request.POST:
        return Draft.unpack(request.POST["packed"], league)
    if not upload.is_valid():
        return None
    given = upload.cleaned_data
    sheet = sheets.read_sheet(given["file"].read(sheets.MAX_BYTES + 1), given["encoding"])
    return Draft(new_key(), given["reason"], sheet, {})


def _choose(request: HttpRequest, draft: Draft) -> bool:
    """Takes the roles that the organiser has changed, and says whether there were any."""
    changed = {}
    for column in sheets.columns_of(draft.sheet, draft.chosen):
        role = request.POST.get(f"column{column.index}")
        if role in Role.values and (role != column.role or column.doubted):
            changed[column.index] = Role(role)
    draft.chosen |= changed
    return bool(changed)
