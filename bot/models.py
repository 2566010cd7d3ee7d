from django.db import models
from django.utils import timezone

from games.matches.models import Match


class Update(models.Model):
    """Something that Telegram sent, stored before Telegram is told that it arrived."""

    class State(models.TextChoices):
        WAITING = "waiting"
        HANDLED = "handled"
        FAILED = "failed"

    key = models.CharField(max_length=200, unique=True)
    kind = models.CharField(max_length=40)
    chat = models.BigIntegerField(null=True)
    sender = models.BigIntegerField(null=True)
    payload = models.TextField(blank=True)  # emptied once handled: a tap quotes the hand
    memberships = models.JSONField(default=dict)  # the sender's status in groups, once asked
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    counted = models.BooleanField(default=False)  # towards its sender's flood limit
    digest = models.CharField(max_length=16, blank=True)  # of what it said or did, to know a repeat
    error = models.CharField(max_length=200, blank=True)
    received_at = models.DateTimeField(default=timezone.now, db_index=True)
    due_at = models.DateTimeField(null=True)  # set while Telegram is being asked something

    class Meta:
        indexes = [
            models.Index(fields=["state", "chat"], name="updates_by_state"),
            models.Index(fields=["sender", "received_at"], name="updates_by_sender"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} update {self.pk}"


class Panel(models.Model):
    """The message in a chat that shows a match's table or a hand, and is kept up by edits."""

    chat = models.BigIntegerField()
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20)
    message_id = models.BigIntegerField()
    photo = models.BooleanField(default=False)  # an edit cannot change that
    posted_at = models.DateTimeField(default=timezone.now)
    below = models.IntegerField(default=0)  # messages known to have come after it
    round = models.IntegerField(default=0)
    turn_step = models.IntegerField(null=True)  # of the turn whose buttons it carries

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_panel_a_place", fields=["chat", "match", "kind"])
        ]

    def __str__(self) -> str:
        return f"{self.kind} of #{self.match_id}"


class Trouble(models.Model):
    """Work that keeps failing. The row goes when the work succeeds."""

    subject = models.CharField(max_length=100, primary_key=True)
    cause = models.CharField(max_length=200)
    since = models.DateTimeField()
    last_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.subject}: {self.cause}"


class Identity(models.Model):
    """The bot that this database belongs to. There is one row, from the first start on."""

    telegram_id = models.BigIntegerField()
    username = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"@{self.username}"
