"""Red7's turns and ends of rounds, as news."""

from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.red7 import hearts
from bot.ui import phrases
from bot.ui.caption import words
from bot.ui.news import Item, Teller
from games.core.game import Cause
from games.matches.queries import Table
from games.red7 import View
from games.red7.cards import points
from games.red7.history import Turn
from games.red7.web import wording

BRIEF = 5  # words


def briefly(turn: Turn, cause: Cause) -> str:
    """Without what follows from the cards, and cut short if it is a long chain of actions."""
    runs = (list(run) for _verb, run in groupby(turn.steps, key=lambda step: step.verb))
    deeds = [
        wording.deed(run[0], str).replace(str(run[0].card), " ".join(cards))
        for run in runs
        if (cards := [hearts.card(step.card) for step in run if step.card][: BRIEF - 1])
    ]
    if not deeds:
        return wording.deeds(turn, cause, hearts.card)[0]
    deeds += [_("went out")] * turn.out
    kept = len(deeds)
    while kept > 1 and words(" ".join(deeds[:kept])) > BRIEF:
        kept -= 1
    return ", ".join(deeds[:kept]) + " […]" * (kept < len(deeds))


def _turn(_table: Table[View, Turn], turn: Turn, cause: Cause) -> Item:
    text = phrases.listed(wording.deeds(turn, cause, hearts.card))
    return Item(turn.seat, text, briefly(turn, cause), weighty=turn.out)


def winner(view: View) -> int:
    """Of a round that is over. The last one in wins, even with no card that counts."""
    return next(seat for seat in range(len(view.palettes)) if seat not in view.out)


def _ending(table: Table[View, Turn]) -> list[Item]:
    view = table.view
    cards = view.counting(winner(view))
    said = {"round": view.round, "cards": hearts.cards(cards), "n": points(cards)}
    text = ngettext(
        "won round %(round)d with %(cards)s: %(n)d point",
        "won round %(round)d with %(cards)s: %(n)d points",
        points(cards),
    )
    text = text if cards else _("won round %(round)d, with no card that counts")
    items = [Item(winner(view), text % said, _("won round %(round)d, +%(n)d") % said, True, "🏁")]
    if view.standing.cards_short:
        returned = _("All 49 cards return")
        items.append(Item(None, returned, returned, True))
    sat_out = view.seat in view.out and table.history[-1].seat != view.seat
    if sat_out and view.seat not in view.standing.resigned:
        items.append(Item(None, _("You are back in"), _("You are back in"), True))
    return items


TELLER = Teller(_turn, _ending)
