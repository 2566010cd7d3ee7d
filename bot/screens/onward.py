"""What the sitting adds to a hand or a result: the move just made, and the ways on."""

from dataclasses import replace

from django.utils.translation import gettext as _

from bot.catalogue import PRESENTERS
from bot.ui import phrases
from bot.ui.buttons import Action, Button, button, match_button
from bot.ui.screen import Screen, lines, paragraphs
from games.matches.models import Match
from games.matches.queries import AnyTable


def after_move(screen: Screen, left: AnyTable) -> Screen:
    """The line has no match number, so that a reply to the message means the match on show."""
    own = [(turn, cause) for turn, cause in left.turns if turn.seat == left.seat]
    if not own:
        return screen
    deeds = PRESENTERS[left.match.game].did(*own[-1])
    done = "<i>✓ " + _("Last match: %s.") % deeds + "</i>"
    return replace(screen, text=paragraphs(done, screen.text), caption=lines(done, screen.caption))


def from_hand(screen: Screen, table: AnyTable, more: int, back: Match | None) -> Screen:
    match, row = table.match, []
    assert table.seat is not None
    player = match.seating[table.seat].player
    if back:
        label = f"‹ {back} {phrases.opponents(back, player, 10)}"
        row.append(match_button(label, Action.SHOW, back))
    if more:
        label = _("Skip · %d more ›") if match.mover_id == player.pk else _("Next · %d waiting ›")
        row.append(match_button(label % more, Action.SKIP, match, match.step_count))
    elif match.mover_id != player.pk and not match.practice:
        row.append(button(_("My matches"), Action.PAGE, "games"))
    return replace(screen, rows=[*screen.rows, row])


def from_result(screen: Screen, more: int) -> Screen:
    row: list[Button] = [button(_("Next · %d waiting ›") % more, Action.NEXT)] if more else []
    return replace(screen, rows=[*screen.rows, row])
