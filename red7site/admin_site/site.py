from collections.abc import Callable
from functools import wraps
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _

EVERYDAY = {
    "leagues.League": _("Leagues"),
    "leagues.Member": _("Members"),
    "leagues.Act": _("History"),
}
IN_THE_MENU = {
    "leagues.Fixture": _("Fixtures"),
    "players.Player": _("Players"),
    "matches.Match": _("Matches"),
    "players.Group": _("Groups"),
    "bot.Update": _("Updates"),
    "notices.Notice": _("Notices"),
    "auth.User": _("Accounts"),
}


class Site(admin.AdminSite):
    """It is made before the pages register with it, so it imports them only when it serves."""

    site_header = site_title = "Red7"
    enable_nav_sidebar = False

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        guarded = super().admin_view(view, cacheable)

        @wraps(guarded)
        def for_its_reader(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            from games.accounts.signing_in import recognise
            from games.leagues.admin.reader import zone_for

            vars(request)["player"] = recognise(request)
            with timezone.override(zone_for(request)):
                try:
                    response = guarded(request, *args, **kwargs)
                except Http404:
                    response = self._dead_end(request, _("There is no such page of yours"), 404)
                except PermissionDenied:
                    response = self._dead_end(request, _("That is not open to you"), 403)
                # Django would draw it later, in the site's zone.
                return response.render() if isinstance(response, TemplateResponse) else response

        return for_its_reader

    def _dead_end(self, request: HttpRequest, title: Any, status: int) -> TemplateResponse:
        context = self.each_context(request) | {"title": title}
        response = TemplateResponse(request, "admin/dead_end.html", context, status=status)
        add_never_cache_headers(response)
        return response

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        tabs = {"tabs": self._tabs(request, EVERYDAY), "menu": self._tabs(request, IN_THE_MENU)}
        return super().each_context(request) | tabs

    def _tabs(self, request: HttpRequest, labels: dict[str, Any]) -> list[tuple[Any, str, bool]]:
        tabs = []
        for name, label in labels.items():
            model = apps.get_model(name)
            if self.get_model_admin(model).has_view_permission(request):
                url = reverse(f"admin:{name.replace('.', '_').lower()}_changelist")
                tabs.append((label, url, request.path.startswith(url)))
        return tabs

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        from red7site.admin_site import front_page

        context = self.each_context(request) | front_page.context(request)
        return TemplateResponse(request, "admin/index.html", context)

    def app_index(  # type: ignore[override]
        self, request: HttpRequest, app_label: str, extra_context: Any = None
    ) -> HttpResponse:
        return redirect("admin:index")
