from collections.abc import Iterable
from datetime import timedelta
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.core.game import AnyGame
from games.leagues.setup import Setup
from games.matches.models import Match, new_key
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
    key = models.CharField(max_length=24, unique=True, default=new_key)  # in its links and buttons
    page_key = models.CharField(max_length=24, unique=True, default=new_key)
    public = models.BooleanField(default=False)  # open to search engines
    featured = models.BooleanField(default=False)  # on the front page, by the operator's choice
    card = models.BigIntegerField(null=True)  # the message in its group that is kept up to date
    founded_at = models.DateTimeField(default=timezone.now)
    digest_at = models.DateTimeField(null=True)
    wake_at = models.DateTimeField(null=True, db_index=True)
    stuck_until = models.DateTimeField(null=True)  # after a fault in running it

    def __str__(self) -> str:
        return self.name

    @property
    def setup(self) -> Setup:
        return Setup.parse(self.setup_words)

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
            rows = self.members.exclude(player=None).values_list("player", "player__name")
            nameless = str(Player())
            self._names[width] = told_apart({pk: cut(name or nameless, width) for pk, name in rows})
        return self._names[width].get(player.pk) or cut(str(player), width)

    @cached_property
    def _names(self) -> dict[int | None, dict[int, str]]:
        return {}


class Member(models.Model):
    class Status(models.TextChoices):
        INVITED = "invited", _("invited")
        PENDING = "pending", _("awaiting approval")
        ACTIVE = "active", _("active")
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


class Season(models.Model):
    class Status(models.TextChoices):
        SIGN_UP = "sign-up", _("sign-up")
        PLAYING = "playing", _("in play")
        FINISHED = "finished", _("finished")

    league = models.ForeignKey(League, models.PROTECT, related_name="seasons")
    number = models.IntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.SIGN_UP)
    setup_words = models.TextField(blank=True)  # fixed at its start
    starts_at = models.DateTimeField(null=True)  # by itself, or when it did
    ended_at = models.DateTimeField(null=True)

    class Meta:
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


class Entry(models.Model):
    """A line in a season's standings. A substitute takes it over."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    division = models.SmallIntegerField(default=1)
    late = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    deducted = models.IntegerField(default=0)
    seed = models.SmallIntegerField(null=True)  # in the knockout

    class Meta:
        constraints = [models.UniqueConstraint(name="entered_once", fields=["season", "player"])]

    def __str__(self) -> str:
        return self.season.league.name_of(self.player)


class Round(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", _("not published")
        OPEN = "open", _("open")
        CLOSED = "closed", _("closed")

    season = models.ForeignKey(Season, models.PROTECT, related_name="rounds")
    number = models.IntegerField()
    knockout = models.BooleanField(default=False)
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
        return name % self.number

    @property
    def league(self) -> League:
        return self.season.league


class Outcome(models.TextChoices):
    PLAYED = "played", _("played")
    DEADLINE = "deadline", _("decided at the deadline")
    FORFEIT = "forfeit", _("forfeit")
    BYE = "bye", _("bye")
    RULING = "ruling", _("organiser's ruling")
    VOID = "void", _("void")


class Fixture(models.Model):
    round = models.ForeignKey(Round, models.PROTECT, related_name="fixtures")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="+")
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    decided_at = models.DateTimeField(null=True)  # a correction keeps it: it orders the ratings
    announced = models.BooleanField(default=False)
    idle = models.BooleanField(default=False)  # decided with nobody doing anything by choice

    class Meta:
        indexes = [models.Index(name="undecided", fields=["round"], condition=Q(outcome=""))]
        constraints = [
            models.CheckConstraint(
                name="an_outcome_has_its_time",
                condition=Q(outcome="", decided_at__isnull=True)
                | ~Q(outcome="") & Q(decided_at__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return " – ".join(" & ".join(map(str, side)) for side in self.sides)

    @property
    def sides(self) -> "list[list[Participant]]":
        return sides_of(self.round.season.setup.match.game, self.participants.all())

    @property
    def league(self) -> League:
        return self.round.season.league


class Participant(models.Model):
    """Someone's part in a fixture: the entry gets its points, and whoever played it its rating."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="participants")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="participants")
    player = models.ForeignKey(Player, models.PROTECT, related_name="participants")
    seat = models.SmallIntegerField()
    place = models.SmallIntegerField(null=True)
    score = models.IntegerField(null=True)  # none if they never sat down
    forfeited = models.BooleanField(default=False)
    came = models.BooleanField(null=True)  # whether they moved; none if they had no real chance to
    mu = models.FloatField(null=True)  # their rating after it, if it was rated
    sigma = models.FloatField(null=True)

    class Meta:
        db_table = "leagues_place"
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(name="one_place_an_entry", fields=["fixture", "entry"]),
            models.UniqueConstraint(name="one_place_a_player", fields=["fixture", "player"]),
        ]

    def __str__(self) -> str:
        return self.fixture.league.name_of(self.player)

    @property
    def present(self) -> bool:
        return not self.forfeited and self.came is not False


def sides_of(game: AnyGame, parts: Iterable[Participant]) -> list[list[Participant]]:
    """Whoever forfeited before the deal is a side alone, and the others have moved up a seat."""
    parts = sorted(parts, key=lambda part: part.seat)
    dealt_in = [part for part in parts if part.score is not None]
    seated = dealt_in or [part for part in parts if not part.forfeited]
    sides = [[seated[seat] for seat in side] for side in game.sides(len(seated))]
    sides += [[part] for part in parts if part not in seated]
    return sorted(sides, key=lambda side: side[0].seat)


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
