"""Phrases and names as HTML."""

from collections.abc import Sequence

from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString, mark_safe

from games.common import locales


def filled(phrase: str, *one: object, **named: object) -> SafeString:
    """A translated phrase with its placeholders filled. Whatever is not yet HTML is escaped."""

    def safe(part: object) -> object:
        return part if isinstance(part, int) else conditional_escape(str(part))

    parts = tuple(map(safe, one)) or {key: safe(part) for key, part in named.items()}
    return mark_safe(escape(phrase) % parts)


def name(text: str) -> SafeString:
    # A name could close the isolation itself, and turn the rest of the line around.
    plain = text.translate(dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
    return format_html("<bdi>{}</bdi>", plain)


def listed(parts: Sequence[str]) -> SafeString:
    return mark_safe(locales.listed([conditional_escape(part) for part in parts]))
