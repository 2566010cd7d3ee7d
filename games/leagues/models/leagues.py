"""A league, its members, and its seasons with their rounds."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.leagues import stages
from games.leagues.setup import Setup
from games.matches.models import new_key
from games.matches.queries import cut
from games.players.models import Group, Player
from games.players.spelling import told_apart


class League(models.Model):
    name = models.CharField(max_length=60, db_index=True)
    group = models.ForeignKey(
        Group, models.PROTECT, null=True, related_name="leagues", verbose_name=_("home group")
    )
    topic = models.BigIntegerField(null=True)
    organisers = models.ManyToManyField(Player, related_name="organises")
    setup_words = models.TextField()  # for the next season
    time_zone = models.CharField(max_length=64, blank=True)
    key = models.CharField(max_length=24, unique=True, default=new_key)  # in its links and buttons
    page_key = models.CharField(max_length=24, unique=True, default=new_key)
    public = models.BooleanField(default=False)  # open to search engines
    featured = models.BooleanField(default=False)  # on the front page, by the operator's choice
    card = models.BigIntegerField(null=True)  # the message in its group that is kept up to date
    founded_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True)
    digest_at = models.DateTimeField(null=True)
    wake_at = models.DateTimeField(null=True, db_index=True)
    stuck_until = models.DateTimeField(null=True)  # after a fault in running it

    def __str__(self) -> str:
        return self.name

    @property
    def setup(self) -> Setup:
        return Setup.parse(self.setup_words)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    @property
    def season(self) -> "Season | None":
        """The season that is in sign-up or in play."""
        return self.seasons.exclude(status=Season.Status.FINISHED).first()

    @property
    def begun_seasons(self) -> "QuerySet[Season]":
        return self.seasons.exclude(status=Season.Status.SIGN_UP).order_by("number")

    @property
    def latest_played(self) -> "Season | None":
        return self.begun_seasons.last()

    @property
    def active_members(self) -> "QuerySet[Member]":
        return self.members.filter(status=Member.Status.ACTIVE)

    @cached_property
    def rating_deductions(self) -> dict[int, int]:
        """By player, if the latest season is a ladder."""
        season = self.latest_played
        if season is None or not season.setup.ladder:
            return {}
        return dict(season.entries.exclude(deducted=0).values_list("player", "deducted"))

    def name_of(self, player: Player, width: int | None = None) -> str:
        """Their name, cut to the width, and numbered if another member's reads the same."""
        if width not in self._names:
            League.read_names([self], width)
        return self._names[width].get(player.pk) or cut(str(player), width)

    @staticmethod
    def read_names(leagues: "Collection[League]", width: int | None = None) -> None:
        """For `name_of`, in one statement however many leagues a page shows."""
        names: dict[int, dict[int, str]] = {league.pk: {} for league in leagues}
        members, nameless = Member.objects.filter(league__in=names), str(Player())
        rows = members.exclude(player=None).values_list("league", "player", "player__name")
        for league_id, player, name in rows:
            names[league_id][player] = cut(name or nameless, width)
        shown = {pk: told_apart(each) for pk, each in names.items()}
        for league in leagues:
            league._names[width] = shown[league.pk]

    @cached_property
    def _names(self) -> dict[int | None, dict[int, str]]:
        return {}


class Member(models.Model):
    class Status(models.TextChoices):
        INVITED = "invited", _("invited")
        PENDING = "pending", _("awaiting approval")
        ASKED = "asked", _("yet to accept")
        ACTIVE = "active", _("active")
        # Translators: Of a member: they have left the league.
        LEFT = "left", _("left")
        SUSPENDED = "suspended", _("suspended")

    league = models.ForeignKey(League, models.PROTECT, related_name="members")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="memberships")
    status = models.CharField(max_length=10, choices=Status)
    # From a roster, until the invitation is claimed. The division is that of their first season.
    name = models.CharField(max_length=130, blank=True)
    username = models.CharField(max_length=64, blank=True)
    division = models.SmallIntegerField(null=True)
    listed_as = models.CharField(max_length=200, blank=True)  # so that a roster knows them again
    leaving = models.BooleanField(default=False)  # put out of the group: this season is their last
    checked_in = models.BooleanField(default=False)  # for the club night that is about to start
    key = models.CharField(max_length=24, unique=True, default=new_key)
    # Worked out from the results. A league plays one game, so this is for that game.
    mu = models.FloatField(null=True)
    sigma = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="a_member_once", fields=["league", "player"]),
            models.CheckConstraint(
                name="only_an_invitation_has_no_player",
                condition=Q(status="invited", player__isnull=True)
                | ~Q(status="invited") & Q(player__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.league.name_of(self.player) if self.player else self.name


def in_an_hour() -> datetime:
    return timezone.now() + timedelta(hours=1)


class Season(models.Model):
    class Status(models.TextChoices):
        SIGN_UP = "sign-up", _("sign-up")
        PLAYING = "playing", _("in play")
        FINISHED = "finished", pgettext_lazy("season", "finished")

    league = models.ForeignKey(League, models.PROTECT, related_name="seasons")
    number = models.IntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.SIGN_UP)
    setup_words = models.TextField(blank=True)  # fixed at its start
    starts_at = models.DateTimeField(null=True)  # by itself, or when it did
    check_in_until = models.DateTimeField(null=True)  # once a club night's check-in has opened
    ended_at = models.DateTimeField(null=True)
    titles_owed = models.BooleanField(default=False)  # it ended before champions were stored
    watch_at = models.DateTimeField(default=in_an_hour)  # when next to look for concerns

    class Meta:
        indexes = [models.Index(name="watched", fields=["watch_at"], condition=Q(ended_at=None))]
        constraints = [
            models.UniqueConstraint(name="one_season_a_number", fields=["league", "number"]),
            models.UniqueConstraint(
                name="one_season_at_a_time", fields=["league"], condition=~Q(status="finished")
            ),
        ]

    def __str__(self) -> str:
        said = {"league": self.league, "number": self.number}
        return gettext("%(league)s, season %(number)d") % said

    @property
    def setup(self) -> Setup:
        return Setup.parse(self.setup_words)

    @property
    def current_round(self) -> "Round | None":
        return self.rounds.exclude(status=Round.Status.CLOSED).order_by("number").first()


class Round(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", _("not published")
        OPEN = "open", _("open")
        CLOSED = "closed", _("closed")

    season = models.ForeignKey(Season, models.PROTECT, related_name="rounds")
    number = models.IntegerField()
    knockout = models.BooleanField(default=False)
    to_go = models.SmallIntegerField(null=True)  # rounds of its knockout, itself included
    status = models.CharField(max_length=6, choices=Status, default=Status.DRAFT)
    days = models.IntegerField()
    deadline = models.DateTimeField(null=True)
    # What the deadline has allowed for: the bot's total, and its players' waits to be told.
    downtime = models.DurationField(default=timedelta)
    delayed = models.DurationField(default=timedelta)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_league_round_a_number", fields=["season", "number"]),
            models.UniqueConstraint(
                name="one_open_round", fields=["season"], condition=Q(status="open")
            ),
        ]
        indexes = [models.Index(name="owed_time", fields=["downtime"], condition=Q(status="open"))]

    def __str__(self) -> str:
        name = gettext("knockout round %d") if self.knockout else pgettext("league", "round %d")
        return stages.name(self.to_go) or name % self.number

    @property
    def league(self) -> League:
        return self.season.league
