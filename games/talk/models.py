from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.matches.models import Match
from games.players.models import Player

LONGEST = 200


class Phrase(models.TextChoices):
    """Their values are stored, so that each reader gets their own language."""

    LUCK = "luck", _("Good luck!")
    NICE = "nice", _("Nice move!")
    OUCH = "ouch", _("Ouch!")
    GAME = "game", _("Good game!")
    THANKS = "thanks", _("Thanks!")
    AGAIN = "again", _("Another one?")


class Remark(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    speaker = models.ForeignKey(Player, models.CASCADE, related_name="+")
    phrase = models.CharField(max_length=8, blank=True)
    text = models.CharField(max_length=LONGEST, blank=True)  # if it is no ready phrase
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"remark {self.pk} in #{self.match_id}"

    @property
    def words(self) -> str:
        return str(Phrase(self.phrase).label) if self.phrase else self.text


class Mute(models.Model):
    """A reader is shown no talk of this speaker's or, without one, of anybody's."""

    reader = models.ForeignKey(Player, models.CASCADE, related_name="+")
    speaker = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.reader} mutes {self.speaker or 'all'}"
