"""Ends the stay of a player who is no longer doing anything."""

from django.utils import timezone

from bot.models import Sitting
from games.matches import gathering
from games.matches.models import Seat


def review(pk: int) -> None:
    seat = Seat.objects.get(pk=pk)
    acts = Sitting.objects.filter(player=seat.player_id).values_list("acted_at", flat=True)
    gathering.review_stay(seat, timezone.now() if seat.player.in_app else acts.first())
