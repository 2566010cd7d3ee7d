"""Talk, and who is here. They change a message that stands, and never post one or ring."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from bot.delivery.sitting.choice import Did, Wish
from bot.models import Sitting
from bot.screens import company
from games.matches.models import Match
from games.notices.models import Kind, Notice
from games.players.models import Player
from games.talk.models import Remark
from games.talk.queries import heard

# Talk that appears just as they tap has not been read.
TIME_TO_READ = timedelta(seconds=2)
MOST_MATCHES, MOST_REMARKS = 60, 20


def take_in(sitting: Sitting, notices: list[Notice], wish: Wish | None) -> None:
    """Notes new talk, and drops what was before them when they moved or went on."""
    talk = dict(sitting.talk)
    for notice in notices:
        if remark := notice.data.get("remark"):
            key = str(notice.subject)
            talk[key] = sorted({*talk.get(key, []), remark})[-MOST_REMARKS:]
    sitting.talk = dict(sorted(talk.items(), key=lambda each: each[1][-1])[-MOST_MATCHES:])
    if wish and wish.did is not Did.ASKED and wish.match == sitting.match and sitting.acted_at:
        by = (sitting.acted_at - TIME_TO_READ).timestamp()
        drop(sitting, [int(pk) for pk, at in sitting.talk_shown.items() if at <= by])
    if sitting.result and sitting.message_id:
        stands = {str(sitting.match): [sitting.message_id, sitting.photo]}
        known = sorted((sitting.result_messages | stands).items(), key=lambda each: each[1])
        sitting.result_messages = dict(known[-MOST_REMARKS:])


def drop(sitting: Sitting, seen: Sequence[int]) -> None:
    left = {key: [pk for pk in pks if pk not in seen] for key, pks in sitting.talk.items()}
    sitting.talk = {key: pks for key, pks in left.items() if pks}


def unseen(sitting: Sitting | None, match: Match, player: Player) -> list[Remark]:
    """It costs no query unless there is some."""
    if not (sitting and (pks := sitting.talk.get(str(match.pk)))):
        return []
    remarks = list(heard(match, player).filter(pk__in=pks))
    drop(sitting, list(set(pks) - {each.pk for each in remarks}))
    return remarks


def note_shown(sitting: Sitting, remarks: Sequence[Remark]) -> None:
    now, since = timezone.now().timestamp(), sitting.talk_shown
    sitting.talk_shown = {str(each.pk): since.get(str(each.pk), now) for each in remarks}


def on_page(sitting: Sitting) -> bool:
    return bool(sitting.composing and sitting.composing.get("page") == company.PAGE)


def redraw(sitting: Sitting, notices: list[Notice], running: set[int]) -> bool:
    """Whether they change the live message. A turn being put together is left alone."""
    about = {notice.subject for notice in notices if notice.kind == Kind.ASIDE}
    stands = sitting.message_id and (sitting.result or sitting.match in running)
    free = not sitting.composing or on_page(sitting)
    return bool(about & {sitting.match, None} and stands and free)


def for_results(sitting: Sitting, notices: list[Notice]) -> list[Notice]:
    """Unsaved notices that bring talk to the results which stand higher up in the chat."""
    about = {notice.subject for notice in notices if notice.kind == Kind.ASIDE} - {sitting.match}
    return [
        Notice(
            address=sitting.chat,
            kind=Kind.RESULT,
            subject=int(match),
            data={"edit": message, "photo": photo},
        )
        for match, (message, photo) in sitting.result_messages.items()
        if int(match) in about
    ]
