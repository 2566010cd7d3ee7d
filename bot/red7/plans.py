"""Lining up turns while waiting. The caption has little room, so the buttons tell the plan."""

from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.red7 import hearts
from bot.red7.board import Table
from bot.red7.choices import described
from bot.red7.packing import pack
from bot.ui.buttons import Action, Button, match_button
from bot.ui.screen import Rows, grid
from games.core.game import MOST_LINED_UP
from games.matches.models import Seat
from games.red7 import Verb
from games.red7.computer.plans import suggest
from games.red7.steps import Steps, parse_steps

LONGEST_DATA = 64  # bytes of a button


def dropped(seat: Seat) -> str | None:
    count = len(seat.lined_up)
    text = ngettext(
        "📌 Your lined-up turn was not safe.", "📌 No lined-up turn was safe.", count or 1
    )
    return text if count else None


def offer(table: Table, seat: Seat) -> tuple[str, Rows]:
    """For the first screen of a player who is in the round, and whose turn it is not."""
    if not table.view.hand:
        return "", []

    def button(label: str, action: Action, *turns: Steps) -> Button:
        packed = [pack(turn) for turn in turns] or [""]
        return match_button(label, action, table.match, table.view.round, *packed)

    planned = [parse_steps(steps) for steps in seat.lined_up]
    room = MOST_LINED_UP - len(planned)
    likely = suggest(table.view, planned, room) if room else []
    listed = [
        (turn, button(f"✕ {place}. {_label(turn)}", Action.WITHDRAW, turn))
        for place, turn in enumerate(planned, 1)
    ]
    listed += [(turn, button(f"📌 {_label(turn)}", Action.LINE_UP, turn)) for turn in likely]
    rows = []
    for short, alike in groupby(listed, lambda each: _is_short(each[0])):
        rows += grid([each for _turn, each in alike], 2 if short else 1)

    last = []
    if len(likely) > 1:
        label = _("📌 Both") if len(likely) == 2 else _("📌 All three")
        last.append(button(label, Action.LINE_UP, *likely))
    if room:
        last.append(
            button(_("Line up another") if rows else _("Line up my next turn"), Action.PLAN)
        )
    if len(planned) > 1:
        clear = button(_("Withdraw all"), Action.WITHDRAW, *planned)
        last += [clear] if len(clear.data or "") <= LONGEST_DATA else []
    return _caption(len(planned), len(likely)), [*rows, last]


def _caption(planned: int, likely: int) -> str:
    if planned:
        return ngettext(
            "📌 Played if safe. ✕ withdraws.", "📌 First safe one plays. ✕ withdraws.", planned
        )
    return _("📌 Choose your next turn now?") if likely else ""


def _is_short(turn: Steps) -> bool:
    return sum(step.card is not None for step in turn) == 1


def _label(turn: Steps) -> str:
    match [(step.verb, hearts.card(step.card)) for step in turn if step.card]:
        case [(Verb.PLAY, card)]:
            return _("Play %s") % card
        case [(Verb.DISCARD, card)]:
            return _("Discard %s") % card
        case [(Verb.PLAY, play), (Verb.DISCARD, discard)]:
            return _("Play %(play)s, discard %(discard)s") % {"play": play, "discard": discard}
    return described(turn)
