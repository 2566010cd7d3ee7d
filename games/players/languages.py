"""Which of our languages someone reads."""

from itertools import product

from django.conf import settings
from django.utils import translation

from games.common import locales
from games.players.spelling import words


def spoken() -> dict[str, str]:
    """Each language's code, and its name in itself."""
    return dict(settings.LANGUAGES)


def nearest(tag: str) -> str:
    """For a tag such as "nl-BE", as Telegram reports them."""
    return _variant(tag) or str(settings.LANGUAGE_CODE)


def lacking(tag: str) -> bool:
    return bool(tag) and _variant(tag) is None


def named(name: str) -> str | None:
    """By its tag, or its name in any of our languages."""
    if name in spoken():
        return name
    for reader, code in product(spoken(), repeat=2):
        called = locales.of(reader).languages.get(code.partition("-")[0], code)
        if words(name) in (words(called), words(spoken()[code])):
            return code
    return _variant(name)


def _variant(tag: str) -> str | None:
    try:
        return translation.get_supported_language_variant(tag.lower().replace("_", "-"))
    except LookupError:
        return None
