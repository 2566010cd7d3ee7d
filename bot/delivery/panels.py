"""Which message shows a table or a hand, and when a new one takes its place."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from bot.models import Panel
from games.matches.models import Match
from games.notices.models import Kind, Priority
from games.notices.services import tell, unsent
from games.players.services import change

# Privacy mode hides most of a group's talk from us, so age has to stand in for it.
TABLE_GROWS_OLD = timedelta(hours=1)
# Telegram lets a message be deleted for 48 hours.
DELETABLE_FOR = timedelta(hours=47)
SCROLLED_AWAY: dict[str, int] = {Kind.TABLE: 8, Kind.HAND: 3}
_SUPERGROUPS_BELOW = -(10**12)


def find(chat: int, match: int, kind: str) -> Panel | None:
    sql = "SELECT * FROM bot_panel WHERE chat = %s AND match_id = %s AND kind = %s"
    return next(iter(Panel.objects.raw(sql, [chat, match, str(kind)])), None)


def in_sight(panel: Panel) -> bool:
    old = panel.kind == Kind.TABLE and timezone.now() - panel.posted_at > TABLE_GROWS_OLD
    return not old and panel.below < SCROLLED_AWAY[panel.kind]


def note_message(chat: int, message_id: int) -> None:
    """Pushes the chat's panels up by a message that came after them."""
    # Only a supergroup numbers its own messages, so that a gap counts those we never saw.
    below = message_id - F("message_id") if chat < _SUPERGROUPS_BELOW else F("below") + 1
    near = Panel.objects.filter(chat=chat, below__lt=max(SCROLLED_AWAY.values()))
    near.filter(message_id__lt=message_id).update(below=below)


def adopt(chat: int, match: Match, message_id: int, *, photo: bool) -> None:
    """Makes the message that a player has just tapped their hand: it is in their sight."""
    panel = find(chat, match.pk, Kind.HAND)
    if panel is None:
        return
    if panel.message_id != message_id:
        # It may itself be waiting to be taken down, which would leave no hand at all.
        unsent(chat).filter(kind=Kind.TIDY, data__message=message_id).delete()
        retire(panel)
    change(panel, message_id=message_id, photo=photo, below=0)


def place(panel: Panel, old: Panel | None, message_id: int, *, edited: bool, fresh: bool) -> None:
    """Records what a message now shows. `old` stood in its place when it was written."""
    here = Panel.objects.filter(chat=panel.chat, match=panel.match_id, kind=panel.kind)
    shows = {"round": panel.round, "turn_step": panel.turn_step}
    if edited:
        if old is None or (old.round, old.turn_step) != (panel.round, panel.turn_step):
            here.filter(message_id=message_id).update(**shows)
        return
    new = {"message_id": message_id, "photo": panel.photo, "posted_at": panel.posted_at, "below": 0}
    if old and here.filter(message_id=old.message_id).update(**new, **shows):
        retire(old, always=fresh)
    else:
        # A tap may have made another message the panel since.
        close(panel.chat, panel.match_id, panel.kind)
        panel.message_id = message_id
        panel.save()


def close(chat: int, match: int, kind: str) -> None:
    if panel := find(chat, match, kind):
        retire(panel)
        panel.delete()


def retire(panel: Panel, *, always: bool = False) -> None:
    """Has an outdated table taken down, or the buttons taken off a turn that is no longer there."""
    misleading = panel.kind == Kind.TABLE or panel.photo  # an edit would leave its picture
    if always or panel.kind == Kind.TABLE or panel.turn_step is not None:
        tell(
            panel.chat,
            Kind.TIDY,
            panel.match_id,
            priority=Priority.CHATTER,
            message=panel.message_id,
            photo=panel.photo,
            delete=misleading and timezone.now() - panel.posted_at < DELETABLE_FOR,
        )
