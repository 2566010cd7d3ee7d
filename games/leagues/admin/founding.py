"""Founding a league: a choice of presets, then the few fields that the chosen one needs."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from games.common.refusal import Refusal
from games.leagues import dates, presets, setup
from games.leagues.admin.reader import author, may_found
from games.leagues.admin.verbs import confirmation, new_nonce, url_of, was_changed
from games.leagues.models import Confirmation, League
from games.leagues.services import founding
from games.leagues.services.seasons import LONGEST_NAME
from games.leagues.verbs import AlreadyDone, Verb, setup_form

ZONE = Verb(
    "zone",
    gettext_lazy("Change the time zone"),
    gettext_lazy("Its months and nights follow it. Each reader still sees dates in their own."),
    founding.set_zone,
    fields=lambda league: {"zone": dates.ZoneField(initial=league.time_zone)},
    takes_reason=False,
)


def page(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    if not may_found(request):
        raise PermissionDenied
    context |= {"title": _("Found a league"), "presets": presets.PRESETS.values()}
    if "preset" in request.GET:
        try:
            preset = presets.named(request.GET["preset"])
        except Refusal as refusal:
            messages.warning(request, str(refusal))
        else:
            return _ask_or_found(request, preset, context)
    return TemplateResponse(request, "leagues/presets.html", context)


def _ask_or_found(
    request: HttpRequest, preset: presets.Preset, context: dict[str, Any]
) -> HttpResponse:
    form = forms.Form(request.POST if request.method == "POST" else None)
    form.fields["name"] = forms.CharField(
        label=pgettext("of a league", "Name"), max_length=LONGEST_NAME
    )
    form.fields.update(preset.fields())
    first = list(form.fields)
    form.fields = setup_form.fields_of(preset.setup) | form.fields
    form.order_fields(first)
    if form.is_valid():
        changed = {
            each.name: form.cleaned_data[each.name]
            for each in form
            if each.name not in first and was_changed(each)
        }
        try:
            league = _found(request, preset, form.cleaned_data, setup.written(changed))
        except AlreadyDone as refusal:
            messages.warning(request, str(refusal))
            return redirect("admin:index")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("The league is founded. Add people, or pass on its link."))
            return redirect(url_of(league))
    context |= {"title": preset.label, "preset": preset, "form": form, "first": first}
    return TemplateResponse(request, "leagues/found.html", context | {"nonce": new_nonce()})


@transaction.atomic
def _found(
    request: HttpRequest, preset: presets.Preset, values: dict[str, Any], options: str
) -> League:
    if not Confirmation.objects.get_or_create(digest=confirmation(request))[1]:
        raise AlreadyDone
    return founding.found(author(request), values["name"], preset.slug, values, options)
