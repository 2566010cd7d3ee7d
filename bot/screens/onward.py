"""What the sitting adds to a hand or a result: the move just made, and the ways on."""

from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from bot.catalogue import PRESENTERS
from bot.ui import phrases
from bot.ui.buttons import Action, Button, button, links, match_button
from bot.ui.illustrated import fitted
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
    # Translators: The deeds are the reader's last turn: "played R7 and discarded B3".
    done = "<i>✓ " + _("Against %(names)s: %(deeds)s.") % said + "</i>"
    return replace(
        screen, text=paragraphs(done, screen.text), caption=fitted(lines(done, screen.caption))
    )


class Line(NamedTuple):
    """What waits besides the match on show."""

    turns: int = 0
    results: int = 0
    live: bool = False  # whether the next turn is a live match's

    def label(self, *, skipping: bool) -> str:
        if self.live:
            return _("⏱ Live turn · %d waiting ›") % self.turns
        said = {"turns": self.turns, "results": self.results}
        if self.turns and self.results:
            return (
                # Translators: A button: more matches in which it is the reader's turn, and new
                # results.
                ngettext(
                    "%(turns)d more · %(results)d result ›",
                    "%(turns)d more · %(results)d results ›",
                    self.results,
                )
                % said
            )
        if self.results:
            return ngettext("%d result ›", "%d results ›", self.results) % self.results
        return (_("Skip · %d more ›") if skipping else _("Next · %d waiting ›")) % self.turns


def from_hand(
    screen: Screen, match: Match, player: Player, line: Line, back: Button | None
) -> Screen:
    row = [back] if back else []
    if any(line):
        label = line.label(skipping=match.mover_id == player.pk)
        row.append(match_button(label, Action.SKIP, match, match.step_count))
    elif match.mover_id != player.pk and not match.practice:
        row.append(button(_("My matches"), Action.PAGE, "games"))
    if not links.has_app:
        return replace(screen, rows=[*screen.rows, row])
    last = [[open_table(match)], row] if len(row) > 1 else [[open_table(match), *row]]
    return replace(screen, rows=[*screen.rows, *last])


def open_table(match: Match) -> Button:
    # Translators: A button that opens this match in the app. "Open a table" starts a new one.
    return Button(_("Open table"), url=links.app(match, get_language() or ""), opens_app=True)


def from_result(screen: Screen, line: Line, back: Button | None = None) -> Screen:
    row = [back] if back else []
    if any(line):
        row.append(button(line.label(skipping=False), Action.NEXT))
    return replace(screen, rows=[*screen.rows, row])


def way_back(match: Match, player: Player) -> Button:
    return match_button(_label_back(match, player), Action.SHOW, match)


def _label_back(match: Match, player: Player) -> str:
    opponents = phrases.opponents(match, player, 10)
    if match.practice or not play.may_line_up(match, player):
        return f"‹ {match} {opponents}"
    # Half a row holds one name.
    return _("‹ Plan vs %s") % opponents if len(match.seating) == 2 else _("‹ Plan in %s") % match
