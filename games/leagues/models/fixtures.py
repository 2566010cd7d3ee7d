"""Who is entered in a season, and who plays whom."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.core.game import AnyGame
from games.leagues.models.leagues import League, Round, Season
from games.matches.models import Match
from games.players.models import Player


class Entry(models.Model):
    """A line in a season's standings. A substitute takes it over."""

    season = models.ForeignKey(Season, models.PROTECT, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    division = models.SmallIntegerField(default=1)
    late = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    deducted = models.IntegerField(default=0)
    seed = models.SmallIntegerField(null=True)  # in the knockout
    champion = models.BooleanField(default=False)  # worked out from the results, for look-up

    class Meta:
        indexes = [models.Index(name="titles", fields=["season"], condition=Q(champion=True))]
        constraints = [models.UniqueConstraint(name="entered_once", fields=["season", "player"])]

    def __str__(self) -> str:
        return self.season.league.name_of(self.player)


class Outcome(models.TextChoices):
    PLAYED = "played", _("played")
    DEADLINE = "deadline", _("decided unfinished")
    FORFEIT = "forfeit", _("forfeit")
    # Translators: A round in which a player has no opponent.
    BYE = "bye", _("bye")
    RULING = "ruling", _("organiser's ruling")
    # Translators: Of a fixture: it counts for nothing.
    VOID = "void", _("void")


class Fixture(models.Model):
    round = models.ForeignKey(Round, models.PROTECT, related_name="fixtures")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="+")
    slot = models.SmallIntegerField(null=True)  # in a cup: which table of its round in the bracket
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


class _Seated(Protocol):
    @property
    def seat(self) -> int: ...
    @property
    def score(self) -> int | None: ...
    @property
    def forfeited(self) -> bool: ...


Seated = TypeVar("Seated", bound=_Seated)


def sides_of(game: AnyGame, parts: Iterable[Seated]) -> list[list[Seated]]:
    """Whoever forfeited before the deal is a side alone, and the others have moved up a seat."""
    parts = sorted(parts, key=lambda part: part.seat)
    dealt_in = [part for part in parts if part.score is not None]
    seated = dealt_in or [part for part in parts if not part.forfeited]
    sides = [[seated[seat] for seat in side] for side in game.sides(len(seated))]
    sides += [[part] for part in parts if part not in seated]
    return sorted(sides, key=lambda side: side[0].seat)
