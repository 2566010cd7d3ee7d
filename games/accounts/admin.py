"""The operator's pages of people and groups. `bot.admin` adds what needs the chat's own rows."""

from collections import Counter
from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.accounts import verbs
from games.common.admin import ColumnsAdmin, choice_filter, column
from games.leagues.admin import activity, people
from games.leagues.admin.members import MOST_SHOWN, career
from games.leagues.admin.reader import author, leagues_of, player_of
from games.leagues.admin.verbs import VerbAdmin
from games.leagues.models import Act, Login, Member
from games.leagues.queries import with_names
from games.leagues.services import acts
from games.leagues.verbs import Verb
from games.players import search
from games.players.models import Group, Pace, Player


class PlayerAdmin(activity.ActivityColumns, VerbAdmin):
    heading = _("Players")
    page = "accounts/player.html"
    list_display = ("player", "standing", "last_move", "reply", "time_outs", "matches", "leagues")
    list_filter = (
        activity.ActivityFilter,
        "reach",
        choice_filter("banned", _("banned"), {"1": _("Yes"), "0": _("No")}),
    )
    search_fields = ("name",)
    verbs: tuple[Verb, ...] = (*verbs.VERBS, *people.remarking(lambda row: (None, row)))
    everyday = ("message", "note", "lift-ban")
    at_once = ("note", "message")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(level="")

    def found_by(self, request: HttpRequest, term: str) -> Q:
        return search.named(term, by_id=True)

    def prepare(self, request: HttpRequest, rows: list[Any]) -> None:
        figures = activity.of_players(rows)
        active = Member.objects.filter(player__in=rows, status=Member.Status.ACTIVE)
        leagues = Counter(active.values_list("player", flat=True))
        for row in rows:
            row.activity, row.league_count = figures[row.pk,], leagues[row.pk]

    def page_context(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        done = with_names(Act.objects.filter(about=row).order_by("-pk"))
        return {
            "activity": activity.of_players([row])[row.pk,],
            "notes": done.filter(verb="noted").exclude(reason=""),
            "acts": done.exclude(verb="noted")[:MOST_SHOWN],
            "with_league": True,
            **career(row, leagues_of(request)),
        }

    @admin.display(description=_("player"), ordering="folded")
    def player(self, player: Player) -> str:
        username = f"@{player.username}" if player.username else ""
        return format_html("<bdi>{}</bdi> <small>{}</small>", player, username)

    @admin.display(description=_("private chat"))
    def standing(self, player: Player) -> str:
        if player.telegram_id is None:
            return str(_("data erased"))
        return str(_("banned")) if player.banned else player.get_reach_display()

    @admin.display(description=_("leagues"))
    def leagues(self, player: Any) -> int:
        return int(player.league_count)


@admin.display(description=_("matches"))
def _matches_of(group: Group) -> str:
    url = reverse("admin:matches_match_changelist")
    return format_html('<a href="{}?group={}">{}</a>', url, group.pk, _("Show"))


@admin.register(Group)
class GroupAdmin(ColumnsAdmin):
    heading = _("Groups")
    list_display = (
        column("title", _("group")),
        column("telegram_id", _("Telegram id")),
        column("reachable", _("reachable"), {True: _("Yes"), False: _("No")}),
        column("pace", _("default pace"), dict(Pace.choices)),
        column("first_seen", _("first seen")),
        _matches_of,
    )
    list_filter = (
        choice_filter("reachable__exact", _("reachable"), {"1": _("Yes"), "0": _("No")}),
        "pace",
    )
    search_fields = ("title", "=telegram_id")


class AccountAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    """Accounts with a password. What is done to them goes into our history, not Django's log."""

    fieldsets = (
        (None, {"fields": ("username", "password")}),
        (None, {"fields": ("is_active", "is_staff", "is_superuser", "user_permissions")}),
    )
    filter_horizontal = ()
    list_display = ("username", "first_name", "is_superuser", "is_active", "last_login")
    list_filter = ("is_superuser", "is_active")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        organisers = Login.objects.filter(user__is_superuser=False).values("user")
        return super().get_queryset(request).exclude(pk__in=organisers)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Accounts")})

    def _own(self, request: HttpRequest) -> bool:
        """A listed operator could otherwise make an account that outlasts the listing."""
        return player_of(request) is None

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self._own(request) and super().has_view_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self._own(request) and super().has_add_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self._own(request) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self._own(request) and super().has_delete_permission(request, obj)

    def log_addition(self, request: HttpRequest, obj: User, message: Any) -> Any:
        acts.record(None, "account-added", author(request), account=obj.username)

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> Any:
        acts.record(None, "account-changed", author(request), account=obj.username)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for user in queryset:
            acts.record(None, "account-deleted", author(request), account=user.username)
