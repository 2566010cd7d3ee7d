"""What was done to a league, and by whom."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.leagues.models.fixtures import Fixture
from games.leagues.models.leagues import League, Season
from games.matches.models import new_key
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
    reason = models.TextField(blank=True)  # or the words of an announcement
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


class Draft(models.Model):
    """A verb that was previewed in the chat. Its button has no room for all this."""

    key = models.CharField(max_length=24, unique=True, default=new_key)
    by = models.ForeignKey(Player, models.CASCADE, related_name="drafts")
    row = models.CharField(max_length=20)
    verb = models.CharField(max_length=20)
    values = models.JSONField()
    reason = models.CharField(max_length=300, blank=True)
    stakes = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.verb} {self.row}"


class Flag(models.Model):
    """How far a concern has been followed up, so that nobody is told of it twice."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="flags", db_index=False)
    topic = models.CharField(max_length=20)
    row = models.BigIntegerField()
    noticed_at = models.DateTimeField(default=timezone.now)
    reminded_at = models.DateTimeField(null=True)
    raised_at = models.DateTimeField(null=True)  # from then on it is for the organisers
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="flagged_once", fields=["season", "topic", "row"])
        ]

    def __str__(self) -> str:
        return f"{self.topic} {self.row}"


class Login(models.Model):
    """An organiser's way into the admin."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    link_digest = models.CharField(max_length=64, blank=True, db_index=True)
    link_expires_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.player)
