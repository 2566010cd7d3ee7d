"""A player's private screen: the table, their hand, and what they can do."""

from django.utils.translation import gettext as _

from bot.red7 import board, hearts, plans
from bot.red7.board import Table
from bot.red7.choices import Choices
from bot.red7.packing import RULE_ONLY, unpack
from bot.ui import status
from bot.ui.buttons import Action, Button, match_button
from bot.ui.composing import Composing, Doubt
from bot.ui.illustrated import around
from bot.ui.screen import Rows, Screen, lines
from games.core.game import Cause
from games.matches.models import Seat
from games.red7 import Draft, IllegalStep, View
from games.red7.history import Turn


def hand(table: Table, composing: Composing | None = None) -> Screen:
    match, view = table.match, table.view
    assert view.seat is not None
    seat, my_turn = match.seating[view.seat], view.turn == view.seat
    draft = None
    if my_turn or (composing and view.seat not in view.out):
        draft = _draft(table, composing)
    if draft is None:
        prompt, rows = _waiting(table, seat)
    else:
        rule_only = composing is not None and composing.packed == RULE_ONLY
        prompt, rows = _choices(table, draft).screen(rule_only=rule_only)
    if not (composing and (composing.packed or not my_turn)):
        rows = [*rows, _questions(table)]
    shown = draft.seen if draft and my_turn and not draft.ready else view
    # A second screen leaves out what the first has said, so that its buttons stay in sight.
    first = not (composing and composing.packed) or composing.doubt not in ("", Doubt.HINT)
    return around(
        board.scene(table, shown),
        lines(
            status.heading(table, _state(table), board.stage(view)),
            board.recent(table, news(table) if first else []),
        ),
        None if view.seat in view.out else held(shown),
        lines(
            composing.warning if composing else None,
            plans.dropped(seat) if my_turn else None,
            prompt,
        ),
        lines(
            status.time_left(match, seat.player) if my_turn and first else None,
            status.time_used(table) if first else None,
            None if composing else status.sealed(table),
        ),
        rows=rows,
    )


def _choices(table: Table, draft: Draft) -> Choices:
    match, view = table.match, table.view
    lining_up = view.turn != view.seat

    def button(text: str, packed: str, commits: bool) -> Button:
        if lining_up and commits and not packed:
            return match_button(text, Action.WITHDRAW, match, view.round, "")
        if lining_up:
            action = Action.LINE_UP if commits else Action.PLAN
            return match_button(text, action, match, view.round, packed)
        action = Action.MOVE if commits else Action.DRAFT
        return match_button(text, action, match, match.step_count, packed)

    return Choices(draft, button, lining_up)


def _questions(table: Table) -> list[Button]:
    view = table.view
    # For someone who is out, the table to explain is the last one that had their palette on it.
    exits = (turn for turn, _cause in table.turns if turn.seat == view.seat and turn.out)
    buttons = [board.why_button(table, next(map(table.closing_step, exits), table.until))]
    if table.match.practice and view.turn == view.seat:
        buttons.append(match_button(_("Hint"), Action.HINT, table.match))
    return buttons


def held(view: View) -> str:
    if not view.hand:
        return _("Your hand is empty.")
    return lines(_("Your hand:"), hearts.cards(view.hand))


def _draft(table: Table, composing: Composing | None) -> Draft:
    view = table.view if table.view.turn == table.view.seat else table.view.on_turn()
    try:
        return Draft.of(view, unpack(composing.packed) if composing else ())
    except IllegalStep:
        # A turn being lined up can be overtaken by someone else's move.
        return Draft.of(view)


def _state(table: Table) -> str:
    view = table.view
    if view.turn == view.seat:
        return _("Your turn")
    if view.seat in view.out:
        return _("You are out of this round")
    played = any(turn.seat == view.seat for turn, _cause in table.turns)
    return _("✓ You are still in") if played else _("Your cards")


def news(table: Table) -> list[tuple[Turn, Cause]]:
    """What has happened since the player's last turn; that turn too, if it is the latest news."""
    turns, me = table.turns, table.view.seat
    own = [index for index, (turn, _cause) in enumerate(turns) if turn.seat == me]
    before, mine = [-1, -1, *own][-2:]
    if mine >= 0 and turns[mine][1] == Cause.LINED_UP:
        first = before + 1  # They were never shown what led up to it.
    else:
        first = mine if mine == len(turns) - 1 or table.view.turn != me else mine + 1
    return turns[max(first, 0) :][-2 * len(table.view.palettes) :]


def _waiting(table: Table, seat: Seat) -> tuple[str, Rows]:
    match, view = table.match, table.view
    claim = [status.claim_button(match)] if match.overdue else []
    if view.seat in view.out:
        return (_("You will be dealt in again next round.") if view.rules.advanced else ""), [claim]
    text = status.next_to_play(match)
    if match.practice:
        return text, []
    planned, rows = plans.offer(table, seat)
    return lines(text, planned), [*rows, claim]
