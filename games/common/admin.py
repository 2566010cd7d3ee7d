"""The base of our admin pages: rows change through services, never through forms."""

from collections.abc import Iterable, Mapping
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.contrib.auth import get_permission_codename
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.common import locales

COUNTED_AHEAD = 1000


class AtLeast(int):
    def __str__(self) -> str:
        return f"{self:d}+"


class Pages(Paginator):  # type: ignore[type-arg]
    """Counts rows only some way past the start of the page asked for."""

    def __init__(self, rows: QuerySet[Any], per_page: int, page: int) -> None:
        super().__init__(rows, per_page)
        self._rows, self._most = rows, (page - 1) * per_page + COUNTED_AHEAD

    @cached_property
    def count(self) -> int:
        found = self._rows.order_by().values("pk")[: self._most + 1].count()
        return AtLeast(self._most) if found > self._most else found


def choice_filter(field: str, label: Any, names: Mapping[str, Any]) -> type[admin.SimpleListFilter]:
    """Offers these values, where Django would look through every row for those in use."""

    class ChoiceFilter(admin.SimpleListFilter):
        title = label
        parameter_name = field

        def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
            return list(names.items())

        def queryset(self, request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
            return rows.filter(**{field: self.value()}) if self.value() else rows

    return ChoiceFilter


def kind_filter(kinds: Iterable[str]) -> type[admin.SimpleListFilter]:
    return choice_filter("kind", _("kind"), {kind: kind for kind in sorted(kinds)})


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    heading: str | Promise = ""
    show_full_result_count = False
    list_max_show_all = 0
    linked_filters: tuple[str, ...] = ()  # those that other pages link to
    show_facets = admin.ShowFacets.NEVER

    def get_paginator(
        self,
        request: HttpRequest,
        queryset: QuerySet[Any],
        per_page: int,
        *args: Any,
        **kwargs: Any,
    ) -> Pages:
        page = request.GET.get(PAGE_VAR, "")
        return Pages(queryset, per_page, int(page) if page.isdecimal() and len(page) < 9 else 1)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        listing = super().get_changelist_instance(request)
        self.prepare(request, list(listing.result_list))
        return listing

    def prepare(self, request: HttpRequest, rows: list[Any]) -> None:
        """Reads, for all the rows of a list's page at once, what its columns need."""

    @staticmethod
    def moment(at: datetime | None, zone: tzinfo | None = None) -> str:
        return locales.zoned(timezone.localtime(at, zone)) if at else ""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = self.heading or capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """Only listed filters: Django's default would let an address probe any hidden column."""
        field, _, test = lookup.rpartition("__")
        listed = field in self.list_filter and test in ("exact", "gte", "lt", "isnull")
        own = [getattr(each, "parameter_name", each) for each in self.list_filter]
        return listed or lookup in (*own, *self.linked_filters)

    def has_act_permission(self, request: HttpRequest) -> bool:
        """The right to run actions, which is Django's "change" permission."""
        codename = get_permission_codename("change", self.opts)
        return request.user.has_perm(f"{self.opts.app_label}.{codename}")


def column(field: str, label: Any, names: Mapping[Any, Any] | None = None) -> Any:
    """A field under a translated label, written as on the other pages."""

    def shown(row: Any) -> object:
        value = getattr(row, field)
        if isinstance(value, datetime):
            return ReadOnlyAdmin.moment(value)
        return names[value] if names else "–" if value in (None, "") else str(value)

    shown.__name__ = field
    return admin.display(shown, description=label, ordering=field)


class ColumnsAdmin(ReadOnlyAdmin):
    """A row's page shows the list's columns, all made by `admin.display`, and nothing more."""

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (row := self.get_object(request, object_id)) is None:
            raise Http404
        columns: Any = self.list_display
        details = [(each.short_description, each(row)) for each in columns]
        context = {"title": details[0][1], "details": details, "heading": self.heading}
        context |= self.admin_site.each_context(request) | {"opts": self.opts}
        return TemplateResponse(request, "admin/details.html", context)
