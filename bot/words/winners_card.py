"""Red Seven's part of a winner's card: the deals, and the best one's contract and top word."""

from functools import partial

from django.utils.translation import gettext as _

from bot.ui import winners_card
from bot.ui.pictures.winners_card import Best, Won
from bot.ui.results import RunningScore
from bot.ui.screen import Drawing
from bot.words.board import Table
from bot.words.picture import spell
from games.matches import queries
from games.words import View
from games.words.web import wording


def picture(table: Table, tally: RunningScore | None) -> Drawing:
    match = table.match
    deals = winners_card.rounds(match)
    # A deal in which nobody scored was cut short by a resignation, and nobody won it.
    won = [
        Won(each.result.winners * bool(each.points), each.points) for each in deals if each.result
    ]
    top = winners_card.best_of(deals)
    if top is None:
        return winners_card.picture(match, tally, (), None)
    return winners_card.picture(
        match, tally, won, _best(queries.table(match, None, top.number).view)
    )


def _best(view: View) -> Best:
    contract, result = view.contract, view.result
    assert contract is not None
    assert result is not None
    made = view.tricks[0] >= contract.bid.tricks
    text = _("%(contract)s made") if made else _("%(contract)s defeated")
    said = {"contract": wording.contract(contract, lambda suit: f" {wording.suit(suit)}")}
    side = contract.declaring if made else contract.defending
    words = [
        (play.score.total, play.word.letters)
        for play in view.plays
        if play.word and play.seat in side
    ]
    exhibit = partial(spell, max(words, default=(0, ""))[1])
    return Best(
        _("Best deal: %d") % view.round, text % said, result.points, result.winners, exhibit
    )
