"""Red7's part of a winner's card: each round in its rule's colour, and the best one's cards."""

from django.utils.translation import gettext as _

from bot.red7 import story
from bot.red7.board import Table
from bot.red7.pictures import SUITS, cards
from bot.ui import winners_card
from bot.ui.pictures.sheet import Sheet
from bot.ui.pictures.winners_card import Best, Won
from bot.ui.results import RunningScore
from bot.ui.screen import Drawing
from games.matches.models import Round
from games.red7 import Card, Colour
from games.red7.cards import Cards
from games.red7.web import wording


def picture(table: Table, tally: RunningScore | None) -> Drawing:
    match, view = table.match, table.view
    if not view.rules.advanced:
        winner = story.winner(view)
        shown = view.palettes[winner], view.counting(winner)
        palette = _best(_("Winning palette"), view.rule, 0, (winner,), *shown)
        return winners_card.picture(match, tally, (), palette, scored=False)
    rounds, best = winners_card.rounds(match), None
    if top := winners_card.best_of(rounds):
        scored = frozenset(Card[name] for name in top.scored.split())
        title = _("Best round: %d") % top.number
        best = _best(title, Colour(top.rule), top.points, _won(top).seats, scored, scored)
    return winners_card.picture(match, tally, [*map(_won, rounds)], best)


def _won(played: Round) -> Won:
    assert played.result is not None
    suit = SUITS[Colour(played.rule)]
    return Won(played.result.winners, played.points, suit.hex, suit.ink, suit.outline)


def _best(
    title: str, rule: Colour, points: int, seats: tuple[int, ...], palette: Cards, counting: Cards
) -> Best:
    def exhibit(sheet: Sheet, area: tuple[int, int, int, int]) -> None:
        x, y, width, height = area
        # Room is kept for cards that sit lower, which only a whole palette has.
        spare = cards.RAISE * (palette == counting)
        cards.palette(sheet, palette, counting, (x, y, width, height + spare))

    return Best(title, wording.meaning(rule), points, seats, exhibit)
