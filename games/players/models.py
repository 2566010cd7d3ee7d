import unicodedata
from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.players import languages
from games.players.quiet import QuietHours


class Pace(models.TextChoices):
    # Translators: A pace: about a day for a turn.
    DAILY = "daily", _("daily")
    # Translators: A pace: minutes for a turn.
    LIVE = "live", _("live")
    OPEN = "open", pgettext_lazy("pace", "open")


def _shows(letter: str) -> bool:
    # Hangul fillers and the empty Braille cell count as letters and signs, but draw nothing.
    blank = letter in "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"
    return not blank and unicodedata.category(letter)[0] not in "CMZ"


class Player(models.Model):
    class Reach(models.TextChoices):
        UNOPENED = "unopened", _("never opened")
        OPEN = "open", pgettext_lazy("private chat", "open")
        BLOCKED = "blocked", _("blocked")
        DELETED = "deleted", _("account deleted")

    telegram_id = models.BigIntegerField(unique=True, null=True)  # none once forgotten
    fingerprint = models.CharField(max_length=64, blank=True, db_index=True)  # of a forgotten id
    name = models.CharField(max_length=130, blank=True)
    folded = models.TextField(default="")  # the name as `search.folded` gives it
    renamed = models.BooleanField(default=False)  # by the operator, so the name no longer follows
    username = models.CharField(max_length=64, blank=True)
    level = models.CharField(max_length=10, blank=True, db_index=True)  # of a computer player
    language = models.CharField(max_length=35, blank=True)  # as Telegram reports it
    chosen_language = models.CharField(max_length=8, blank=True)
    pictures = models.BooleanField(default=True)
    reach = models.CharField(_("private chat"), max_length=8, choices=Reach, default=Reach.UNOPENED)
    banned = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, blank=True)
    quiet_from = models.TimeField(null=True)
    quiet_until = models.TimeField(null=True)
    reminders = models.BooleanField(default=True)
    every_turn_rings = models.BooleanField(default=False)
    plays_only_turn = models.BooleanField(default=False)  # unasked, when just one keeps them in
    reminded_at = models.DateTimeField(null=True)
    digest_at = models.DateTimeField(null=True)  # of the last that they had as an organiser
    vacation_until = models.DateTimeField(null=True)
    vacation_year = models.IntegerField(default=0)
    vacation_days = models.IntegerField(default=0)  # taken in that year
    puzzle_day = models.DateField(null=True)  # of the last one answered
    puzzle_streak = models.IntegerField(default=0)
    knows_of_tutorial = models.BooleanField(default=False)  # was offered it, or has opened it
    exercise = models.CharField(max_length=16, blank=True)  # a lesson or puzzle still unanswered
    exercise_at = models.DateTimeField(null=True)
    in_app_until = models.DateTimeField(null=True, db_index=True)  # set while the app is open
    first_seen = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_copy_of_a_computer", fields=["level", "name"], condition=~Q(level="")
            ),
            models.CheckConstraint(
                name="quiet_hours_have_both_ends",
                condition=Q(quiet_from__isnull=True, quiet_until__isnull=True)
                | Q(quiet_from__isnull=False, quiet_until__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        if self.level:
            names = {"easy": gettext("Easy"), "medium": gettext("Medium"), "hard": gettext("Hard")}
            return f"🤖 {names[self.level]}"
        if self.name and not any(map(_shows, self.name)):
            return gettext("Player %d") % self.pk
        return self.name or gettext("Former player")

    @property
    def speaks(self) -> str:
        return languages.nearest(self.chosen_language or self.language)

    @property
    def zone(self) -> str:
        return self.time_zone or "UTC"

    @property
    def quiet_hours(self) -> QuietHours | None:
        if self.quiet_from is None or self.quiet_until is None:
            return None
        return QuietHours(self.zone, self.quiet_from, self.quiet_until)

    @property
    def in_app(self) -> bool:
        return self.in_app_until is not None and self.in_app_until > timezone.now()

    @property
    def away_until(self) -> datetime | None:
        until = self.vacation_until
        return until if until and until > timezone.now() else None


class Group(models.Model):
    telegram_id = models.BigIntegerField(unique=True)
    former_id = models.BigIntegerField(unique=True, null=True)  # before it became a supergroup
    title = models.CharField(max_length=130, blank=True)
    language = models.CharField(max_length=35, blank=True)
    pictures = models.BooleanField(default=True)
    reachable = models.BooleanField(default=True)
    pace = models.CharField(_("default pace"), max_length=5, choices=Pace, default=Pace.DAILY)
    first_seen = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title or str(self.telegram_id)

    @property
    def speaks(self) -> str:
        return languages.nearest(self.language)


class GroupMember(models.Model):
    """Someone whom we have seen in a group, and not seen leave. Telegram gives bots no list."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="once_in_a_group", fields=["group", "player"])]

    def __str__(self) -> str:
        return f"{self.player} in {self.group}"
