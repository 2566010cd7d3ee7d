"""Admin pages that offer verbs. Each verb takes a reason and shows its consequences first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.leagues.acts import By
from games.leagues.admin.consequences import Watch
from games.leagues.models import League, Login
from games.read_only_admin import ReadOnlyAdmin
from games.refusal import Refusal

Fields = dict[str, forms.Field]


@dataclass(frozen=True)
class Verb:
    slug: str
    label: str | Promise
    explains: str | Promise
    # Called with the row, a `By` and the fields' values. A list that it gives is shown too.
    run: Callable[..., object]
    offered: Callable[[Any], object] = lambda row: True
    fields: Callable[[Any], Fields] = lambda row: {}


class VerbAdmin(ReadOnlyAdmin):
    page: str  # the template that stands in for Django's form
    verbs: Sequence[Verb] = ()

    def page_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.verb_view)
        return [
            path("<int:pk>/do/<slug:slug>/", view, name=self._name("verb")),
            *super().get_urls(),
        ]

    def _name(self, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{view}"

    def row(self, request: HttpRequest, pk: object) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (row := self.get_object(request, str(pk))) is None:
            raise Http404
        return row

    def render(self, request: HttpRequest, template: str, row: Any, **more: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, "row": row, **more}
        return TemplateResponse(request, template, context)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        row = self.row(request, object_id)
        verbs = [
            (verb.label, reverse(f"admin:{self._name('verb')}", args=[row.pk, verb.slug]))
            for verb in self.verbs
            if verb.offered(row) and self.has_act_permission(request)
        ]
        context = {"title": str(row), "verbs": verbs, **self.page_context(request, row)}
        return self.render(request, self.page, row, **context)

    def verb_view(self, request: HttpRequest, pk: int, slug: str) -> HttpResponse:
        row = self.row(request, pk)
        verb = next((verb for verb in self.verbs if verb.slug == slug), None)
        if verb is None or not self.has_act_permission(request):
            raise PermissionDenied
        form = forms.Form(request.POST if request.method == "POST" else None)
        form.fields.update(verb.fields(row), reason=reason_field())
        consequences = None
        if form.is_valid() and "back" not in request.POST:
            try:
                consequences = self._try(request, verb, row, dict(form.cleaned_data))
            except Refusal as refusal:
                form.add_error(None, str(refusal))
            else:
                if "confirmed" in request.POST:
                    self.message_user(request, consequences[0], messages.SUCCESS)
                    return self._back_to(row, pk)
        context = {"title": verb.label, "verb": verb, "form": form, "consequences": consequences}
        return self.render(request, "leagues/verb.html", row, **context)

    @transaction.atomic
    def _try(self, request: HttpRequest, verb: Verb, row: Any, values: dict[str, Any]) -> list[str]:
        """Really does it, so that the preview cannot be wrong, and undoes it unless confirmed."""
        league = row if isinstance(row, League) else getattr(row, "league", None)
        watch, by = Watch(league), author(request, values.pop("reason"))
        self.log_change(request, row, f"{verb.label}: {by.reason}")
        shown = verb.run(self.get_object(request, str(row.pk)), by, **values)
        consequences = watch.consequences(shown if isinstance(shown, list) else [])
        transaction.set_rollback("confirmed" not in request.POST)
        return consequences

    def _back_to(self, row: Any, pk: int) -> HttpResponse:
        if type(row)._default_manager.filter(pk=pk).exists():
            return redirect(f"admin:{self._name('change')}", pk)
        return redirect(f"admin:{self._name('changelist')}")


def moment_field(label: Any, *, required: bool = True) -> forms.Field:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(
        label=label, required=required, widget=widget, help_text=_("In UTC.")
    )


def reason_field() -> forms.Field:
    told = _("It is kept in the history, and those concerned are told it.")
    widget = forms.TextInput({"class": "vTextField"})
    return forms.CharField(label=_("Reason"), max_length=300, help_text=told, widget=widget)


def author(request: HttpRequest, reason: str) -> By:
    login = Login.objects.filter(user=request.user.pk or 0).first()
    return (
        By(login.player, reason=reason) if login else By(None, request.user.get_username(), reason)
    )
