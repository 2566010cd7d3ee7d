"""Finished matches by the thousand, as bare rows."""

from datetime import timedelta

from django.utils import timezone

from games.matches.models import Match, Seat
from games.players.models import Player


def people(*names):
    first = 9000 + Player.objects.count()
    return Player.objects.bulk_create(
        Player(name=name, telegram_id=first + number) for number, name in enumerate(names)
    )


def finished(results, group=None, game="red7", ago=timedelta()):
    """Each result gives its players' places, in the order of their seats. All end at once."""
    when = timezone.now() - ago
    matches = Match.objects.bulk_create(
        Match(
            game=game,
            group=group,
            status="finished" if any(places.values()) else "cancelled",
            opener=next(iter(places)),
            rules={},
            pace="daily",
            begun_at=when,
            ended_at=when,
        )
        for places in results
    )
    Seat.objects.bulk_create(
        Seat(match=match, player=player, number=number, place=place)
        for match, places in zip(matches, results, strict=True)
        for number, (player, place) in enumerate(places.items())
    )
    return matches
