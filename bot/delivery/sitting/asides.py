"""Talk, and who is here. They change a message that stands, and never post one or ring."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from bot.delivery.sitting.choice import Did, Wish
from bot.models import Sitting
from bot.screens import company
from bot.screens.talk import AFTERWARDS
from games.matches.models import Match
from games.notices.models import Kind, Notice
from games.notices.services import tell
from games.players.models import Player
from games.talk.models import Remark
from games.talk.queries import among, heard

# Talk that appears just as they tap has not been read.
TIME_TO_READ = timedelta(seconds=2)
MOST_MATCHES, MOST_REMARKS = 60, 20


def note_read(chat: int, match: Match) -> None:
    """They have opened or answered the talk of a match that has ended."""
    tell(chat, Kind.ASIDE, match.pk, read=True)


def take_in(sitting: Sitting, notices: list[Notice], wish: Wish | None) -> None:
    """Notes new talk, and drops what was before them when they moved or went on."""
    for notice in notices:
        match = str(notice.subject)
        if notice.data.get("read"):
            drop(sitting, sitting.talk.get(match, []))
        elif remark := notice.data.get("remark"):
            for key in (match, AFTERWARDS) if notice.data.get("over") else (match,):
                pks = sorted({*sitting.talk.get(key, []), remark})[-MOST_REMARKS:]
                sitting.talk = sitting.talk | {key: pks}
    sitting.talk = dict(sorted(sitting.talk.items(), key=lambda each: each[1][-1])[-MOST_MATCHES:])
    if wish and _went_on(sitting, wish) and sitting.acted_at:
        by = (sitting.acted_at - TIME_TO_READ).timestamp()
        drop(sitting, [int(pk) for pk, at in sitting.talk_shown.items() if at <= by])
    if sitting.result and sitting.message_id:
        stands = {str(sitting.match): [sitting.message_id, sitting.photo]}
        known = sorted((sitting.result_messages | stands).items(), key=lambda each: each[1])
        sitting.result_messages = dict(known[-MOST_REMARKS:])


def _went_on(sitting: Sitting, wish: Wish) -> bool:
    if sitting.result:
        return not sitting.buried
    return wish.did is not Did.ASKED and wish.match == sitting.match


def drop(sitting: Sitting, seen: Sequence[int]) -> None:
    left = {key: [pk for pk in pks if pk not in seen] for key, pks in sitting.talk.items()}
    sitting.talk = {key: pks for key, pks in left.items() if pks}


def for_live_message(sitting: Sitting, match: Match, player: Player) -> list[Remark]:
    """Of that match, and of those whose results are behind them. No query unless there is some."""
    if not (pks := {*sitting.talk.get(str(match.pk), []), *sitting.talk.get(AFTERWARDS, [])}):
        return []
    remarks = list(among(pks, player))
    drop(sitting, list(pks - {each.pk for each in remarks}))
    return [each for each in remarks if each.match_id not in sitting.results]


def of_result(sitting: Sitting | None, match: Match, player: Player) -> list[Remark]:
    """For a result drawn again, which also keeps all that the others said after the end."""
    new = Q(pk__in=sitting.talk.get(str(match.pk), []) if sitting else [])
    since = Q(at__gte=match.ended_at) if match.ended_at else Q(pk__in=[])
    return list(heard(match, player).filter(new | since).exclude(speaker=player))


def note_shown(sitting: Sitting, remarks: Sequence[Remark]) -> None:
    now, since = timezone.now().timestamp(), sitting.talk_shown
    sitting.talk_shown = {str(each.pk): since.get(str(each.pk), now) for each in remarks}


def on_page(sitting: Sitting) -> bool:
    return bool(sitting.composing and sitting.composing.get("page") == company.PAGE)


def redraw(sitting: Sitting, notices: list[Notice], running: set[int]) -> bool:
    """Whether they change the live message. A turn being put together is left alone."""
    afterwards = any(notice.data.get("over") for notice in notices)
    stands = sitting.message_id and (sitting.result or sitting.match in running)
    free = not sitting.composing or on_page(sitting)
    return bool((afterwards or _about(notices) & {sitting.match, None}) and stands and free)


def _about(notices: list[Notice]) -> set[int | None]:
    return {each.subject for each in notices if each.kind == Kind.ASIDE and "read" not in each.data}


def for_results(sitting: Sitting, notices: list[Notice]) -> list[Notice]:
    """Unsaved notices that bring talk to the results which stand higher up in the chat."""
    about = _about(notices) - {sitting.match}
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
