from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.accounts import merging, services
from games.leagues.acts import By
from games.leagues.admin.members import career
from games.leagues.admin.scope import leagues_of
from games.leagues.admin.verbs import Verb, VerbAdmin
from games.players.models import Group, Player
from games.read_only_admin import ReadOnlyAdmin

_BAN = _(
    "They are resigned from their matches and withdrawn from their leagues, and are told. "
    "Lifting the ban does not give the seats back."
)


def _heir_field() -> forms.Field:
    return forms.ModelChoiceField(
        Player.objects.all(),
        to_field_name="telegram_id",
        widget=forms.NumberInput,
        label=_("Telegram id of the new account"),
    )


def _merge(lost: Player, by: By, heir: Player) -> list[str]:
    said = {"lost": lost, "heir": heir, "seats": lost.seats.count()}
    told = _("%(heir)s gets all that was %(lost)s's. Seats in matches: %(seats)d.") % said
    merging.merge(lost, heir)
    return [told]


def _matches_link(lookup: str, pk: int) -> str:
    url = reverse("admin:matches_match_changelist")
    return format_html('<a href="{}?{}={}">{}</a>', url, lookup, pk, _("Show"))


@admin.register(Player)
class PlayerAdmin(VerbAdmin):
    page = "accounts/player.html"
    list_display = ("player", "username", "reach", "standing", "last_seen", "matches")
    list_filter = ("banned", "reach")
    search_fields = ("name", "username", "=telegram_id")
    actions = ("ban",)
    verbs = (
        Verb(
            "rename",
            _("Rename"),
            _("The name no longer follows Telegram. Leave it empty to have it follow again."),
            lambda player, by, name: services.rename(player, name),
            fields=lambda player: {
                "name": forms.CharField(max_length=130, required=False, initial=player.name)
            },
        ),
        Verb(
            "merge",
            _("Merge into a new account"),
            _("This account's seats, results and leagues go to the new one, and it is deleted."),
            _merge,
            fields=lambda player: {"heir": _heir_field()},
        ),
        Verb(
            "ban",
            _("Ban from the bot"),
            _BAN,
            lambda player, by: services.ban(player),
            lambda player: not player.banned,
        ),
        Verb(
            "lift-ban",
            _("Lift the ban"),
            _("They can use the bot again."),
            lambda player, by: services.lift_ban(player),
            lambda player: player.banned,
        ),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(level="")

    def page_context(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        return career(row, leagues_of(request))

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
        return self.confirm_then(
            request, players, services.ban, title=_("Ban"), consequence=_BAN, done=_("Banned.")
        )


@admin.register(Group)
class GroupAdmin(ReadOnlyAdmin):
    fields = list_display = ("title", "telegram_id", "reachable", "pace", "first_seen", "matches")
    list_filter = ("reachable", "pace")
    search_fields = ("title", "=telegram_id")

    @admin.display(description=_("matches"))
    def matches(self, group: Group) -> str:
        return _matches_link("group", group.pk)
