"""What the sitting adds to a hand or a result: the move just made, and the ways on."""

from dataclasses import replace

from django.utils.translation import gettext as _

from bot.catalogue import PRESENTERS
from bot.ui import phrases
from bot.ui.buttons import Action, Button, button, match_button
from bot.ui.screen import Screen, lines, paragraphs
from games.matches import play
from games.matches.models import Match
from games.matches.queries import AnyTable
from games.players.models import Player


def after_move(screen: Screen, left: AnyTable) -> Screen:
    """The line has no match number, so that a reply to the message means the match on show."""
    own = [(turn, cause) for turn, cause in left.turns if turn.seat == left.seat]
    if not own or left.seat is None:
        return screen
    match = left.match
    said = {
        "names": phrases.as_text(phrases.opponents(match, match.seating[left.seat].player, 12)),
        "deeds": PRESENTERS[match.game].did(*own[-1]),
    }
    done = "<i>✓ " + _("Against %(names)s: %(deeds)s.") % said + "</i>"
    return replace(screen, text=paragraphs(done, screen.text), caption=lines(done, screen.caption))


def from_hand(screen: Screen, table: AnyTable, more: int, back: Match | None) -> Screen:
    match, row = table.match, []
    assert table.seat is not None
    player = match.seating[table.seat].player
    if back:
        row.append(match_button(_way_back(back, player), Action.SHOW, back))
    if more:
        label = _("Skip · %d more ›") if match.mover_id == player.pk else _("Next · %d waiting ›")
        row.append(match_button(label % more, Action.SKIP, match, match.step_count))
    elif match.mover_id != player.pk and not match.practice:
        row.append(button(_("My matches"), Action.PAGE, "games"))
    return replace(screen, rows=[*screen.rows, row])


def _way_back(match: Match, player: Player) -> str:
    opponents = phrases.opponents(match, player, 10)
    if match.practice or not play.may_line_up(match, player):
        return f"‹ {match} {opponents}"
    # Half a row holds one name.
    return _("‹ Plan vs %s") % opponents if len(match.seating) == 2 else _("‹ Plan in %s") % match


def from_result(screen: Screen, more: int) -> Screen:
    row: list[Button] = [button(_("Next · %d waiting ›") % more, Action.NEXT)] if more else []
    return replace(screen, rows=[*screen.rows, row])
