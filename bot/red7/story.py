"""Red7's turns and ends of rounds, as news."""

from collections.abc import Callable
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.red7 import hearts
from bot.ui.caption import words
from bot.ui.news import BACK_IN, ROUND_OVER, Item, Teller, Weight
from games.common import locales
from games.core.game import Cause
from games.matches.queries import Table
from games.red7 import Card, Verb, View
from games.red7.cards import Cards, points
from games.red7.history import Turn
from games.red7.web import wording


def briefly(
    turn: Turn, cause: Cause, most: int = 5, card: Callable[[Card], str] = hearts.card
) -> str:
    """In so many words: without what follows from the cards, and cut short if need be."""
    told = {
        # Translators: What a player did. It follows "Ann:" or "You:", in a list with "and", so use
        # a form without person or gender, such as a participle or a noun.
        Verb.PLAY: _("played %(card)s"),
        Verb.TAKE: _("took %(card)s"),
        Verb.CANVAS: _("shed %(card)s"),
        Verb.DECK: _("shed %(card)s"),
        Verb.DISCARD: _("discarded %(card)s"),
    }
    deeds = [
        told[verb] % {"card": " ".join(cards[: most - 1])}
        for verb, run in groupby(turn.steps, key=lambda step: step.verb)
        if (cards := [card(step.card) for step in run if step.card])
    ]
    if not deeds:
        return wording.deeds(turn, cause, card)[0]
    if cause == Cause.CLOCK:
        # Only a 3 leaves a turn half played, and so it is the last card.
        *_others, three = (step.card for step in turn.steps if step.card)
        drew = told[Verb.PLAY] % {"card": card(three)}
        return f"{drew}, " + _("ran out of time")
    deeds += [_("went out")] * turn.out
    kept = len(deeds)
    while kept > 1 and words(" ".join(deeds[:kept])) > most:
        kept -= 1
    return ", ".join(deeds[:kept]) + " […]" * (kept < len(deeds))


def _turn(_table: Table[View, Turn], turn: Turn, cause: Cause) -> Item:
    text = locales.listed(wording.deeds(turn, cause, hearts.card))
    weight = Weight.EVENT if turn.out or cause == Cause.CLOCK else Weight.MOVE
    return Item(turn.seat, text, briefly(turn, cause, 6), weight)


def winner(view: View) -> int:
    """Of a round that is over. The last one in wins, even with no card that counts."""
    return next(seat for seat in range(len(view.palettes)) if seat not in view.out)


def won(view: View, write: Callable[[Cards], str]) -> tuple[str, str]:
    """What follows the winner's name, in full and in brief."""
    cards = view.counting(winner(view))
    text = ngettext(
        "won round %(round)d with %(cards)s: %(n)d point",
        "won round %(round)d with %(cards)s: %(n)d points",
        points(cards),
    )
    text = text if cards else _("won round %(round)d, with no card that counts")
    said = {"round": view.round, "cards": write(cards), "n": points(cards)}
    # Translators: As for "played %(card)s": it follows "Ann:" or "You:".
    return text % said, _("won round %(round)d, +%(n)d") % said


def _ending(table: Table[View, Turn]) -> list[Item]:
    view = table.view
    text, brief = won(view, hearts.cards)
    items = [Item(winner(view), text, brief, Weight.ROUND, ROUND_OVER)]
    if view.standing.cards_short:
        returned = _("All 49 cards return")
        items.append(Item(None, returned, returned, Weight.EVENT))
    sat_out = view.seat in view.out and table.history[-1].seat != view.seat
    if sat_out and view.seat not in view.standing.resigned:
        items.append(Item(None, _("You are back in"), _("You are back in"), Weight.MOVE, BACK_IN))
    return items


TELLER = Teller(_turn, _ending)
