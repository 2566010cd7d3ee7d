"""What was done to a league, and by whom."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.leagues.models.fixtures import Fixture
from games.leagues.models.leagues import League
from games.players.models import Player


class Act(models.Model):
    """Something that an organiser, or the league itself, did. `acts.text` puts it into words."""

    # None for what the operator did to a player's account.
    league = models.ForeignKey(League, models.PROTECT, null=True, related_name="acts")
    verb = models.CharField(max_length=20)
    said = models.JSONField(default=dict)
    # People are named by reference, so that someone who is forgotten is forgotten here too.
    about = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    other = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    fixture = models.ForeignKey(Fixture, models.SET_NULL, null=True, related_name="acts")
    by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    by_account = models.CharField(max_length=150, blank=True)  # for someone with a password
    reason = models.CharField(max_length=300, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("history entry")
        verbose_name_plural = _("history")

    def __str__(self) -> str:
        return self.verb


class Alias(models.Model):
    """A name by which a reason may know someone, who can since have been renamed or merged."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.name


class Confirmation(models.Model):
    """A confirmation that has been acted on, and is not acted on again."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return self.digest


class Login(models.Model):
    """An organiser's way into the admin."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    link_digest = models.CharField(max_length=64, blank=True, db_index=True)
    link_expires_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.player)
