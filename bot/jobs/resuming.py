"""Picking up from a backup, when the chats have seen a future that the database has not."""

from django.db import transaction

from bot.models import Panel, Sitting
from games.matches import news
from games.matches.models import UNDER_WAY, Match, Status, new_key
from games.notices.models import Kind
from games.notices.services import waiting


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
