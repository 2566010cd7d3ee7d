from django.db import models
from django.utils import timezone

from games.matches.models import Match
from games.players.models import Player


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
    """The message in a chat that shows a match's lobby or table, and is kept up by edits."""

    chat = models.BigIntegerField()
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    message_id = models.BigIntegerField()
    photo = models.BooleanField(default=False)  # an edit cannot change that
    posted_at = models.DateTimeField(default=timezone.now)
    round = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_panel_a_match", fields=["chat", "match"])]

    def __str__(self) -> str:
        return f"table of #{self.match_id}"


class Sitting(models.Model):
    """A private chat: its one live message, and when the player last acted and was rung."""

    chat = models.BigIntegerField(primary_key=True)
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    acted_at = models.DateTimeField(null=True)
    tapped = models.BigIntegerField(null=True)  # the hand, if that act was a tap on one
    latest = models.BigIntegerField(default=0)  # the id of the last other message
    unsent = models.TextField(default="")  # their last words that a tap would pass to a table

    message_id = models.BigIntegerField(null=True)
    photo = models.BooleanField(default=False)
    posted_at = models.DateTimeField(default=timezone.now)
    match = models.BigIntegerField(null=True)  # on show
    result = models.BooleanField(default=False)  # whether it shows that match's end
    composing = models.JSONField(null=True)  # or a second screen of its hand
    line = models.JSONField(default=list)  # what it says waits besides: see `onward.Line`
    came_from = models.BigIntegerField(null=True)  # the match that it has a button back to
    last_result = models.BigIntegerField(null=True)  # a message that is never to be removed
    reminder = models.BigIntegerField(null=True)  # a message that the next one, or a move, outdates

    told = models.JSONField(default=dict)  # by match, the step at which its announced turn began
    skipped = models.JSONField(default=list)  # matches, which go to the end of the line
    results = models.JSONField(default=list)  # matches whose end has yet to be shown
    unrung = models.JSONField(default=list)  # matches whose turn came silently and is untouched
    here = models.JSONField(default=list)  # matches that they are playing now
    talk = models.JSONField(default=dict)  # by match, the remarks that they have yet to see
    talk_shown = models.JSONField(default=dict)  # since when the live message has had each
    result_messages = models.JSONField(default=dict)  # by match: its id, and whether a photo
    calls = models.JSONField(default=list)  # each standing call's match and message, oldest first
    call_rang_at = models.DateTimeField(null=True)
    rang_at = models.DateTimeField(null=True)
    ring_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"sitting in {self.chat}"

    @property
    def buried(self) -> bool:
        return self.latest > (self.message_id or 0)


class Trouble(models.Model):
    """Work that keeps failing. The row goes when the work succeeds."""

    subject = models.CharField(max_length=100, primary_key=True)
    cause = models.CharField(max_length=200)
    since = models.DateTimeField()
    last_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.subject}: {self.cause}"


class Alert(models.Model):
    """Something that the operators are told of, from when it is first seen until it is over."""

    class Topic(models.TextChoices):
        BACKUPS = "backups"
        DISK = "disk"
        ERROR = "error"
        SET_ASIDE = "set-aside"
        OUTAGE = "outage"

    topic = models.CharField(max_length=10, choices=Topic)
    work = models.CharField(max_length=100, blank=True)  # the kind that meets an error
    since = models.DateTimeField()
    seen_at = models.DateTimeField()
    told = models.JSONField(default=list)  # players

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_alert_a_trouble", fields=["topic", "work"])
        ]

    def __str__(self) -> str:
        return f"{self.topic} alert"


class Upkeep(models.Model):
    """What the processes know together of backups and alerts. There is one row."""

    backed_up_at = models.DateTimeField(null=True)
    backed_up_in = models.TextField(blank=True)  # the machine and its folder
    looked_at = models.DateTimeField(null=True)  # for troubles
    outages_told_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"backed up at {self.backed_up_at}"


class Identity(models.Model):
    """The bot that this database belongs to. There is one row, from the first start on."""

    telegram_id = models.BigIntegerField()
    username = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"@{self.username}"
