"""Playing now: the call, the ways to make and answer one, and who is here."""

from datetime import UTC, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.screens.talk import named
from bot.ui import phrases
from bot.ui.buttons import Action, Button, match_button
from bot.ui.screen import Rows, Screen, lines
from games.common import locales
from games.matches import gathering
from games.matches.models import Match, Seat, Status
from games.players.models import Player

EVENING = time(20)


def presence(match: Match, reader: Player) -> str:
    """Who is here, and who is coming. Empty for most hands."""
    here, at = gathering.here(match), match.meet_at
    if match.status != Status.RUNNING or not (here or at):
        return ""

    def some(text: str, seats: list[Seat]) -> str:
        return text % _names(match, seats, reader) if seats else ""

    busy = [seat for seat in match.people if seat.busy and seat.player != reader and here]
    now = [some(_("🟢 Here: %s"), here), some(_("Not now: %s"), busy)]
    later = [
        f"🕗 {_when(at, reader)}" if at else "",
        some("✓ %s", [seat for seat in match.people if at and seat.coming]),
        some("✗ %s", [seat for seat in match.people if at and seat.coming is False]),
    ]
    return lines(*(" · ".join(filter(None, parts)) for parts in (now, later)))


def _names(match: Match, seats: list[Seat], reader: Player) -> str:
    names = phrases.names(match, 12)
    return ", ".join(
        # Translators: Stands in place of the reader's name, as a label: "You: played R7".
        _("You") if seat.player == reader else names[match.seating.index(seat)]
        for seat in seats
    )


def _when(at: datetime, reader: Player) -> str:
    """It is within a week. Without a zone of theirs, their app converts it."""
    if not reader.time_zone:
        fallback = locales.moment(at, "E") + " UTC"
        return f'<tg-time unix="{int(at.timestamp())}" format="wt">{fallback}</tg-time>'
    return locales.moment(at.astimezone(ZoneInfo(reader.time_zone)), "E")


def calls(match: Match, player: Player) -> Rows:
    """For the page behind the hand."""
    seat = match.seat_of(player)
    assert seat is not None
    if seat.here_until:
        now = match_button(_("I have to go"), Action.HERE, match, "no")
    elif gathering.here(match) or not gathering.may_call(match, seat):
        now = _here_button(match)
    else:
        now = match_button(_("🟢 Playing now"), Action.NOW, match, "")
    answers = []
    if match.meet_at and match.meet_by == seat.number:
        answers = [match_button(_("Withdraw the time"), Action.NOW, match, "off")]
    elif at := match.meet_at:
        yes, no = _answers(match, at, Action.HERE)
        answers = [yes, no] if seat.coming is None else [no] if seat.coming else [yes]
    times = _ready_times(match, player) if gathering.may_propose(match, seat) else []
    return [[now, *answers], times]


def _ready_times(match: Match, player: Player) -> list[Button]:
    times = {_("In 15 min"): "+15", _("In 1 hour"): "+60"}
    if player.time_zone:
        now = timezone.now().astimezone(ZoneInfo(player.time_zone))
        evening = datetime.combine(now, EVENING, now.tzinfo)
        evening += timedelta(days=evening <= now)
        times[_when(evening, player)] = str(int(evening.timestamp()))
    else:
        times[_("In 3 hours")] = "+180"
    return [match_button(label, Action.NOW, match, when) for label, when in times.items()]


def _here_button(match: Match) -> Button:
    return match_button(_("🟢 I'm here"), Action.HERE, match, "yes")


def _answers(match: Match, at: datetime, action: Action = Action.COMING) -> list[Button]:
    stamp = int(at.timestamp())
    return [
        match_button(_("I'll be there"), action, match, "yes", stamp),
        match_button(_("I can't"), action, match, "no", stamp),
    ]


def call(match: Match, reader: Player, data: dict[str, Any]) -> Screen | None:
    """None if it no longer matters."""
    seat = match.seat_of(reader)
    if match.status != Status.RUNNING or seat not in match.people:
        return None
    said = {"match": phrases.title(match)}
    answers = [_here_button(match), match_button(_("Not now"), Action.COMING, match, "no")]
    if "coming" in data:
        others = [match.seating[number] for number in data["coming"] if number != seat.number]
        who = _("Nobody else has said yes.")
        if others:
            who = _("Also coming: %s.") % _names(match, others, reader)
        return Screen(lines(_("🕗 It is time to play %(match)s.") % said, who), [answers])
    said["name"], harmless = phrases.names(match)[data["by"]], _("The clocks do not change.")
    if "withdrawn" in data:
        said["time"] = phrases.moment(datetime.fromtimestamp(data["withdrawn"], UTC), reader)
        return Screen(_("✗ %(name)s no longer proposes to play %(match)s on %(time)s.") % said)
    if "at" not in data:
        text = _("🟢 %(name)s is playing %(match)s now. Are you in?") % said
        stands = match.seating[data["by"]].here_until and not seat.here_until
        return Screen(lines(text, harmless), [answers]) if stands else None
    at = datetime.fromtimestamp(data["at"], UTC)
    said["time"] = phrases.moment(at, reader)
    text = _("🕗 %(name)s proposes to play %(match)s on %(time)s.") % said
    text = lines(text, _("This replaces the earlier time.") if data["instead"] else None, harmless)
    return Screen(text, [_answers(match, at)]) if match.meet_at == at else None


def proposed(match: Match, reader: Player, at: datetime) -> Screen:
    said = {"match": phrases.title(match), "time": phrases.moment(at, reader)}
    text = _("🕗 I have proposed %(time)s for %(match)s. Your hand shows who is coming.")
    undo = _("To withdraw it: /now cancel")
    return Screen(lines(text % said, phrases.as_text(unreached(match, reader)), undo))


def unreached(match: Match, reader: Player) -> str:
    """Plain text, and empty if everyone can be reached."""
    seats = [seat for seat in gathering.out_of_reach(match) if seat.player != reader]
    return _("I can't reach %s.") % named(match, seats) if seats else ""


def answered(match: Match, reader: Player, at: datetime, *, coming: bool) -> Screen:
    """With the other answer, for a change of mind."""
    said = {"match": phrases.title(match), "time": phrases.moment(at, reader)}
    yes, no = _answers(match, at)
    if coming:
        return Screen(_("✓ %(time)s for %(match)s. I'll tell you when it is time.") % said, [[no]])
    return Screen(_("✗ You can't make %(time)s for %(match)s.") % said, [[yes]])


def declined(match: Match) -> Screen:
    text = _("The table of %s can see that you can't play now.") % phrases.title(match)
    return Screen(text, [[_here_button(match)]])
