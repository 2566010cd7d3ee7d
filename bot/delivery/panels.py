"""Which message shows a table or a hand, and when a new one takes its place."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from bot.models import Panel
from games import prepared
from games.matches.models import Match
from games.notices.kinds import Kind
from games.notices.models import Priority
from games.notices.services import tell, unsent
from games.players.services import change

# Privacy mode hides most of a group's talk from us, so age has to stand in for it.
TABLE_GROWS_OLD = timedelta(hours=1)
# Telegram lets a message be deleted for 48 hours.
DELETABLE_FOR = timedelta(hours=47)
SCROLLED_AWAY: dict[str, int] = {Kind.TABLE: 8, Kind.HAND: 3}
_SUPERGROUPS_BELOW = -(10**12)


def find(chat: int, match: Match, kind: Kind) -> Panel | None:
    return next(iter(_in_place(chat, match.pk, kind)), None)


@prepared.select
def _in_place(chat: int, match: int, kind: str) -> QuerySet[Panel]:
    return Panel.objects.filter(chat=chat, match=match, kind=kind)


def in_sight(panel: Panel) -> bool:
    old = panel.kind == Kind.TABLE and timezone.now() - panel.posted_at > TABLE_GROWS_OLD
    return not old and panel.below < SCROLLED_AWAY[panel.kind]


def note_message(chat: int, message_id: int) -> None:
    """Pushes the chat's panels up by a message that came after them."""
    # Only a supergroup numbers its own messages, so that a gap counts those we never saw.
    (_push_by_gap if chat < _SUPERGROUPS_BELOW else _push_by_one)(chat, message_id)


@prepared.update
def _push_by_gap(chat: int, message_id: int) -> prepared.Change:
    return _just_above(chat, message_id), {"below": message_id - F("message_id")}


@prepared.update
def _push_by_one(chat: int, message_id: int) -> prepared.Change:
    return _just_above(chat, message_id), {"below": F("below") + 1}


def _just_above(chat: int, message_id: int) -> QuerySet[Panel]:
    near = Panel.objects.filter(chat=chat, below__lt=max(SCROLLED_AWAY.values()))
    return near.filter(message_id__lt=message_id)


def adopt(chat: int, match: Match, message_id: int, *, photo: bool) -> None:
    """Makes the message that a player has just tapped their hand: it is in their sight."""
    panel = find(chat, match, Kind.HAND)
    if panel is None:
        return
    if panel.message_id != message_id:
        # It may itself be waiting to be taken down, which would leave no hand at all.
        unsent(chat).filter(kind=Kind.TIDY, data__message=message_id).delete()
        retire(panel)
    change(panel, message_id=message_id, photo=photo, below=0)


def place(panel: Panel, message_id: int, *, edited: bool) -> None:
    """Records what a message now shows."""
    if edited:
        _redrawn(panel.chat, panel.match_id, panel.kind, message_id, panel.round, panel.turn_step)
        return
    panel.message_id = message_id
    if old := find(panel.chat, panel.match, Kind(panel.kind)):
        retire(old)
        panel.pk = old.pk
        prepared.save(panel)
    else:
        prepared.insert([panel])


@prepared.update
def _redrawn(
    chat: int, match: int, kind: str, message_id: int, round_number: int, turn_step: int | None
) -> prepared.Change:
    shown = Panel.objects.filter(chat=chat, match=match, kind=kind, message_id=message_id)
    return shown, {"round": round_number, "turn_step": turn_step}


def close(chat: int, match: int, kind: str) -> None:
    for panel in _in_place(chat, match, kind):
        retire(panel)
        panel.delete()


def retire(panel: Panel) -> None:
    """Has an outdated table taken down, or the buttons taken off a turn that is no longer there."""
    misleading = panel.kind == Kind.TABLE or panel.photo  # an edit would leave its picture
    if panel.kind == Kind.TABLE or panel.turn_step is not None:
        tell(
            panel.chat,
            Kind.TIDY,
            panel.match_id,
            priority=Priority.CHATTER,
            message=panel.message_id,
            photo=panel.photo,
            delete=misleading and timezone.now() - panel.posted_at < DELETABLE_FOR,
        )
