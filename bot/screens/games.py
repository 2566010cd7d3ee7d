"""Lists of a player's matches, the home screen first."""

from collections.abc import Callable, Collection, Iterable
from datetime import timedelta
from itertools import groupby

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.screens import talk
from bot.ui import phrases
from bot.ui.buttons import Action, Button, button, match_button
from bot.ui.screen import Screen, bold, grid, lines, paragraphs
from games.common.refusal import quoted
from games.matches import overview, queries
from games.matches.models import Match, Status
from games.matches.options import Options
from games.players.models import Pace, Player

ON_A_PAGE, MOST_LISTED = 8, 20
NAME_WIDTH = 12


def home(player: Player, unseen: Collection[int], page: int = 0) -> Screen:
    """`unseen` are the matches whose result has yet to be shown."""
    ended = overview.past(player)
    matches = overview.under_way(player)
    turns = sum(match.mover_id == player.pk for match in matches)
    matches[turns:turns] = ended.filter(pk__in=unseen)
    unread = talk.unread(player)
    matches += ended.filter(pk__in=unread.difference(unseen))
    page = _nearest(page, len(matches))
    shown = overview.in_full(matches[page * ON_A_PAGE :][:ON_A_PAGE])
    parts = [
        lines(bold(heading), *(_entry(match, player, unread) for match in alike))
        for heading, alike in groupby(shown, lambda match: _heading(match, player, unseen))
    ]
    play = [
        button(_("New table"), Action.NEW),
        # Translators: A button: to play the computer.
        button(_("Practice"), Action.PRACTICE),
        button(_("Puzzle"), Action.PUZZLE),
    ]
    look = [button(_("Leagues"), Action.PAGE, "leagues")]
    if ended.exists():
        look.append(button(_("Past matches"), Action.PAGE, "past", 0))
    text = paragraphs(_title(_("Your matches"), page, len(matches)), *parts)
    return Screen(
        text if matches else _("You are in no match just now."),
        [*_buttons(shown, player, unread), _turning("games", page, len(matches)), play, look],
    )


def past(player: Player, page: int) -> Screen:
    ended = overview.past(player)
    count = ended.count()
    page = _nearest(page, count)
    shown = overview.in_full(list(ended[page * ON_A_PAGE :][:ON_A_PAGE]))
    entries = lines(*(_entry(match, player) for match in shown))
    back = button(_("‹ My matches"), Action.PAGE, "games", 0)
    return Screen(
        paragraphs(_title(_("Past matches"), page, count), entries),
        [*_buttons(shown, player), _turning("past", page, count), [back]],
    )


def reminder(player: Player) -> Screen | None:
    mine = overview.under_way(player)
    turns = [match for match in mine if match.mover_id == player.pk and not match.paused]
    if not turns:
        return None
    heading = ngettext(
        "⏰ %d match is waiting for you", "⏰ %d matches are waiting for you", len(turns)
    )
    shown = overview.in_full(turns[:ON_A_PAGE])
    rest = [button(_("My matches"), Action.PAGE, "games")] if turns[ON_A_PAGE:] else []
    text = lines(bold(heading % len(turns)), *(_entry(match, player) for match in shown))
    return Screen(text, [*_buttons(shown, player), rest])


def _pages(count: int) -> int:
    return max(-(-count // ON_A_PAGE), 1)


def _nearest(page: int, count: int) -> int:
    """The list may have shrunk since a button was made."""
    return min(page, _pages(count) - 1)


def _title(title: str, page: int, count: int) -> str:
    return bold(title) + (f" · {page + 1}/{_pages(count)}" if count > ON_A_PAGE else "")


def _turning(name: str, page: int, count: int) -> list[Button]:
    ways = {page - 1: _("‹ Previous"), page + 1: _("More ›")}
    return [
        button(label, Action.PAGE, name, to)
        for to, label in ways.items()
        if 0 <= to < _pages(count)
    ]


def _heading(match: Match, player: Player, unseen: Collection[int]) -> str:
    if match.ended_at:
        return "🏁 " + _("New results") if match.pk in unseen else _("Table talk")
    if match.status == Status.LOBBY:
        return _("Not begun")
    return "▶ " + _("Your turn") if match.mover_id == player.pk else _("Their turn")


def _entry(match: Match, player: Player, unread: Collection[int] = ()) -> str:
    """One line on a phone, for two players."""
    others = []
    for seat, name in zip(match.seating, phrases.names(match, NAME_WIDTH), strict=True):
        if seat.player != player:
            one_of_several = seat.player_id == match.mover_id and len(match.seating) > 2
            others.append("▶" + name if one_of_several else name)
    game = match.title if match.game != Options().game.name else str(match)
    state = _outcome(match, player) if match.ended_at else _time_left(match)
    who = f"{game} {', '.join(others)}".strip() + (" 💬" if match.pk in unread else "")
    return " · ".join(filter(None, [who, _scores(match, player), state]))


def _scores(match: Match, player: Player) -> str | None:
    """Their own first, then the others' in the order of the names."""
    seats = sorted(match.seating, key=lambda seat: seat.player != player)
    own, *others = (str(seat.score).replace("-", "−") for seat in seats)
    return "–".join([bold(own), *others]) if any(seat.score for seat in seats) else None


def _time_left(match: Match) -> str | None:
    if match.paused:
        return _("⏸ paused")
    if (clock := match.clock) is None:
        return None
    if not (left := clock.left(timezone.now())):
        return _("⏰ out of time")
    if match.mover_seat.player.away_until and match.pace != Pace.LIVE:
        return _("🏖 on vacation")
    # The moments spent on delivery should not make 72 hours read as 71.
    hours, minutes = divmod((left + timedelta(seconds=10)) // timedelta(minutes=1), 60)
    if hours:
        return _("⏳ %d h") % hours
    return _("⏳ %d min") % minutes if minutes else _("⏳ %d s") % left.seconds


def _outcome(match: Match, player: Player) -> str | None:
    seat, places = match.seat_of(player), [seat.place for seat in match.seating]
    if seat is None or seat.place is None:
        return None
    if len(set(places)) == 1:
        # Translators: Of a match: it was a tie.
        return _("drawn")
    if seat.place == 1:
        return _("🏆 won")
    return _("lost") if len(set(places)) == 2 else _("place %d") % seat.place


def _buttons(
    matches: list[Match], player: Player, unread: Collection[int] = ()
) -> list[list[Button]]:
    buttons = []
    for match in matches:
        several = len(match.seating) > 2
        label = f"{match} {phrases.opponents(match, player, 5 if several else NAME_WIDTH)}".strip()
        label += " 💬" if match.pk in unread else ""
        if match.ended_at:
            buttons.append(button(f"🏁 {label}", Action.PAGE, "result", match.pk))
        else:
            mark = "▶ " if match.mover_id == player.pk else ""
            buttons.append(match_button(mark + label, Action.HAND, match))
    return grid(buttons, 2)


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
