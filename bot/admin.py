"""The operator's pages that need the chat's own rows: the two queues, and a person's data."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from bot import inbox, personal_data
from bot.models import Update
from games.accounts import erasure, services
from games.accounts.admin import PlayerAdmin
from games.common.admin import ColumnsAdmin, choice_filter, column, kind_filter
from games.core.game import Cause
from games.leagues.admin.reader import author
from games.leagues.services import acts
from games.leagues.services.acts import By
from games.leagues.services.locking import require_operator
from games.leagues.verbs import Verb
from games.matches.models import UNDER_WAY
from games.notices import services as notices
from games.notices.models import Kind, Notice
from games.players.models import Player

STATES = {
    "waiting": _("Waiting"),
    "handled": _("Handled"),
    "held": _("Held"),
    "sent": _("Sent"),
    "failed": _("Set aside"),
}


def _state_filter(states: list[str]) -> type[admin.SimpleListFilter]:
    return choice_filter("state__exact", _("state"), {each: STATES[each] for each in states})


class QueueAdmin(ColumnsAdmin):
    actions = ("retry",)
    retried: str  # the verb of the history

    def queue_again(self, rows: QuerySet[Any]) -> int:
        raise NotImplementedError

    @admin.action(description=_("Try again"), permissions=["act"])
    def retry(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        with transaction.atomic():
            if count := self.queue_again(rows):
                acts.record(None, self.retried, author(request), count=count)
        self.message_user(request, _("Queued again: %d.") % count)


@admin.register(Update)
class UpdateAdmin(QueueAdmin):
    heading = _("Updates")
    # Never `payload`: a tap quotes the hand that it was made on.
    list_display = (
        column("id", _("number")),
        column("kind", _("kind")),
        column("chat", _("chat")),
        column("state", _("state"), STATES),
        column("error", _("error")),
        column("received_at", _("received")),
    )
    list_filter = (_state_filter(Update.State.values), kind_filter([*inbox.KINDS, "other"]))
    retried = "updates-retried"

    def queue_again(self, rows: QuerySet[Update]) -> int:
        return inbox.retry(rows)


@admin.register(Notice)
class NoticeAdmin(QueueAdmin):
    heading = _("Notices")
    # Never `data`: it can hold a turn being composed.
    list_display = (
        column("id", _("number")),
        column("kind", _("kind")),
        column("subject", _("match")),
        column("address", _("chat")),
        column("state", _("state"), STATES),
        column("attempts", _("attempts")),
        column("error", _("error")),
        column("created_at", _("queued")),
    )
    list_filter = (_state_filter(Notice.State.values), kind_filter(Kind))
    retried = "notices-retried"

    def queue_again(self, rows: QuerySet[Notice]) -> int:
        return notices.retry(rows)


def _erase(player: Player, by: By) -> list[str]:
    require_operator(by)
    gone = [_("%s is deleted.") % league for league in erasure.unused_leagues(player)]
    acts.record(None, "erased", by, about=player)
    if by.preview:
        # Blanking the name too would leave a preview that names nobody.
        services.withdraw(player, Cause.PLAYER, By(player, preview=True))
    else:
        personal_data.erase(player)
    return gone


ERASE = Verb(
    "erase",
    _("Erase their data"),
    _(
        "Only at their request. They leave their matches and leagues, and a nameless player stays "
        "in others' results. It cannot be undone."
    ),
    _erase,
    lambda player: player.telegram_id,
    takes_reason=False,
)


@admin.register(Player)
class PlayerDataAdmin(PlayerAdmin):
    verbs = (*PlayerAdmin.verbs, ERASE)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.data_view)
        return [path("<int:pk>/data/", view, name="players_player_data"), *super().get_urls()]

    @method_decorator(require_POST)
    def data_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_act_permission(request):
            raise PermissionDenied
        player = self.row(request, pk)
        data = personal_data.listed(player)
        # The operator may be their opponent, and a step can name a card that only they know.
        for match in data["matches"]:
            if match["status"] in UNDER_WAY:
                del match["steps"]
        with transaction.atomic():
            acts.record(None, "exported", author(request), about=player)
        saved_as = str(content_disposition_header(True, personal_data.FILE_NAME))
        return HttpResponse(
            personal_data.as_file(data),
            "application/json",
            headers={"Content-Disposition": saved_as},
        )
