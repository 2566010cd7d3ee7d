from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.common.admin import ReadOnlyAdmin, kind_filter
from games.notices import services
from games.notices.models import Kind, Notice


@admin.register(Notice)
class NoticeAdmin(ReadOnlyAdmin):
    # Never `data`: it can hold a turn being composed.
    fields = list_display = (
        "id",
        "kind",
        "subject",
        "address",
        "state",
        "attempts",
        "error",
        "created_at",
    )
    list_filter = ("state", kind_filter(Kind))
    actions = ("retry",)

    @admin.action(description=_("Try again"), permissions=["act"])
    def retry(self, request: HttpRequest, notices: QuerySet[Notice]) -> None:
        self.message_user(request, _("Queued again: %d.") % services.retry(notices))
