"""After a match: the turns where a player had a clearly better choice."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.buttons import unpack
from bot.screens import board, words
from bot.screens.choices import described
from bot.screens.screen import Screen, bold, lines, paragraphs
from games.matches import queries
from games.matches.models import Match, Seat
from games.red7.record import Json
from games.red7.steps import PASS

MOST_SHOWN = 4


def review(match: Match, seat: Seat) -> Screen:
    heading = "🔍 " + bold(_("Your review of %s") % words.title(match))
    found = sorted(seat.review or [], key=lambda each: each["chances"][0] - each["chances"][1])
    if not found:
        return Screen(lines(heading, _("On what you could know, I found no clearly better turn.")))
    summary = ngettext(
        "On what you could know, %d turn had a clearly better choice.",
        "On what you could know, %d turns had a clearly better choice. These mattered most.",
        len(found),
    )
    shown = sorted(found[:MOST_SHOWN], key=lambda each: each["step"])
    turns = (_turn(match, seat, each) for each in shown)
    return Screen(paragraphs(lines(heading, summary % len(found)), *turns))


def _turn(match: Match, seat: Seat, found: Json) -> str:
    table = queries.table(match, seat.player, found["round"], found["step"])
    view, names = table.view, board.seat_names(table)
    still_in = [index for index in range(len(names)) if index not in view.out]
    played, better = (round(100 * chance) for chance in found["chances"])
    return lines(
        bold(_("In round %d") % view.round) + f" · {words.rule(view.rule)}",
        *(f"{names[index]}: {words.cards(view.palettes[index])}" for index in still_in),
        _("You held %s") % words.cards(view.hand),
        _("You chose to %s.") % _put(found["played"]),
        _("Better: %(turn)s. That wins the match about %(better)d%% of the time, not %(played)d%%.")
        % {"turn": bold(_put(found["better"])), "better": better, "played": played},
    )


def _put(packed: str) -> str:
    steps = unpack(packed)
    return described(steps) or (_("give up the round") if steps == (PASS,) else _("end your turn"))
