"""Admin pages that offer verbs. Each verb takes a reason and shows its consequences first."""

import secrets
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from games.common.admin import ReadOnlyAdmin
from games.common.refusal import Refusal
from games.leagues.models import Login
from games.leagues.services.acts import By
from games.leagues.verbs import AlreadyDone, Verb, perform, preview
from games.leagues.verbs.performing import Outdated, digest, require_unused


class VerbAdmin(ReadOnlyAdmin):
    page: str  # the template that stands in for Django's form
    verbs: Sequence[Verb] = ()
    actions = None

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
        context = {"title": str(row), "verbs": self.offered(request, row)}
        return self.render(request, self.page, row, **context | self.page_context(request, row))

    def offered(self, request: HttpRequest, row: Any) -> list[tuple[object, str]]:
        return [
            (verb.label, reverse(f"admin:{self._name('verb')}", args=[row.pk, verb.slug]))
            for verb in self.verbs
            if self._may(request, verb) and verb.applies(row)
        ]

    def _may(self, request: HttpRequest, verb: Verb) -> bool:
        is_operator = getattr(request.user, "is_superuser", False)
        return self.has_act_permission(request) and (is_operator or not verb.operator_only)

    def verb_view(self, request: HttpRequest, pk: int, slug: str) -> HttpResponse:
        verb = next((verb for verb in self.verbs if verb.slug == slug), None)
        if verb is None or not self._may(request, verb):
            raise PermissionDenied
        try:
            # First, as the verb may have deleted the row.
            if "confirmed" in request.POST:
                require_unused(_confirmation(request))
            row = self.row(request, pk)
            verb.require_applies(row)
            return self._ask_or_do(request, verb, row)
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.WARNING)
            return self._back_to(request, pk)

    def _ask_or_do(self, request: HttpRequest, verb: Verb, row: Any) -> HttpResponse:
        form = verb.form(row, request.POST if request.method == "POST" else None)
        form.fields["reason"] = reason_field()
        context: dict[str, Any] = {"title": verb.label, "verb": verb, "form": form}
        if form.is_valid() and "back" not in request.POST:
            try:
                context |= confirm(request, verb, row, form.cleaned_data["reason"])
                if "consequences" not in context:
                    return self._back_to(request, row.pk)
            except AlreadyDone:
                raise
            except Refusal as refusal:
                form.add_error(None, str(refusal))
        return self.render(request, "leagues/verb.html", row, **context)

    def _back_to(self, request: HttpRequest, pk: int) -> HttpResponse:
        if self.get_queryset(request).filter(pk=pk).exists():
            return redirect(f"admin:{self._name('change')}", pk)
        return redirect(f"admin:{self._name('changelist')}")


def confirm(
    request: HttpRequest, verb: Verb, row: Any, reason: str, *, again: bool = False
) -> dict[str, Any]:
    """Performs a confirmed verb and gives nothing, or gives a preview for `confirm.html`."""
    by, values = author(request, reason), request.POST
    if "confirmed" in values and not again:
        once, stakes = _confirmation(request), values.get("nonce", "").partition("_")[2]
        try:
            done = perform(verb, row, by, values, confirmation=once, stakes=stakes)
        except Outdated as outdated:
            messages.warning(request, str(outdated))
        else:
            messages.success(request, done[0] if done else _("Done."))
            return {}
    shown = preview(verb, row, by, values)
    nonce = f"{secrets.token_hex(12)}_{shown.stakes}"
    return {"consequences": shown.lines, "reason": reason, "nonce": nonce}


def _confirmation(request: HttpRequest) -> str:
    """The same for one page sent twice. Each preview has a nonce, so a second one differs."""
    return digest(request.user.pk, request.path, sorted(request.POST.lists()))


def reason_field() -> forms.Field:
    told = _("It is kept in the history, and those concerned are told it.")
    widget = forms.TextInput({"class": "vTextField"})
    return forms.CharField(label=_("Reason"), max_length=300, help_text=told, widget=widget)


def author(request: HttpRequest, reason: str) -> By:
    login = Login.objects.filter(user=request.user.pk or 0).first()
    is_operator = login is None or getattr(request.user, "is_superuser", False)
    account = request.user.get_username() if is_operator else ""
    return By(login.player if login else None, account, reason)
