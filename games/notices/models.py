from enum import StrEnum

from django.db import models
from django.db.models import Q
from django.utils import timezone


class Kind(StrEnum):
    """Their values are stored, so they never change."""

    # Drawn from the state of things when they are sent, so that several become one.
    HAND = "hand"
    TABLE = "table"
    REMINDER = "reminder"
    MY_DATA = "my-data"
    REVIEW = "review"
    LEAGUE_CARD = "league-card"
    LAPSE = "lapse"  # to a member who is holding a league up
    ATTENTION = "attention"  # an organiser's digest
    ASIDE = "aside"  # talk, or who is here: it changes a message that stands, and posts none

    # Each tells of one event.
    RESULT = "result"
    OUT = "out"
    CALLED_OFF = "called-off"
    PROPOSAL = "proposal"
    DECLINED = "declined"
    PAUSED = "paused"
    RESUMED = "resumed"
    OVERDUE = "overdue"
    NUDGE = "nudge"
    CALL = "call"  # to play now, or at some time
    REMATCH = "rematch"  # only what 0.1.0 queued
    TURNED_DOWN = "turned-down"
    PLAYER_LOST = "player-lost"
    GROUP_LOST = "group-lost"
    LEFT_GROUP = "left-group"
    BANNED = "banned"
    BAN_LIFTED = "ban-lifted"
    RENAMED = "renamed"
    MERGED = "merged"
    LEAGUE_ACT = "league-act"
    DIGEST = "digest"
    MOMENT = "moment"
    ALERT = "alert"  # to an operator

    # Written by the chat for itself.
    REPLY = "reply"
    EXERCISE = "exercise"  # a screen of a lesson or the puzzle
    STANDINGS = "standings"  # of a league, or of a group without one
    TIDY = "tidy"
    MENU = "menu"

    @property
    def merges(self) -> bool:
        drawn = Kind.TABLE, Kind.REMINDER, Kind.MY_DATA, Kind.REVIEW, Kind.LEAGUE_CARD
        return self in drawn


class Priority(models.IntegerChoices):
    NEWS = 0
    REFRESH = 1
    CHATTER = 2
    BULK = 3  # what a league sends to all its players at once


class Notice(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        HELD = "held"  # until its recipient can be reached again
        SENT = "sent"
        FAILED = "failed"

    address = models.BigIntegerField()  # of a player or a group
    kind = models.CharField(max_length=20)
    subject = models.BigIntegerField("match", null=True)
    data = models.JSONField(default=dict)
    priority = models.SmallIntegerField(choices=Priority, default=Priority.NEWS)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    attempts = models.IntegerField(default=0)
    error = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    due_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["state", "address"], name="notices_by_state")]
        constraints = [
            models.CheckConstraint(
                name="a_sent_notice_has_its_time",
                condition=~Q(state="sent") | Q(sent_at__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} notice {self.pk}"
