"""Ends the stay of a player who is no longer doing anything."""

from bot.models import Sitting
from games.matches import gathering
from games.matches.models import Seat


def review(pk: int) -> None:
    seat = Seat.objects.get(pk=pk)
    acts = Sitting.objects.filter(player=seat.player_id).values_list("acted_at", flat=True)
    gathering.review_stay(seat, acts.first())
