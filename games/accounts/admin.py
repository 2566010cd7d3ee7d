from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.accounts import verbs
from games.common.admin import ReadOnlyAdmin
from games.leagues.admin.members import career
from games.leagues.admin.scope import leagues_of
from games.leagues.admin.verbs import VerbAdmin
from games.leagues.models import Act
from games.leagues.queries import with_names
from games.players.models import Group, Player


def _matches_link(lookup: str, pk: int) -> str:
    url = reverse("admin:matches_match_changelist")
    return format_html('<a href="{}?{}={}">{}</a>', url, lookup, pk, _("Show"))


@admin.register(Player)
class PlayerAdmin(VerbAdmin):
    page = "accounts/player.html"
    list_display = ("player", "username", "reach", "standing", "last_seen", "matches")
    list_filter = ("banned", "reach")
    search_fields = ("name", "username", "=telegram_id")
    verbs = verbs.VERBS

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(level="")

    def page_context(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        done = Act.objects.filter(league=None, about=row).order_by("-pk")
        return {"acts": with_names(done)[:50], **career(row, leagues_of(request))}

    @admin.display(description=_("player"), ordering="name")
    def player(self, player: Player) -> str:
        return str(player)

    @admin.display(description=_("banned"), ordering="banned")
    def standing(self, player: Player) -> str:
        return str(_("banned")) if player.banned else ""

    @admin.display(description=_("matches"))
    def matches(self, player: Player) -> str:
        return _matches_link("seats__player", player.pk)


@admin.register(Group)
class GroupAdmin(ReadOnlyAdmin):
    fields = list_display = ("title", "telegram_id", "reachable", "pace", "first_seen", "matches")
    list_filter = ("reachable", "pace")
    search_fields = ("title", "=telegram_id")

    @admin.display(description=_("matches"))
    def matches(self, group: Group) -> str:
        return _matches_link("group", group.pk)
