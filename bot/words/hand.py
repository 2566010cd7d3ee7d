"""A player's private screen: the board, their rack, and what they can do."""

from contextlib import suppress

from django.utils.translation import gettext as _

from bot.ui import news, phrases, status
from bot.ui.buttons import Action, match_button
from bot.ui.caption import Need, Part, caption
from bot.ui.composing import Composing
from bot.ui.news import ROUND_OVER, Item
from bot.ui.screen import Rows, Screen, lines, paragraphs
from bot.words import bidding, board, details, placing
from bot.words.board import Prompt, Table
from bot.words.packing import ALL_BIDS, unpack
from bot.words.story import TELLER
from games.matches import queries
from games.words import Board, NoDictionary, Phase, Word


def hand(table: Table, composing: Composing | None = None) -> Screen:
    if composing and composing.page:
        return details.page(table, composing.page)
    match, view = table.match, table.view
    assert view.seat is not None
    seat = match.seating[view.seat]
    my_turn, packed = view.turn == view.seat, composing.packed if composing else ""
    if composing and my_turn and packed not in ("", ALL_BIDS):
        with suppress(NoDictionary):
            return _second_screen(table, composing)
    if not my_turn:
        claim = [status.claim_button(match)] if match.overdue else []
        prompt = Prompt(status.next_to_play(match), status.waiting_for(match), [claim])
    elif view.phase is Phase.AUCTION:
        prompt = bidding.ladder(table, whole=packed == ALL_BIDS)
    else:
        prompt = placing.invitation(table)
    questions = [match_button(_("Rules"), Action.RULES, match), details.button(table)]
    if match.practice and my_turn:
        questions.append(match_button(_("Hint"), Action.HINT, match))
    *others, last = prompt.rows
    shared = my_turn and len(last) + len(questions) <= 4
    if shared and len(match.people) > 1:
        del questions[0]  # The button to the table needs its place. The details have it too.
    rows = [*others, [*last, *questions]] if shared else [*prompt.rows, questions]
    below = [status.last_chance(seat), Part(Need.NOTE, prompt.text, prompt.brief)]
    below += [status.deadline(match, seat.player)] if my_turn else []
    return _screen(table, TELLER.fresh(table, queries.missed(table)), below, rows)


def _second_screen(table: Table, composing: Composing) -> Screen:
    """It leaves out what the first has said, so that its buttons stay in sight."""
    view, step, trying = table.view, unpack(composing.packed), None
    if isinstance(step, Word):
        placed = view.position().place(step)
        prompt, trying = placing.preview(table, placed), placed.tiles
    elif view.phase is Phase.PLAY:
        prompt = placing.skipping(table)
    else:
        prompt = bidding.confirmation(table, step)
    warning = Part(Need.NOTE, composing.warning, composing.brief_warning)
    below = [warning, Part(Need.NOTE, prompt.text, prompt.brief)]
    return _screen(table, [], below, prompt.rows, trying)


def _screen(
    table: Table, items: list[Item], below: list[Part], rows: Rows, trying: Board | None = None
) -> Screen:
    view, names, heading = table.view, status.seat_names(table), _heading(table)
    text = paragraphs(
        lines(heading, status.whereabouts(table.match, board.stage(view))),
        news.in_full(items, names),
        board.scene(table, trying).text,
        None if trying else board.held(table),
        lines(*(part.text for part in below), status.time_used(table) if items else None),
    )
    facts = [] if trying else [*board.facts(table), *_racks(table)]
    said = caption(
        [Part(Need.ALWAYS, heading), *news.parts(items, names), *facts, *below], len(names)
    )
    drawn = [
        item
        for item in items
        if item.sign == ROUND_OVER or not any(form in said.text for form in item.forms(names))
    ]
    return Screen(text, rows, board.picture(table, trying, drawn, said.notes), said.text)


def _heading(table: Table) -> str:
    view = table.view
    teams = sorted(view.teams, key=lambda team: view.seat not in team)
    state = _("Your turn") if view.turn == view.seat else _("Your tiles")
    return status.heading(table, state, [board.points(view, team) for team in teams], teams[0])


def _racks(table: Table) -> list[Part]:
    """The picture shows the rack in use, and the details all of them."""
    view = table.view
    if view.turn == view.seat and view.acting not in (None, view.seat):
        partner = phrases.names(table.match)[view.acting or 0]
        return [Part(Need.NOTE, board.held(table), _("▶ You play for %s.") % partner)]
    if len(view.racks) > 1:
        return [Part(Need.SPARE, board.held(table))]
    return [Part(Need.SPARE, board.lost(lost)) for lost in view.lost.values()]
