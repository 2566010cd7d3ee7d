from collections.abc import Callable
from functools import wraps
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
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
            from games.leagues.admin.reader import usual_zone

            player = vars(request)["player"] = recognise(request)
            with timezone.override(usual_zone(player)):
                response = guarded(request, *args, **kwargs)
                # Django would draw it later, in the site's zone.
                return response.render() if isinstance(response, TemplateResponse) else response

        return for_its_reader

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
