"""The deals and steps, which are the only truth about play."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.core.game import Cause, Result
from games.matches.models.matches import Match, Seat


class Round(models.Model):
    match = models.ForeignKey(Match, models.PROTECT, related_name="rounds")
    number = models.SmallIntegerField()
    deal = models.JSONField()  # private until the match is over
    seal = models.CharField(max_length=32)
    dealt_at = models.DateTimeField(default=timezone.now)
    winner = models.SmallIntegerField(null=True)  # a seat's number
    partner = models.SmallIntegerField(null=True)  # a second seat that got the points
    rule = models.CharField(max_length=1, blank=True)  # the one that it was won under
    scored = models.CharField(max_length=150, blank=True)  # the cards, or what else earned them
    points = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_round_a_number", fields=["match", "number"]),
            models.UniqueConstraint(
                name="one_round_at_a_time", fields=["match"], condition=Q(winner__isnull=True)
            ),
            models.CheckConstraint(
                name="points_have_a_winner",
                condition=Q(points=0) | Q(points__gt=0, winner__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"round {self.number} of #{self.match_id}"

    @property
    def result(self) -> Result | None:
        winners = tuple(seat for seat in (self.winner, self.partner) if seat is not None)
        return Result(winners, self.points, self.scored, self.rule) if winners else None

    def record(self, result: Result) -> None:
        self.winner, self.partner = (*result.winners, None)[:2]
        self.points, self.scored, self.rule = result.points, result.scored, result.rule
        self.save(update_fields=["winner", "partner", "points", "scored", "rule"])


class Step(models.Model):
    round = models.ForeignKey(Round, models.PROTECT, related_name="steps", db_index=False)
    number = models.IntegerField()  # counted through the whole match, from 0
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="steps")
    text = models.CharField(max_length=100)
    cause = models.CharField(
        max_length=10, choices=[(each.value, each.name.replace("_", " ").title()) for each in Cause]
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_step_a_number", fields=["round", "number"]),
            models.CheckConstraint(
                name="a_known_cause", condition=Q(cause__in=[each.value for each in Cause])
            ),
        ]

    def __str__(self) -> str:
        return self.text
