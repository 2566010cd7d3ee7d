from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.accounts import services
from games.players.models import Group, Player
from games.read_only_admin import ReadOnlyAdmin


def _matches_link(lookup: str, pk: int) -> str:
    url = reverse("admin:matches_match_changelist")
    return format_html('<a href="{}?{}={}">{}</a>', url, lookup, pk, _("Show"))


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin):
    list_display = ("player", "username", "reach", "standing", "last_seen", "matches")
    list_filter = ("banned", "reach")
    search_fields = ("name", "username", "=telegram_id")
    fields = (
        *("name", "username", "telegram_id", "language", "reach", "standing", "matches"),
        *("time_zone", "quiet_from", "quiet_until", "vacation_until", "first_seen", "last_seen"),
    )
    actions = ("ban", "lift_ban")

    @admin.display(description=_("player"), ordering="name")
    def player(self, player: Player) -> str:
        return str(player)

    @admin.display(description=_("banned"), ordering="banned")
    def standing(self, player: Player) -> str:
        return str(_("banned")) if player.banned else ""

    @admin.display(description=_("matches"))
    def matches(self, player: Player) -> str:
        return _matches_link("seats__player", player.pk)

    @admin.action(description=_("Ban from the bot"), permissions=["act"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        consequence = _(
            "They are resigned from their matches, which go on without them, and are told. "
            "Lifting the ban does not give the seats back."
        )
        return self.confirm_then(
            request,
            players,
            services.ban,
            title=_("Ban"),
            consequence=consequence,
            done=_("Banned."),
        )

    @admin.action(description=_("Lift the ban"), permissions=["act"])
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        return self.confirm_then(
            request,
            players,
            services.lift_ban,
            title=_("Lift the ban"),
            consequence=_("They can use the bot again."),
            done=_("Ban lifted."),
        )


@admin.register(Group)
class GroupAdmin(ReadOnlyAdmin):
    fields = list_display = ("title", "telegram_id", "reachable", "pace", "first_seen", "matches")
    list_filter = ("reachable", "pace")
    search_fields = ("title", "=telegram_id")

    @admin.display(description=_("matches"))
    def matches(self, group: Group) -> str:
        return _matches_link("group", group.pk)
