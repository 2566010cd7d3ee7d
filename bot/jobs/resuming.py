"""Picking up after a restart, or from a backup, of which the chats have seen the future."""

from django.db import transaction
from django.utils import timezone

from bot.models import Panel, Sitting
from games.matches import news
from games.matches.clock import SILENCE
from games.matches.models import UNDER_WAY, Heartbeat, Match, Outage, Status, new_key
from games.notices.models import Kind
from games.notices.services import waiting


def note_restart() -> None:
    """The app takes moves before the first contact with Telegram has put the break on record.

    Clocks see a longer one by themselves.
    """
    now = timezone.now()
    for beat in Heartbeat.objects.filter(at__range=(now - SILENCE, now)):
        Outage.objects.create(start=beat.at, end=now)


@transaction.atomic
def resume_from_backup() -> int:
    """Voids the buttons of every match under way and sends new ones. Gives how many there are."""
    Panel.objects.all().delete()
    lost = dict.fromkeys(("message_id", "match", "reminder", "last_result", "rang_at"))
    Sitting.objects.update(**lost, result=False, told={}, latest=0)
    waiting().filter(kind__in=(Kind.HAND, Kind.TABLE, Kind.TIDY)).delete()
    matches = list(Match.objects.filter(status__in=UNDER_WAY))
    for match in matches:
        match.button_key = new_key()
        match.save(update_fields=["button_key"])
        if match.status == Status.LOBBY:
            news.show_lobby(match)
        else:
            news.tell_seats(match.staying, Kind.HAND)
            news.show_table(match)
    return len(matches)
