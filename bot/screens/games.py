"""Lists of a player's matches."""

from collections.abc import Callable, Iterable

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.ui import phrases
from bot.ui.buttons import Action, button, match_button
from bot.ui.screen import Screen, bold, grid, lines, paragraphs
from games.common.refusal import quoted
from games.matches import queries
from games.matches.models import Match, Status
from games.players.models import Player

# Telegram takes 4,096 characters and 100 pieces of markup in a message.
MOST_LISTED = 20


def games(player: Player) -> Screen:
    matches = sorted(queries.under_way(player), key=lambda match: match.mover_id != player.pk)
    if not matches:
        return Screen(_("You are in no match just now."), [[button(_("New table"), Action.NEW)]])
    return _list(_("Your matches"), matches, player)


def reminder(player: Player) -> Screen | None:
    matches = [match for match in queries.waiting_for(player) if not match.paused]
    heading = ngettext(
        "⏰ %d match is waiting for you", "⏰ %d matches are waiting for you", len(matches)
    )
    return _list(heading % len(matches), matches, player) if matches else None


def _list(heading: str, matches: list[Match], player: Player) -> Screen:
    shown, more = matches[:MOST_LISTED], matches[MOST_LISTED:]
    rest = _("Also: %s") % ", ".join(map(str, more)) if more else None
    buttons = [
        match_button(
            f"▶ {match}" if match.mover_id == player.pk else str(match), Action.HAND, match
        )
        for match in shown
    ]
    entries = (_entry(match, player) for match in shown)
    return Screen(paragraphs(bold(heading), *entries, rest), grid(buttons, 4))


def _entry(match: Match, player: Player) -> str:
    seats = zip(match.seating, phrases.names(match), strict=True)
    others = [name for seat, name in seats if seat.player != player]
    said = {"match": match.title, "others": phrases.listed(others)}
    title = _("%(match)s with %(others)s") % said
    return lines(title if others else match.title, _state(match, player))


def _state(match: Match, player: Player) -> str:
    if match.status == Status.LOBBY:
        return _("Not begun")
    if match.mover_id != player.pk:
        return _("Waiting for %s") % phrases.mover(match)
    if match.overdue:
        return "▶ " + bold(_("Your turn, and your time has run out"))
    left = match.clock and " · " + _("%s left") % phrases.duration(match.clock.left(timezone.now()))
    return "▶ " + bold(_("Your turn")) + (left or "")


def which(
    matches: Iterable[Match], act: str, action: Action, args: Callable[[Match], Iterable[object]]
) -> Screen:
    """Asks which match a command meant."""
    shown, buttons = list(matches)[:MOST_LISTED], []
    for match in shown:
        name = match.title if any(each.game != match.game for each in shown) else match
        label = f"{name} {', '.join(queries.names(match, 12))}"
        buttons.append(match_button(label, action, match, *args(match)))
    text = _("Which match? Tap one for %s, or add its number to the command.") % quoted(act)
    return Screen(text, [[each] for each in buttons])
