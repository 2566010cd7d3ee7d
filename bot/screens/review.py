"""After a match: the turns where a player had a clearly better choice."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.catalogue import PRESENTERS
from bot.ui import phrases
from bot.ui.screen import Screen, bold, lines, paragraphs
from games.matches import queries
from games.matches.models import Match, Seat

MOST_SHOWN = 4


def review(match: Match, seat: Seat) -> Screen:
    heading = "🔍 " + bold(_("Your review of %s") % phrases.title(match))
    found = sorted(seat.review or [], key=lambda each: -each.get("gain", 0))
    if not found:
        return Screen(lines(heading, _("On what you could know, I found no clearly better turn.")))
    summary = ngettext(
        "On what you could know, %d turn had a clearly better choice.",
        "On what you could know, %d turns had a clearly better choice. These mattered most.",
        len(found),
    )
    shown = sorted(found[:MOST_SHOWN], key=lambda each: each["step"])
    turns = []
    for each in shown:
        table = queries.table(match, seat.player, each["round"], each["step"])
        turns.append(PRESENTERS[match.game].advice(table, each))
    return Screen(paragraphs(lines(heading, summary % len(found)), *turns))
