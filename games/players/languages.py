"""Which of our languages someone reads."""

from django.conf import settings
from django.utils.translation import get_supported_language_variant


def spoken() -> dict[str, str]:
    """Each language's code, and its name in itself."""
    return dict(settings.LANGUAGES)


def nearest(tag: str) -> str:
    """For a tag such as "nl-BE", as Telegram reports them."""
    return variant(tag) or str(settings.LANGUAGE_CODE)


def variant(tag: str) -> str | None:
    try:
        return get_supported_language_variant(tag.lower().replace("_", "-"))
    except LookupError:
        return None
