"""All that is stored about a person, with the chat's own rows: listing it, and erasing it."""

import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from bot import inbox
from bot.models import Panel, Sitting, Update
from games.accounts import erasure
from games.accounts.queries import personal_data
from games.players.models import Player

FILE_NAME = "red7-my-data.json"


def listed(player: Player) -> dict[str, Any]:
    kept = "acted_at", "rang_at", "call_rang_at", "unsent"
    chat = Sitting.objects.filter(player=player).values(*kept).first()
    return personal_data(player) | {"private chat": chat}


def as_file(data: dict[str, Any]) -> bytes:
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2).encode()


def erase(player: Player, until: Update | None = None) -> None:
    """Their updates are disowned up to that one, or else all of them."""
    chat = player.telegram_id
    assert chat is not None
    erasure.forget(player)
    Panel.objects.filter(chat=chat).delete()
    Sitting.objects.filter(player=player).delete()
    if last := until or Update.objects.filter(sender=chat).order_by("pk").last():
        inbox.disown(chat, until=last)
