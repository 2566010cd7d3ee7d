from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from bot import inbox
from bot.models import Update
from games.common.admin import ReadOnlyAdmin, kind_filter


@admin.register(Update)
class UpdateAdmin(ReadOnlyAdmin):
    # Never `payload`: a tap quotes the hand that it was made on.
    fields = list_display = ("id", "kind", "chat", "state", "error", "received_at")
    list_filter = ("state", kind_filter([*inbox.KINDS, "other"]))
    actions = ("retry",)

    @admin.action(description=_("Try again"), permissions=["act"])
    def retry(self, request: HttpRequest, updates: QuerySet[Update]) -> None:
        self.message_user(request, _("Queued again: %d.") % inbox.retry(updates))
