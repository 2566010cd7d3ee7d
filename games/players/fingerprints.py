"""Knowing a forgotten person again, where a ban, a suspension or a limit must outlast their name.

A fingerprint is keyed with the site's secret, which is in no backup.
"""

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from games.players.models import Player


def of(value: object) -> str:
    return salted_hmac("red7.fingerprint", str(value), algorithm="sha256").hexdigest()


def alias(telegram_id: int) -> int:
    """Stands in for the id in a column of numbers. No person's id is negative."""
    return -int(of(telegram_id)[:15], 16)


def former_selves(telegram_id: int | None) -> QuerySet[Player]:
    return Player.objects.filter(fingerprint=of(telegram_id))
