"""Which of our languages someone reads."""

from django.conf import settings


def spoken() -> dict[str, str]:
    """Each language's code, and its name in itself."""
    return dict(settings.LANGUAGES)


def nearest(tag: str) -> str:
    """For a tag such as "nl-BE", as Telegram reports them."""
    code = tag.lower().partition("-")[0]
    return code if code in spoken() else str(settings.LANGUAGE_CODE)
