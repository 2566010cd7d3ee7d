"""Dates in templates, as the reader's language writes them."""

from datetime import date, datetime

from django import template

from games.common import locales

register = template.Library()


@register.filter(expects_localtime=True)
def day(on: date | None, parts: str = "yMMMd") -> str:
    return locales.day(on, parts) if on else ""


@register.filter(expects_localtime=True)
def moment(at: datetime | None, parts: str = "yMMMd") -> str:
    return locales.zoned(at, parts) if at else ""
