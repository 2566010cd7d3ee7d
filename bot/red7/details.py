"""One tap from a hand: who leads and why, what is known of the cards, and every move."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.red7 import board, hearts
from bot.red7.board import Table
from bot.red7.objections import why_not
from bot.red7.story import TELLER
from bot.red7.why import under_each_rule, why
from bot.ui import details, status
from bot.ui.buttons import Button
from bot.ui.details import MOVES
from bot.ui.illustrated import fitted
from bot.ui.screen import Rows, Screen, grid, lines, paragraphs
from games.matches import queries
from games.red7 import Card, Draft, Verb, View
from games.red7.cards import Cards, highest_first
from games.red7.position import Phase

WHY, NOW, CARDS, WHY_NOT = "why", "now", "cards", "not"


def buttons(table: Table) -> list[Button]:
    match = table.match
    return [details.link(_("Why?"), match, WHY), details.link(_("Details"), match, CARDS)]


def page(table: Table, name: str) -> Screen:
    kind, _dash, argument = name.partition("-")
    if kind == CARDS:
        return _screen(table, CARDS, _("The cards"), _cards(table))
    if kind == MOVES:
        return _moves(table, name)
    unplayable = _unplayable(table.view)
    if kind == WHY_NOT and (card := Card.__members__.get(argument)) in unplayable:
        assert card is not None
        title = _("Why not %s?") % hearts.card(card)
        text = why_not(table.view, card, status.seat_names(table))
        return _screen(table, WHY_NOT, title, text, _why_not(table, unplayable - {card}))
    if kind == WHY and (latest := _latest_exit(table)):
        now = [details.link(_("Who leads now?"), table.match, NOW)]
        return before_exit(*latest, [now, _tabs(table, WHY)])
    return leads(table, [*_why_not(table, unplayable), _tabs(table, WHY)])


def leads(table: Table, rows: Rows, *, title: str = "", above: str = "", below: str = "") -> Screen:
    view, names = table.view, status.seat_names(table)
    title = title or _("Who leads under each rule")
    heading = lines(details.heading(table, title, _("round %s") % view.round), above)
    text = paragraphs(heading, why(view, names), below)
    caption = lines(heading, *under_each_rule(view, names, brief=True), below)
    return Screen(text, rows, board.picture(table, view), fitted(caption))


def before_exit(table: Table, at: int, rows: Rows, below: str = "") -> Screen:
    """The last table with the palette of whoever went out in the turn at that index."""
    turn = table.history[at]
    player = None if table.seat is None else table.match.seating[table.seat].player
    before = queries.table(table.match, player, table.round, table.closing_step(turn))
    own, hand = turn.seat == table.seat, before.view.hand
    above = lines(
        board.recent(table, [table.turns[at]]),
        _("You held %s") % hearts.cards(hand) if own and hand else None,
    )
    title = _("Before you went out") if own else _("Before the round ended")
    return leads(before, rows, title=title, above=above, below=below)


def _latest_exit(table: Table) -> tuple[Table, int] | None:
    """The viewer's own in this round, or the one that ended a round that is still news."""
    for told in (table, *queries.missed(table)[-1:]):
        for at, turn in enumerate(told.history):
            if turn.out and turn.seat == table.seat:
                return told, at
    return None if told is table else (told, -1)


def _unplayable(view: View) -> Cards:
    """The cards in hand that the first screen of the viewer's turn does not offer."""
    if view.turn != view.seat or view.phase is not Phase.START:
        return frozenset()
    steps = (choice.steps[0] for choice in Draft.of(view).choices())
    return view.hand - {step.card for step in steps if step.verb is Verb.PLAY}


def _why_not(table: Table, cards: Cards) -> Rows:
    asked = [
        details.link(_("Why not %s?") % hearts.card(card), table.match, f"{WHY_NOT}-{card}")
        for card in highest_first(cards)
    ]
    return grid(asked, 3)


def _cards(table: Table) -> str:
    view = table.view
    gone = view.shown.difference(*view.palettes, view.deck_top, view.hand)
    top = " ".join(map(hearts.card, view.deck_top))
    deck = ngettext("The deck has %d card.", "The deck has %d cards.", view.deck_size)
    return lines(
        deck % view.deck_size,
        _("On top, in order: %s") % top if top else None,
        _("Seen, and no longer on a palette: %s") % (hearts.cards(gone) or "–"),
        _("Scored, and out of the match: %s") % (hearts.cards(view.standing.scored) or "–")
        if view.rules.advanced
        else None,
        status.time_used(table),
        status.sealed(table),
    )


def _moves(table: Table, name: str) -> Screen:
    told = TELLER.whole(table, queries.missed(table), status.seat_names(table))
    text, row = details.moves(table.match, told, name)
    return _screen(table, MOVES, _("The moves"), text, [row])


def _tabs(table: Table, shown: str) -> list[Button]:
    pages = {WHY: _("Why?"), CARDS: _("Cards"), MOVES: _("Moves")}
    return details.tabs(table.match, pages, shown)


def _screen(table: Table, shown: str, title: str, body: str, rows: Rows = ()) -> Screen:
    text = lines(details.heading(table, title, board.stage(table.view)), body)
    picture = board.picture(table, table.view)
    return Screen(text, [*rows, _tabs(table, shown)], picture, fitted(text))
