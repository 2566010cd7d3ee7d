"""What the app is sent: one table as its player sees it, and the turns that wait besides."""

from django.utils import timezone
from django.utils.translation import get_language

from bot.catalogue import PRESENTERS
from bot.miniapp import stamps
from bot.miniapp.stamps import Ticket, Viewer
from bot.ui import league_result, results, status
from bot.ui.screen import lines, plain
from games.core.reading import Json
from games.matches import play, queries
from games.matches.models import Match, Seat, Status
from games.matches.queries import AnyTable
from games.players.models import Pace, Player
from games.talk import queries as talk

MOST_REMARKS = 30


def turns(player: Player) -> list[Match]:
    """The most urgent first."""
    needed = "pace", "practice", "turn_began", "runs_from", "alarm", "wake_at"
    return sorted(Match.objects.filter(mover=player).only(*needed), key=queries.urgency)


def of(player: Player, match: Match | None, waiting: list[Match]) -> Json:
    """The caller has checked that the match has begun, and that they have a seat in it."""
    assert player.telegram_id is not None
    last_remark = stamps.last_remarks([match.pk]).get(match.pk) if match else None
    stamp = stamps.of(match, last_remark, [each.pk for each in waiting])
    viewer = Viewer(player.pk, match.pk if match else 0)
    others = [each for each in waiting if each != match and not each.practice]
    return {
        "language": get_language(),
        "ticket": Ticket(viewer, match.step_count if match else 0, stamp).written(
            player.telegram_id
        ),
        "waiting": [{"match": each.pk, "live": each.pace == Pace.LIVE} for each in others],
        "table": match and _table(queries.table(match, player), talked=bool(last_remark)),
    }


def _table(table: AnyTable, *, talked: bool) -> Json:
    match = table.match
    assert table.seat is not None
    seat, running = match.seating[table.seat], match.status == Status.RUNNING
    playing = running and not seat.resigned
    return {
        "match": match.pk,
        "game": match.game,
        "venue": status.venue(match),
        "stepCount": match.step_count,
        "round": table.round,
        "seat": table.seat,
        "names": queries.names(match),
        "mover": match.mover_seat.number if running else None,
        "playing": playing,
        # As in the chat, a move here does not lead on to the next match.
        "holds": match.pace == Pace.LIVE or match.practice or bool(seat.here_until),
        "linedUp": seat.lined_up,
        "mayLineUp": playing and play.may_line_up(match, seat.player),
        "lastChance": playing and bool(seat.missed_turns),
        "clock": clock(match) if running else None,
        "result": None if running else _result(match, seat),
        "talk": _talk(match, seat, talked=talked),
        "board": PRESENTERS[match.game].app_table(table),
    }


def clock(match: Match) -> Json:
    """The mover's. The deadline is given in seconds from now, as a phone's clock may be wrong."""
    running = match.clock
    away = match.mover_seat.player.away_until and match.pace != Pace.LIVE
    return {
        "paused": match.paused,
        "away": bool(away),
        "dueIn": running and max(round((running.deadline - timezone.now()).total_seconds()), 0),
    }


def _result(match: Match, own: Seat) -> Json:
    placed = sorted(match.seating, key=lambda seat: seat.place or len(match.seating))
    return {
        "places": [
            {
                "seat": seat.number,
                "place": seat.place,
                "score": seat.score,
                "departure": queries.departure(seat),
            }
            for seat in placed
        ],
        "notes": plain(lines(results.outweighed(match), league_result.told(match, own.player))),
    }


def _talk(match: Match, seat: Seat, *, talked: bool) -> Json | None:
    if not (talk.company(match, seat.player) and talk.allowed(match)):
        return None
    latest = talk.heard(match, seat.player).order_by("-pk")[:MOST_REMARKS] if talked else []
    seats = {each.player_id: each.number for each in match.seating}
    remarks = [
        {"id": each.pk, "seat": seats[each.speaker_id], "words": each.words} for each in latest
    ]
    return {"remarks": remarks[::-1]}
