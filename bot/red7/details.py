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
    if kind == WHY and (before := _before_exit(table)):
        now = [details.link(_("Who leads now?"), table.match, NOW)]
        return leads(before, [now, _tabs(table, WHY)], exit_of=before.view.turn)
    return leads(table, [*_why_not(table, unplayable), _tabs(table, WHY)])


def leads(table: Table, rows: Rows, *, exit_of: int | None = None, footer: str = "") -> Screen:
    """With `exit_of`, the table is the last that had that seat's palette on it."""
    view, names = table.view, status.seat_names(table)
    title = _("Who leads under each rule")
    if exit_of is not None:
        title = _("Before you went out") if exit_of == view.seat else _("Before the round ended")
    heading = details.heading(table, title, _("round %s") % view.round)
    held = _("You held %s") % hearts.cards(view.hand) if exit_of is not None and view.hand else ""
    text = paragraphs(lines(heading, why(view, names)), held, footer)
    caption = lines(heading, *under_each_rule(view, names, brief=True), footer)
    return Screen(text, rows, board.picture(table, view), fitted(caption))


def _before_exit(table: Table) -> Table | None:
    """Just before the viewer went out, or else a round ended, while that is still news."""
    assert table.seat is not None
    player, rounds = table.match.seating[table.seat].player, [table, *queries.missed(table)[-1:]]
    for told in rounds:
        exits = [turn for turn in told.history if turn.out]
        own = [turn for turn in exits if turn.seat == table.seat]
        if turns := own or (exits if told is not table else []):
            return queries.table(table.match, player, told.round, told.closing_step(turns[-1]))
    return None


def _unplayable(view: View) -> Cards:
    """The cards in hand that the first screen of the viewer's turn does not offer."""
    if view.turn != view.seat or view.phase is not Phase.START:
        return frozenset()
    steps = (choice.steps[0] for choice in Draft.of(view).choices())
    return view.hand - {step.card for step in steps if step.verb is Verb.PLAY}


def _why_not(table: Table, cards: Cards) -> Rows:
    asked = [
        details.link(_("Not %s?") % hearts.card(card), table.match, f"{WHY_NOT}-{card}")
        for card in highest_first(cards)
    ]
    return grid(asked, 4)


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
