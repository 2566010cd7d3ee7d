"""What the screens of every game say of a match: who sits where, the clock and the seals."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.ui import phrases
from bot.ui.buttons import Action, Button, match_button
from bot.ui.caption import Need, Part
from bot.ui.screen import bold, lines
from games.common import locales
from games.core.game import Cause, Turn
from games.matches import queries
from games.matches.models import Match, Seat
from games.matches.queries import AnyTable
from games.players.models import Pace, Player


def seat_names(table: AnyTable) -> list[str]:
    names = phrases.names(table.match)
    return [_("You") if seat == table.seat else name for seat, name in enumerate(names)]


def plain_names(table: AnyTable) -> tuple[str, ...]:
    """For a picture: neither cut nor escaped."""
    names = enumerate(phrases.plain_names(table.match))
    return tuple(_("You") if seat == table.seat else name for seat, name in names)


def departures(table: AnyTable) -> tuple[str, ...]:
    return tuple(map(queries.departure, table.match.seating))


def next_to_play(match: Match) -> str:
    return _("Next to play: %s. I'll message you when it is your turn.") % phrases.mover(match)


def waiting_for(match: Match) -> str:
    return "▶ " + _("%s to play.") % phrases.mover(match)


def heading(
    table: AnyTable, state: str, scores: Sequence[int], allies: Collection[int] = ()
) -> str:
    """The reader's score comes first, then those of the others as they are named."""
    names = enumerate(phrases.names(table.match))
    others = ", ".join(name for seat, name in names if seat != table.seat and seat not in allies)
    who = _("%(match)s against %(others)s") % {"match": table.match, "others": others}
    # A longer heading takes two lines, and must not break inside the score.
    dash = "–" + "\N{WORD JOINER}" * (len(scores) > 2)
    return " · ".join(filter(None, [bold(state), who, dash.join(map(str, scores))]))


def venue(match: Match) -> str:
    """The league or group, if there is one. Not escaped."""
    return queries.cut(str(match.league_name or match.group or ""), 32)


def whereabouts(match: Match, stage: str | None) -> str:
    return " · ".join(filter(None, [phrases.as_text(venue(match)), stage]))


def last_chance(seat: Seat) -> Part:
    text = _("⚠️ Your time ran out. If it does again, you are out of the match.")
    return Part(
        Need.NOTE, text if seat.missed_turns else None, _("⚠️ Another time-out forfeits the match.")
    )


def deadline(match: Match, reader: Player) -> Part:
    """The mover's own clock, in words that stay true while the message stands."""
    clock, brief = match.clock, None
    if match.paused:
        brief = _("⏸ Paused")
    elif match.overdue:
        brief = _("⏰ Out of time")
    elif reader.away_until and match.pace != Pace.LIVE:
        brief = _("🏖 On vacation")
    elif clock:
        due = phrases.countdown(clock.deadline, reader)
        return Part(Need.CLOCK, _("⏳ Due %s") % due, f"⏳ {due}")
    return Part(Need.CLOCK, time_left(match, reader), brief)


def claim_button(match: Match) -> Button:
    # Translators: A button: to have the late player lose their turn.
    return match_button(_("Claim the time-out"), Action.CLAIM, match, match.turn_step)


def seal(table: AnyTable) -> str:
    return "🔒 " + _("Seal of this deal: %s") % f"<code>{table.seal}</code>"


def watch(match: Match) -> str | None:
    return phrases.page(_("Watch on the web"), "match", match.page_key)


def sealed(table: AnyTable) -> str:
    """How to check that the deal was fair. The salt is no secret once the match is over."""
    match = table.match
    return lines(seal(table), salt(match) if match.ended_at else watch(match))


def salt(match: Match) -> str:
    """For a match that is over."""
    return lines("🔑 " + _("Salt of the seals: %s") % f"<code>{match.salt}</code>", replay(match))


def replay(match: Match) -> str | None:
    return phrases.page(_("Replay and check the deals"), "match", match.page_key)


def time_used(table: AnyTable) -> str | None:
    """In a league, where it can decide the match, once it is long enough to."""
    match, hour = table.match, timedelta(hours=1)
    if not match.league_name or all(seat.time_used < hour for seat in match.staying):
        return None
    seats = zip(match.seating, seat_names(table), strict=True)
    used = (f"{name} {seat.time_used // hour}" for seat, name in seats if not seat.resigned)
    return "⏱ " + _("Hours used: %s.") % ", ".join(used)


def time_left(match: Match, reader: Player | None) -> str | None:
    """The state of the mover's clock."""
    clock, away = match.clock, match.mover_seat.player.away_until
    if match.paused:
        return _("⏸ Paused. /resume starts the clock again.")
    if match.overdue:
        return _("⏰ Out of time, but the turn can still be played until someone claims it.")
    if away and match.pace != Pace.LIVE:
        return _("🏖 On vacation until %s.") % phrases.moment(away, reader)
    if clock is None:
        return None
    said = {
        "left": phrases.duration(clock.left(timezone.now())),
        "deadline": phrases.moment(clock.deadline, reader),
    }
    if reader is None:
        return _("⏳ Until %(deadline)s.") % said
    return _("⏳ %(left)s left, until %(deadline)s.") % said


def recent(
    table: AnyTable, turns: Iterable[tuple[Turn, Cause]], deeds: Callable[[Turn, Cause], list[str]]
) -> str:
    names = seat_names(table)
    told = (
        locales.labelled(names[turn.seat], locales.listed(deeds(turn, cause))) + "."
        for turn, cause in turns
    )
    return lines(*told)
