"""Reading and writing sittings. Handlers write what the player did, and the sender all the rest."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from bot.delivery.sitting.choice import Waiting
from bot.models import Sitting
from games.matches.models import Match
from games.matches.queries import urgency
from games.notices.models import Kind, Notice
from games.notices.services import tell
from games.players.models import Pace, Player

AT_ONCE = 100
_PLAYERS_OWN = ("player", "acted_at", "tapped", "latest")
# In the order of the model's fields.
_OF_A_TURN = ("id", "pace", "practice", "turn_step", "turn_began", "runs_from", "alarm", "wake_at")


def note_act(
    chat: int, player: Player, at: datetime, *, typed: int = 0, tapped: int | None = None
) -> None:
    """`typed` is the id of their message, and `tapped` that of the hand whose button it was."""
    row = Sitting(chat=chat, player=player, acted_at=at, tapped=tapped, latest=typed)
    Sitting.objects.bulk_create(
        [row],
        update_conflicts=True,
        unique_fields=["chat"],
        update_fields=_PLAYERS_OWN if typed else _PLAYERS_OWN[:-1],
    )


def note_message(notice: Notice, message_id: int, *, rang: bool) -> None:
    """Any other message of ours pushes the live one up, and its sound is the absence's one."""
    sound = {"rang_at": timezone.now(), "unrung": [], "ring_at": None} if rang else {}
    reminder = {"reminder": message_id} if notice.kind == Kind.REMINDER else {}
    Sitting.objects.filter(chat=notice.address).update(latest=message_id, **sound, **reminder)


def read(chats: Collection[int]) -> dict[int, tuple[Sitting, list[Waiting]]]:
    """Each sitting with the turns that wait in it, the most urgent first."""
    found: dict[int, tuple[Sitting, list[Match]]] = {}
    own = [field.attname for field in Sitting._meta.fields]
    rows = Sitting.objects.filter(chat__in=chats)
    for row in rows.values_list(*own, *(f"player__turns__{name}" for name in _OF_A_TURN)):
        _sitting, turns = found.setdefault(row[0], (Sitting(*row[: len(own)]), []))
        if row[len(own)]:
            turns.append(Match.from_db(None, _OF_A_TURN, row[len(own) :]))
    if new := Player.objects.filter(telegram_id__in=set(chats) - found.keys()):
        first = [Sitting(chat=player.telegram_id or 0, player=player) for player in new]
        Sitting.objects.bulk_create(first, ignore_conflicts=True)
        return read(chats)
    return {
        chat: (sitting, [_waiting(match) for match in sorted(turns, key=urgency)])
        for chat, (sitting, turns) in found.items()
    }


def _waiting(match: Match) -> Waiting:
    live = match.pace == Pace.LIVE and match.runs_from is not None
    return Waiting(match.pk, match.turn_step, live, match.practice, match.turn_began)


def record(sittings: list[Sitting]) -> None:
    """Stores what the live messages now are, in one statement."""
    theirs = (*_PLAYERS_OWN, "unsent", "calls", "call_rang_at")
    names = [field.name for field in Sitting._meta.fields[1:] if field.name not in theirs]
    Sitting.objects.bulk_create(
        sittings, update_conflicts=True, unique_fields=["chat"], update_fields=names
    )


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
