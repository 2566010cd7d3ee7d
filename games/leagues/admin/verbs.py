"""Admin pages that offer verbs. A verb shows its consequences first, and most take a reason."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from games.common.admin import ReadOnlyAdmin
from games.common.refusal import Refusal
from games.leagues.admin.reader import author, is_operator, use_zone_of
from games.leagues.verbs import AlreadyDone, Verb, perform, preview
from games.leagues.verbs.consequences import some
from games.leagues.verbs.performing import Outdated, digest, league_of, require_unused
from games.players import search


class Offer(NamedTuple):
    label: object
    url: str


def url_of(row: Model, view: str = "change", *more: object) -> str:
    return reverse(
        f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}", args=[row.pk, *more]
    )


class VerbAdmin(ReadOnlyAdmin):
    page: str  # the template that stands in for Django's form
    verbs: Sequence[Verb] = ()
    # By slug: those shown first, in this order, and those that have no consequence to preview.
    everyday: Sequence[str] = ()
    at_once: Sequence[str] = ()
    first_fields: Mapping[str, Sequence[str]] = {}  # by slug; the rest are under "More options"
    actions: Any = None

    def page_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {}

    def verbs_for(self, request: HttpRequest) -> Sequence[Verb]:
        return self.verbs

    def found_by(self, request: HttpRequest, term: str) -> Q:
        """The rows that one word of a search stands for. Some lists have no search."""
        return Q()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        for term in search.terms(search_term):
            queryset = queryset.filter(self.found_by(request, term))
        return queryset, False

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
        use_zone_of(request, league_of(row))
        return row

    def render(self, request: HttpRequest, template: str, row: Any, **more: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, "row": row, **more}
        context["heading"] = self.heading
        return TemplateResponse(request, template, context)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        row = self.row(request, object_id)
        offers = {
            verb.slug: Offer(verb.label, url_of(row, "verb", verb.slug))
            for verb in self.verbs_for(request)
            if self._may(request, verb) and verb.fits(row)
        }
        first = [offers.pop(slug) for slug in self.everyday if slug in offers]
        context = {"title": str(row), "everyday": first, "rarer": list(offers.values())}
        return self.render(request, self.page, row, **context | self.page_context(request, row))

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        """Django's own log is not kept: a row's page has its part of the one history."""
        return redirect(url_of(self.row(request, object_id)))

    def _may(self, request: HttpRequest, verb: Verb) -> bool:
        return self.has_act_permission(request) and (is_operator(request) or not verb.operator_only)

    def verb_view(self, request: HttpRequest, pk: int, slug: str) -> HttpResponse:
        verb = next((verb for verb in self.verbs_for(request) if verb.slug == slug), None)
        if verb is None or not self._may(request, verb):
            raise PermissionDenied
        return self.verb_page(request, pk, verb)

    def verb_page(self, request: HttpRequest, pk: int, verb: Verb) -> HttpResponse:
        try:
            # First, as the verb may have deleted the row.
            if "confirmed" in request.POST:
                require_unused(confirmation(request))
            row = self.row(request, pk)
            verb.require_applies(row)
            return self._ask_or_do(request, verb, row)
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.WARNING)
            return self._back_to(request, pk)

    def _ask_or_do(self, request: HttpRequest, verb: Verb, row: Any) -> HttpResponse:
        form = verb.form(row, request.POST if request.method == "POST" else None)
        if verb.takes_reason:
            form.fields["reason"] = reason_field(required=verb.needs_reason)
        context: dict[str, Any] = {"title": verb.label, "verb": verb, "form": form}
        if verb.slug in self.first_fields:
            context["first"] = [*self.first_fields[verb.slug], "reason"]
        if verb.slug in self.at_once:
            context |= {"at_once": True, "nonce": new_nonce()}
        if request.POST.keys() & {"back", "search"}:
            form.errors.clear()  # They have not finished with it.
        elif form.is_valid():
            try:
                shown = confirm(request, verb, row, form.cleaned_data.get("reason", ""))
                if not shown:
                    return self._back_to(request, row.pk)
                context |= shown
            except AlreadyDone:
                raise
            except Refusal as refusal:
                form.add_error(None, str(refusal))
        return self.render(request, "leagues/verb.html", row, **context)

    def _back_to(self, request: HttpRequest, pk: int) -> HttpResponse:
        if "work" in request.GET:
            return redirect("admin:index")
        if self.get_queryset(request).filter(pk=pk).exists():
            return redirect(f"admin:{self._name('change')}", pk)
        return redirect(f"admin:{self._name('changelist')}")


def confirm(
    request: HttpRequest, verb: Verb, row: Any, reason: str, *, again: bool = False
) -> dict[str, Any]:
    """Performs a confirmed verb and gives nothing, or gives a preview for `confirm.html`."""
    by, values = author(request, reason), request.POST
    if "confirmed" in values and not again:
        once, stakes = confirmation(request), values.get("nonce", "").partition("_")[2]
        try:
            done = perform(verb, row, by, values, confirmation=once, stakes=stakes)
        except Outdated as outdated:
            messages.warning(request, str(outdated))
        else:
            messages.success(request, "\n".join(some(done)) or _("Done."))
            return {}
    shown = preview(verb, row, by, values)
    return {"consequences": shown.lines, "reason": reason, "nonce": f"{new_nonce()}_{shown.stakes}"}


def was_changed(field: forms.BoundField) -> bool:
    """As text: a set-up's initial values are words, which Django would never find equal."""
    return bool(str(field.value() or "") != str(field.initial or ""))


def new_nonce() -> str:
    return secrets.token_hex(12)


def confirmation(request: HttpRequest) -> str:
    """The same for one page sent twice. Each preview has a nonce, so a second one differs."""
    return digest(request.user.pk, request.path, sorted(request.POST.lists()))


def reason_field(*, required: bool = False) -> forms.Field:
    told = _("It is kept in the history, and those concerned are told it.")
    label = _("Reason") if required else _("Reason (optional)")
    return forms.CharField(label=label, required=required, max_length=300, help_text=told)
