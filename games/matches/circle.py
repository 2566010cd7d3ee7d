"""Who knows whom: people who share a group, or have played each other."""

from dataclasses import dataclass

from django.db.models import Max, Q, QuerySet

from games.matches.models import Seat
from games.players.models import Group, GroupMember, Player


@dataclass(frozen=True)
class Person:
    """Someone who has been named. Of a stranger we have only what the message itself said."""

    player: Player | None = None
    telegram_id: int | None = None
    username: str = ""
    name: str = ""

    def __str__(self) -> str:
        return str(self.player or self.name or f"@{self.username}")


def note_member(group: Group, player: Player) -> None:
    row = GroupMember(group=group, player=player)
    GroupMember.objects.bulk_create([row], ignore_conflicts=True)


def note_gone(group: Group, player: Player) -> None:
    GroupMember.objects.filter(group=group, player=player).delete()


def _people() -> QuerySet[Player]:
    return Player.objects.exclude(telegram_id=None)


def known_in(group: Group) -> QuerySet[Player]:
    seen = GroupMember.objects.filter(group=group).values("player")
    seated = Seat.objects.filter(match__group=group).values("player")
    return _people().filter(Q(pk__in=seen) | Q(pk__in=seated))


def _seats_beside(player: Player) -> QuerySet[Seat]:
    played = player.seats.filter(match__begun_at__isnull=False).values("match")
    return Seat.objects.filter(match__in=played).exclude(player=player)


def opponents(player: Player) -> QuerySet[Player]:
    return _people().filter(pk__in=_seats_beside(player).values("player"))


def recent_opponents(player: Player, most: int) -> dict[Player, int]:
    """Each with the number of their last match together, the latest first."""
    seats = _seats_beside(player).exclude(player__telegram_id=None).values_list("player")
    last = dict(seats.annotate(last=Max("match")).order_by("-last", "player")[:most])
    people = Player.objects.in_bulk(last)
    return {people[pk]: match for pk, match in last.items()}


def acquaintances(player: Player) -> QuerySet[Player]:
    """Those whom the player may have us write to."""
    groups = GroupMember.objects.filter(player=player).values("group")
    mates = GroupMember.objects.filter(group__in=groups).exclude(player=player).values("player")
    return opponents(player) | _people().filter(pk__in=mates)
