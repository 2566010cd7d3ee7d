"""A turn in a review."""

from django.utils.translation import gettext as _

from bot.red7 import hearts
from bot.red7.board import Table
from bot.red7.choices import described
from bot.ui import status
from bot.ui.screen import bold, lines
from games.core.reading import Json
from games.red7.steps import PASS, parse_steps


def advice(table: Table, found: Json) -> str:
    view, names = table.view, status.seat_names(table)
    still_in = [index for index in range(len(names)) if index not in view.out]
    played, better = (round(100 * chance) for chance in found["chances"])
    return lines(
        bold(_("In round %d") % view.round) + f" · {hearts.rule(view.rule)}",
        *(f"{names[index]}: {hearts.cards(view.palettes[index])}" for index in still_in),
        _("You held %s") % hearts.cards(view.hand),
        _("You chose to %s.") % _put(found["played"]),
        _("Better: %(turn)s. That wins the match about %(better)d%% of the time, not %(played)d%%.")
        % {"turn": bold(_put(found["better"])), "better": better, "played": played},
    )


def _put(written: list[str]) -> str:
    steps = parse_steps(written)
    return described(steps) or (_("give up the round") if steps == (PASS,) else _("end your turn"))
