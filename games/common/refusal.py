"""How a service says no."""

from django.utils.translation import gettext as _


class Refusal(Exception):
    """A request that changed nothing.

    The message is translated and says what is so. A service also gives a code, by which each front
    end adds what to do about it there.
    """

    def __init__(self, message: str = "", code: str = "") -> None:
        super().__init__(message)
        self.code = code


def quoted(text: str) -> str:
    """Something a person typed, cut down to be repeated in a refusal."""
    shown = "".join(filter(str.isprintable, text[:24]))
    return _("“%s”") % (f"{shown}…" if len(text) > 24 else shown)
