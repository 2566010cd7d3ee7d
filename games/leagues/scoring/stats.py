"""A player's record over all their matches, in leagues or not."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import F

from games.catalogue import GAMES
from games.leagues.scoring.tally import Tally
from games.matches.models import Seat
from games.players.models import Group, Player


@dataclass
class Stats:
    played: int = 0
    won: int = 0  # outright, as in the standings
    against: defaultdict[Player, Tally] = field(default_factory=lambda: defaultdict(Tally))
    # By game, and then by the rule that they were won under.
    rounds_won: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def stats(player: Player, group: Group | None = None) -> Stats:
    """Over every match between people that has a result; in a group, only over that group's."""
    own = player.seats.filter(place__isnull=False).exclude(match__seats__player__level__gt="")
    own = own.filter(match__group=group) if group else own
    seats = Seat.objects.filter(match__in=own.values("match")).select_related("player")
    seats = seats.annotate(game=F("match__game")).order_by("match", "number")
    found = Stats()
    for (_match, game), table in groupby(seats, lambda seat: (seat.match_id, seat.game)):
        _count(found, player, game, list(table))
    won = own.filter(match__rounds__winner=F("number"))
    for game, rule in won.values_list("match__game", "match__rounds__rule"):
        found.rounds_won[game][rule] += 1
    return found


def _count(found: Stats, player: Player, game: str, table: list[Seat]) -> None:
    mine = next(seat for seat in table if seat.player == player)
    own_side = next(side for side in GAMES[game].sides(len(table)) if mine.number in side)
    leads = {
        seat.player: (seat.place or 0) - (mine.place or 0)
        for seat in table
        if seat.number not in own_side
    }
    found.played += 1
    found.won += all(lead > 0 for lead in leads.values())
    for rival, lead in leads.items():
        found.against[rival].add(lead)
