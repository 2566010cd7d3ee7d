"""A player's private screen: the board, their rack, and what they can do."""

from contextlib import suppress

from django.utils.translation import gettext as _

from bot.ui import phrases, status
from bot.ui.buttons import Action, match_button
from bot.ui.composing import Composing
from bot.ui.illustrated import Scene, around
from bot.ui.screen import Rows, Screen, lines, paragraphs
from bot.words import bidding, board, placing, tiles
from bot.words.board import Table
from bot.words.packing import ALL_BIDS, unpack
from games.core.game import Cause
from games.words import NoDictionary, Phase, Tiles, Turn, Word


def hand(table: Table, composing: Composing | None = None) -> Screen:
    match, view = table.match, table.view
    assert view.seat is not None
    my_turn, packed = view.turn == view.seat, composing.packed if composing else ""
    if composing and my_turn and packed not in ("", ALL_BIDS):
        with suppress(NoDictionary):
            return _second_screen(table, composing)
    rows: Rows
    if not my_turn:
        prompt = status.next_to_play(match)
        rows = [[status.claim_button(match)] if match.overdue else []]
    elif view.phase is Phase.AUCTION:
        prompt, rows = bidding.ladder(table, whole=packed == ALL_BIDS)
    else:
        prompt, rows = placing.invitation(table)
    questions = [match_button(_("Rules"), Action.RULES, match)]
    if match.practice and my_turn:
        questions.append(match_button(_("Hint"), Action.HINT, match))
    state = _("Your turn") if my_turn else _("Your tiles")
    placing_now = my_turn and view.phase is Phase.PLAY
    return around(
        _with_rack(table),
        lines(status.heading(table, state, board.stage(view)), board.recent(table, news(table))),
        prompt,
        lines(
            status.time_left(match, match.seating[view.seat].player) if my_turn else None,
            status.time_used(table),
            status.sealed(table),
        ),
        rows=[*rows[:-1], [*rows[-1], *questions]] if placing_now else [*rows, questions],
    )


def _second_screen(table: Table, composing: Composing) -> Screen:
    """It leaves out what the first has said, so that its buttons stay in sight."""
    view, step, trying = table.view, unpack(composing.packed), None
    if isinstance(step, Word):
        placed = view.position().place(step)
        (prompt, rows), trying = placing.preview(table, placed), placed.tiles
    elif view.phase is Phase.PLAY:
        prompt, rows = placing.skipping(table)
    else:
        prompt, rows = bidding.confirmation(table, step)
    scene = board.scene(table, trying) if trying else _with_rack(table)
    heading = status.heading(table, _("Your turn"), board.stage(view))
    return around(scene, heading, lines(composing.warning, prompt), rows=rows)


def _with_rack(table: Table) -> Scene:
    """A caption does not repeat the rack in its picture, or the board would scroll out of sight."""
    scene, view = board.scene(table), table.view
    beside = held(table) if len(view.racks) > 1 else lines(*map(_lost, view.lost.values()))
    return Scene(paragraphs(scene.text, held(table)), scene.picture, lines(scene.caption, beside))


def _lost(lost: Tiles) -> str | None:
    return _("Lost: %s") % " ".join(map(tiles.tile, lost)) if lost else None


def held(table: Table) -> str:
    view, names, parts = table.view, phrases.names(table.match), []
    for owner, rack in sorted(view.racks.items(), key=lambda each: each[0] != view.seat):
        label = _("Your rack:") if owner == view.seat else _("You also play for %s:") % names[owner]
        if len(view.racks) > 1 and owner == view.acting:
            label = f"▶ {label}"
        parts += [label, tiles.rack(view.box, rack) or "–", _lost(view.lost[owner])]
    return lines(*parts)


def news(table: Table) -> list[tuple[Turn, Cause]]:
    """What has happened since the player's last turn; that turn too, unless it is theirs again."""
    turns, me = table.turns, table.seat
    mine = max((index for index, (turn, _cause) in enumerate(turns) if turn.seat == me), default=0)
    return turns[mine:][-table.view.players + (table.view.turn == me) :]
