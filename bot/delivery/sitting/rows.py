"""Reading and writing sittings. Handlers write what the player did, and the sender all the rest."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from bot.delivery import panels
from bot.models import Sitting
from games.notices.models import Kind
from games.notices.services import tell
from games.players.models import Player

AT_ONCE = 100
_PLAYERS_OWN = ("acted_at", "tapped", "latest")


def note_act(
    chat: int, player: Player, at: datetime, *, typed: int = 0, tapped: int | None = None
) -> None:
    """`typed` is the id of their message, and `tapped` that of the hand whose button it was."""
    row = Sitting(chat=chat, player=player, acted_at=at, tapped=tapped, latest=typed)
    Sitting.objects.bulk_create(
        [row],
        update_conflicts=True,
        unique_fields=["chat"],
        update_fields=_PLAYERS_OWN if typed else _PLAYERS_OWN[:2],
    )


def note_message(chat: int, message_id: int, *, rang: bool) -> None:
    """Any other message of ours pushes the live one up, and its sound is the absence's one."""
    sound = {"rang_at": timezone.now(), "unrung": [], "ring_at": None} if rang else {}
    Sitting.objects.filter(chat=chat).update(latest=message_id, **sound)


def of(chats: Collection[int]) -> dict[int, Sitting]:
    found = Sitting.objects.in_bulk(chats)
    for player in Player.objects.filter(telegram_id__in=set(chats) - found.keys()):
        sitting, _ = Sitting.objects.get_or_create(chat=player.telegram_id or 0, player=player)
        found[sitting.chat] = sitting
    return found


def record(was: Sitting, after: Sitting, stray: int | None) -> None:
    """Stores what the live message now is, and has the hands that it outdates removed."""
    if was.message_id and was.message_id != after.message_id:
        if not was.result:
            panels.take_down(was.chat, was.match, was.message_id, was.posted_at, photo=was.photo)
        elif was.more:
            # Drawn again, it loses the button that led on.
            tell(was.chat, Kind.RESULT, was.match, edit=was.message_id, photo=was.photo)
    if after.result:
        after.last_result = after.message_id
    if stray and stray not in (was.message_id, was.last_result):
        panels.take_down(was.chat, None, stray, timezone.now(), photo=False)
    names = (field.attname for field in Sitting._meta.fields)
    changed = {name: getattr(after, name) for name in names}
    changed = {name: now for name, now in changed.items() if now != getattr(was, name)}
    if changed:
        Sitting.objects.filter(chat=was.chat).update(**changed)


def forget_message(chat: int, message_id: int) -> None:
    Sitting.objects.filter(chat=chat, message_id=message_id).update(message_id=None)


def due(unheard: Collection[int] = ()) -> list[int]:
    """The chats in which a turn that came silently is to ring, unless they have just acted."""
    late = Sitting.objects.filter(ring_at__lte=timezone.now()).exclude(chat__in=unheard)
    return list(late.order_by("ring_at").values_list("chat", flat=True)[:AT_ONCE])


def ring(chat: int) -> None:
    if Sitting.objects.filter(chat=chat, ring_at__lte=timezone.now()).update(ring_at=None):
        tell(chat, Kind.HAND)


def postpone(chat: int, delay: timedelta) -> None:
    Sitting.objects.filter(chat=chat, ring_at__isnull=False).update(ring_at=timezone.now() + delay)
