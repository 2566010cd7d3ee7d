"""Seats kept for people, and people who take no challenges from someone."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.matches.models.matches import Match
from games.players.models import Player


class Challenge(models.Model):
    """A seat kept for one person. A table that has any is closed to everyone else."""

    class Answer(models.TextChoices):
        NONE = ""
        ACCEPTED = "accepted"
        DECLINED = "declined"

    match = models.ForeignKey(Match, models.CASCADE, related_name="challenges")
    challenger = models.ForeignKey(Player, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # A stranger, as the challenger named them, until they answer or the lobby ends.
    telegram_id = models.BigIntegerField(null=True)
    username = models.CharField(max_length=64, blank=True)  # in small letters
    name = models.CharField(max_length=130, blank=True)
    messaged = models.BooleanField(default=False)  # in private
    answer = models.CharField(max_length=8, choices=Answer, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.player or self.name or f"@{self.username}")

    @staticmethod
    def to(player: Player) -> Q:
        stranger = Q(telegram_id=player.telegram_id or 0)
        if player.username:
            stranger |= Q(username=player.username.lower())
        return Q(player=player) | Q(stranger, player=None)


class Stop(models.Model):
    """A player takes no challenges from this challenger."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    challenger = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_stop", fields=["player", "challenger"])]

    def __str__(self) -> str:
        return f"{self.player} stops {self.challenger}"
