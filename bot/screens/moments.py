"""A group's line on a match point or a knock-out."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.ui import phrases
from bot.ui.screen import Screen, bold
from games.common import locales
from games.core.reading import Json
from games.matches import queries
from games.matches.models import Match, Status


def line(match: Match, data: Json) -> Screen | None:
    """None once its round is over, since the result says more."""
    if match.status != Status.RUNNING or queries.table(match).round != data["round"]:
        return None
    names, seats = phrases.names(match), data.get("match_point") or data["out"]
    who = locales.listed([bold(names[seat]) for seat in seats])
    if "match_point" in data:
        text = _("🎯 Match point for %(names)s in %(match)s.")
    else:
        text = ngettext(
            "💥 %(names)s is knocked out of this round of %(match)s.",
            "💥 %(names)s are knocked out of this round of %(match)s.",
            len(seats),
        )
    return Screen(text % {"names": who, "match": match})
