"""A player's time zone, quiet hours, vacation and streak of puzzles."""

import re
from datetime import date, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal, quoted
from games.players import quiet, zones
from games.players.cities import City
from games.players.models import Player
from games.players.services import change
from games.players.spelling import fold
from games.players.typed_words import FROM, O_CLOCK, UNTIL, any_of

VACATION_DAYS_A_YEAR = 21

_O_CLOCK = any_of(O_CLOCK)
_HOUR = rf"([01]?\d|2[0-4])(?:(?:[:.]|{_O_CLOCK})?([0-5]\d))?\s*(?:([ap])\.?m\.?|{_O_CLOCK})?"
_HOURS = re.compile(
    rf"(?:{any_of(FROM)} )?{_HOUR}\s*(?:[-–—]|{any_of(UNTIL)}|\s)\s*{_HOUR}", re.ASCII
)


def set_time_zone(player: Player, name: str) -> tuple[City | None, list[City]]:
    """Gives the place that was taken, unless that is in doubt, and its namesakes."""
    choices = zones.meant(name)
    if not choices:
        raise Refusal(_("I don't know the time zone %s.") % quoted(name), "unknown-zone")
    if not zones.obvious(choices):
        return None, choices
    change(player, time_zone=choices[0].zone)
    return choices[0], choices[1:]


def set_quiet_hours(player: Player, text: str) -> None:
    if text.strip().lower() == "off":
        change(player, quiet_from=None, quiet_until=None)
        return
    found = _HOURS.fullmatch(fold(text).strip())
    if not found:
        raise Refusal(_("Write quiet hours as a start and an end."), "bad-quiet-hours")
    hours = quiet.QuietHours(player.zone, _time(*found.groups()[:3]), _time(*found.groups()[3:]))
    if not timedelta() < hours.length <= quiet.LONGEST:
        most = quiet.LONGEST // timedelta(hours=1)
        raise Refusal(
            ngettext(
                "Quiet hours can last up to %d hour.", "Quiet hours can last up to %d hours.", most
            )
            % most,
            "long-quiet-hours",
        )
    change(player, quiet_from=hours.start, quiet_until=hours.end)


def _time(hour: str, minute: str | None, half: str | None) -> time:
    hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour) % 24
    return time(hours, int(minute or 0))


def vacation_left(player: Player) -> int:
    taken = player.vacation_days if player.vacation_year == timezone.now().year else 0
    return VACATION_DAYS_A_YEAR - taken


def start_vacation(player: Player, days: int) -> None:
    now, left = timezone.now(), vacation_left(player)
    if player.away_until:
        raise Refusal(_("You are already on vacation."), "already-away")
    if not 1 <= days <= left:
        text = ngettext(
            "You have %d day of vacation left this year.",
            "You have %d days of vacation left this year.",
            left,
        )
        raise Refusal(text % left, "vacation-used")
    change(
        player,
        vacation_until=now + timedelta(days=days),
        vacation_year=now.year,
        vacation_days=VACATION_DAYS_A_YEAR - left + days,
    )


def end_vacation(player: Player) -> None:
    """Whole days not yet begun go back to the allowance."""
    if not (until := player.away_until):
        raise Refusal(_("You are not on vacation."), "not-away")
    unused = (until - timezone.now()).days
    change(player, vacation_until=None, vacation_days=player.vacation_days - unused)


def note_answer(player: Player, day: date, *, solved: bool) -> bool:
    """Gives whether it counted: only the first answer of a day does."""
    if player.puzzle_day == day:
        return False
    unbroken = player.puzzle_streak if player.puzzle_day == day - timedelta(days=1) else 0
    change(player, puzzle_day=day, puzzle_streak=unbroken + 1 if solved else 0)
    return True
