"""Red Seven's turns and ends of deals, as news."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.ui.news import ROUND_OVER, Item, Teller, Weight
from bot.words import tiles
from bot.words.board import Table
from games.common import locales
from games.core.game import Cause
from games.words import Turn, Verb, Word
from games.words.web import wording


def briefly(turn: Turn, cause: Cause) -> str:
    if isinstance(turn.step, Word):
        said = {"word": turn.step.letters, "score": turn.score}
        return _("placed %(word)s for %(score)d") % said
    if turn.step is Verb.SKIP and cause != Cause.CLOCK:
        # Translators: As for "played %(card)s": it follows "Ann:" or "You:".
        return _("placed nothing")
    return wording.deeds(turn, cause, tiles.symbol)[0]


def _turn(_table: Table, turn: Turn, cause: Cause) -> Item:
    text = locales.listed(wording.deeds(turn, cause, tiles.symbol))
    brief = _("passed, so new tiles") if turn.redealt else briefly(turn, cause)
    return Item(
        turn.seat,
        text,
        brief,
        Weight.EVENT if cause == Cause.CLOCK or turn.redealt else Weight.MOVE,
    )


def _ending(table: Table) -> list[Item]:
    """Told of the declarer, or else of each defender who scores."""
    view, contract, result = table.view, table.view.contract, table.view.result
    assert contract is not None
    assert result is not None
    said = {
        "deal": view.round,
        "contract": wording.contract(contract, tiles.symbol),
        "won": view.tricks[0],
        "lost": view.tricks[1],
        "n": result.points,
    }
    if view.tricks[0] >= contract.bid.tricks:
        text = _("made %(contract)s, with tricks %(won)d to %(lost)d") % said
    else:
        text = _("failed in %(contract)s, with tricks %(won)d to %(lost)d") % said
    won = ngettext(
        "won deal %(deal)d: %(n)d point", "won deal %(deal)d: %(n)d points", result.points
    )
    brief = _("won deal %(deal)d, +%(n)d") % said
    scorers = (Item(seat, won % said, brief, Weight.ROUND, ROUND_OVER) for seat in result.winners)
    return [Item(contract.declarer, text, text, Weight.OWN), *scorers]


TELLER = Teller(_turn, _ending)
