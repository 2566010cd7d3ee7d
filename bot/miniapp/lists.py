"""The app's list: a player's matches, and how their leagues stand."""

from django.urls import reverse

from bot.miniapp import state
from bot.ui import status
from games.core.reading import Json
from games.leagues import queries as leagues
from games.leagues.models import League
from games.leagues.scoring import points
from games.leagues.scoring.snapshots import Standing, snapshot
from games.matches import queries
from games.matches.models import Match, Status, read_outages
from games.players.models import Player

MOST_RUNNING, MOST_ENDED, MOST_LEAGUES = 60, 5, 10
TOP_ROWS, ROWS_AROUND = 8, 1


def of(player: Player) -> Json:
    running = list(queries.running(player).values_list("pk", flat=True)[:MOST_RUNNING])
    over = player.seats.filter(match__status__in=(Status.FINISHED, Status.DECIDED))
    ended = list(over.order_by("-match__ended_at").values_list("match", flat=True)[:MOST_ENDED])
    found = queries.with_seats([*running, *ended])
    going = [found[pk] for pk in running if found[pk].mover_id]
    read_outages(going)
    going.sort(key=lambda each: (each.mover_id != player.pk, queries.urgency(each)))
    theirs = leagues.of_player(player).filter(archived_at=None)[:MOST_LEAGUES]
    return {
        "matches": [_match(each, player) for each in (*going, *(found[pk] for pk in ended))],
        "leagues": list(filter(None, (_league(each, player) for each in theirs))),
    }


def _match(match: Match, player: Player) -> Json:
    own = match.seat_of(player)
    assert own is not None
    return {
        "match": match.pk,
        "title": match.options.game.title,
        "venue": status.venue(match),
        "seat": own.number,
        "names": queries.names(match),
        "scores": [seat.score for seat in match.seating],
        "mover": match.mover_seat.number if match.mover_id else None,
        "clock": state.clock(match) if match.mover_id else None,
        "places": [seat.place for seat in match.seating],
    }


def _league(league: League, player: Player) -> Json | None:
    """The top of their division, and the rows around their own."""
    if (season := league.latest_played) is None:
        return None
    entry = season.entries.filter(player=player).first()
    standings = snapshot(season).by_entry
    division = standings[entry.pk].division if entry and entry.pk in standings else 1
    rows = [each for each in standings.values() if each.division == division]
    at = next((n for n, each in enumerate(rows) if entry and each.entry == entry.pk), 0)
    shown = [each for n, each in enumerate(rows) if n < TOP_ROWS or abs(n - at) <= ROWS_AROUND]
    entries = season.entries.select_related("player").in_bulk([each.entry for each in shown])
    current = season.current_round

    def row(each: Standing) -> Json:
        return {
            "place": each.place,
            "name": league.name_of(entries[each.entry].player),
            "own": entries[each.entry] == entry,
            "played": each.played,
            "figure": str(each.rating or "–")
            if season.setup.ladder
            else points.written(each.points),
            "zone": each.zone,
        }

    return {
        "name": league.name,
        "season": season.number,
        "kind": "cup" if season.setup.cup else "ladder" if season.setup.ladder else "table",
        "stage": str(current) if current else None,
        "division": division if snapshot(season).divisions > 1 else None,
        "among": len(rows),
        "page": reverse("pages:league", args=[league.page_key]),
        "rows": [] if season.setup.cup else list(map(row, shown)),
    }
