"""What the last rounds of a knockout are called."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def name(to_go: int | None) -> str:
    """For a round with so many to go, itself included. Empty if it has only a number."""
    names: dict[int | None, str] = {
        1: pgettext("knockout", "final"),
        2: _("semi-final"),
        3: _("quarter-final"),
    }
    return names.get(to_go, "")


def history() -> dict[str, str]:
    """In place of the history's texts that give a round's number."""
    return {
        "review": _("%(stage)s: the pairings wait to be published."),
        "swapped": _("%(stage)s: %(about)s and %(other)s change places."),
        "published": _("%(stage)s: the pairings are published. The deadline is %(day)s."),
        "extended": _("%(stage)s: the deadline moves to %(day)s."),
        "round-closed": _("%(stage)s: closed, with the results as they stand."),
    }
