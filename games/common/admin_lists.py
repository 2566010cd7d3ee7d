"""What keeps the admin's lists from reading whole tables."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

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


def kind_filter(kinds: Iterable[str]) -> type[admin.SimpleListFilter]:
    """Offers these kinds, where Django would look through every row for those in use."""

    class KindFilter(admin.SimpleListFilter):
        title = "kind"
        parameter_name = "kind"

        def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
            return [(kind, kind) for kind in sorted(kinds)]

        def queryset(self, request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
            return rows.filter(kind=self.value()) if self.value() else rows

    return KindFilter
