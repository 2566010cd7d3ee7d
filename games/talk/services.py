"""Saying something to a table, and choosing whom to hear."""

import unicodedata
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal
from games.matches import news
from games.matches import queries as matches
from games.matches.authority import require_not_banned
from games.matches.locking import lock, playing_seat
from games.matches.models import Match, Seat, Status
from games.notices.models import Kind
from games.notices.services import tell
from games.players.models import Player
from games.players.services import on_one_line
from games.talk import queries
from games.talk.models import LONGEST, Mute, Phrase, Remark
from games.talk.spoilers import Verdict, judge
from games.words import WORDS

OPEN_AFTER_THE_END = timedelta(days=7)
KEPT_FOR = timedelta(days=30)
MINUTE = timedelta(minutes=1)
MOST_A_MINUTE, MOST_AN_HOUR = 5, 40  # of one person, at all their tables


class Sayable(NamedTuple):
    text: str  # on one line
    doubtful: bool  # it might be a mistyped turn, so it goes only once they have confirmed it


def say(
    match: Match, speaker: Player, said: str | Phrase, *, confirmed: bool = False
) -> list[Seat]:
    """Gives the seats that it went to. The speaker is not to learn who has muted them."""
    match = lock(match)
    require_not_banned(speaker)
    seats = audience(match, speaker)
    remark = Remark(match=match, speaker=speaker)
    if isinstance(said, Phrase):
        remark.phrase = said
    else:
        remark.text, doubtful = sayable(said, speaker)
        if doubtful and not confirmed:
            raise Refusal(_held_back(), "doubtful")
    _require_room(remark)
    remark.save()
    mutes = Mute.objects.filter(Q(speaker=speaker) | Q(speaker=None))
    deaf = mutes.filter(reader__in=[seat.player for seat in seats]).values_list("reader", flat=True)
    hearing = (seat for seat in seats if seat.player_id not in deaf)
    news.tell_seats(hearing, Kind.ASIDE, remark=remark.pk, over=match.ended_at is not None)
    return seats


def audience(match: Match, speaker: Player) -> list[Seat]:
    """Whom they can talk to there. Refuses if that is nobody."""
    if match.status != Status.FINISHED or not match.seat_of(speaker):
        playing_seat(match, speaker)
    if match.ended_at and timezone.now() - match.ended_at > OPEN_AFTER_THE_END:
        raise Refusal(_("Match %s ended over a week ago, and its table has left.") % match, "over")
    if not (seats := queries.company(match, speaker)):
        raise Refusal(_("Nobody else is at the table in match %s.") % match, "alone")
    if not queries.allowed(match):
        raise Refusal(_("The league of match %s has turned table talk off.") % match, "talk-off")
    return seats


def sayable(text: str, speaker: Player) -> Sayable:
    """Any running match of theirs counts, as they may have meant that one."""
    text = on_one_line(text)
    if not any(unicodedata.category(letter)[0] not in "CMZ" for letter in text):
        raise Refusal(_("There is nothing in that to pass on."), "empty-talk")
    verdict = _verdict(text[: 2 * LONGEST], speaker)
    if verdict is Verdict.SPOILER:
        raise Refusal(_held_back(), "spoiler")
    if len(text) > LONGEST:
        said = {"most": LONGEST, "length": len(text)}
        raise Refusal(
            ngettext(
                "Table talk takes %(most)d character, and that has %(length)d. Shorten it.",
                "Table talk takes %(most)d characters, and that has %(length)d. Shorten it.",
                LONGEST,
            )
            % said,
            "long-talk",
        )
    return Sayable(text, verdict is Verdict.DOUBTFUL)


def _verdict(text: str, speaker: Player) -> Verdict:
    """Their racks may bear on it, since nobody else learns that they were asked."""
    if not (running := list(matches.running(speaker))):
        return Verdict.TALK
    views = (matches.table(each, speaker).view for each in running if each.game == WORDS.name)
    racks = ["".join(tile.letter for rack in v.racks.values() for tile in rack) for v in views]
    return judge(text, on_turn=any(each.mover_id == speaker.pk for each in running), racks=racks)


def _held_back() -> str:
    return _("That could be a mistyped turn or give away what you hold, so nobody has seen it.")


def _require_room(remark: Remark) -> None:
    hour = list(Remark.objects.filter(speaker=remark.speaker, at__gt=remark.at - 60 * MINUTE))
    minute = [each for each in hour if each.at > remark.at - MINUTE]
    if any((e.match_id, e.words) == (remark.match_id, remark.words) for e in minute):
        raise Refusal(_("You have just said that."), "said")
    if len(minute) >= MOST_A_MINUTE or len(hour) >= MOST_AN_HOUR:
        raise Refusal(_("That is a lot of talk, so I have not sent it. Wait a while."), "talkative")


def mute(reader: Player, speaker: Player | None, *, muted: bool) -> None:
    """Without a speaker, all talk."""
    require_not_banned(reader)
    mutes = Mute.objects.filter(reader=reader, speaker=speaker)
    if not muted:
        mutes.delete()
    elif not mutes.exists():
        Mute.objects.create(reader=reader, speaker=speaker)
    tell(reader.telegram_id, Kind.ASIDE)


def erase(player: Player) -> None:
    """Also from the screens that still show it."""
    remarks = Remark.objects.filter(speaker=player)
    told = Seat.objects.filter(match__in=remarks.values("match")).exclude(player=player)
    news.tell_seats(told.select_related("player"), Kind.ASIDE)
    remarks.delete()
    Mute.objects.filter(Q(reader=player) | Q(speaker=player)).delete()
