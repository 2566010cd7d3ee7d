"""A player's record over all their matches, in leagues or not."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import F

from games.catalogue import GAMES
from games.leagues.scoring.tally import Record
from games.matches.models import Seat
from games.players.models import Group, Player


@dataclass
class Stats(Record[Player]):
    # By game, and then by the rule that they were won under.
    rounds_won: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def stats(player: Player, group: Group | None = None) -> Stats:
    """Over every match between people that has a result; in a group, only over that group's."""
    own = player.seats.filter(place__isnull=False).exclude(match__seats__player__level__gt="")
    own = own.filter(match__group=group) if group else own
    seats = Seat.objects.filter(match__in=own.values("match")).select_related("player")
    seats = seats.annotate(game=F("match__game")).order_by("match", "number")
    found = Stats()
    parts = player.participants.select_related("fixture")
    missed = {part.fixture.match_id for part in parts if not part.present}
    for (match, game), (*table,) in groupby(seats, lambda seat: (seat.match_id, seat.game)):
        mine = next(seat for seat in table if seat.player == player)
        own_side = next(side for side in GAMES[game].sides(len(table)) if mine.number in side)
        rivals = {seat.player: seat.place for seat in table if seat.number not in own_side}
        found.add(mine.place, rivals, present=match not in missed)
    won = own.filter(match__rounds__winner=F("number"))
    for game, rule in won.values_list("match__game", "match__rounds__rule"):
        found.rounds_won[game][rule] += 1
    return found
