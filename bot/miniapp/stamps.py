"""A short text that changes whenever a player's screen would, and with no hidden card."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from hashlib import blake2s
from hmac import compare_digest
from typing import NamedTuple

from django.db.models import Max
from django.utils.crypto import salted_hmac

from games.matches.models import Match
from games.talk.models import Remark

_OF_A_MATCH = ("step_count", "status", "runs_from", "alarm", "owed_to_league")


class Viewer(NamedTuple):
    player: int
    match: int  # 0 for none


def of(match: Match | None, last_remark: int | None, turns: Iterable[int]) -> str:
    return _digest(
        match and tuple(getattr(match, each) for each in _OF_A_MATCH), last_remark, turns
    )


def _digest(match: object, last_remark: int | None, turns: Iterable[int]) -> str:
    return blake2s(repr((match, last_remark, sorted(turns))).encode(), digest_size=6).hexdigest()


def last_remarks(matches: Collection[int]) -> dict[int, int]:
    remarks = Remark.objects.filter(match__in=matches).values_list("match")
    return dict(remarks.annotate(Max("pk")))


def of_all(viewers: Collection[Viewer]) -> dict[Viewer, str]:
    """In three statements, however many they are."""
    pks = {each.match for each in viewers}
    rows = Match.objects.filter(pk__in=pks).values_list("pk", *_OF_A_MATCH)
    matches, remarks = {row[0]: row[1:] for row in rows}, last_remarks(pks)
    turns = defaultdict[int | None, list[int]](list)
    waiting = Match.objects.filter(mover__in={each.player for each in viewers})
    for mover, pk in waiting.values_list("mover", "pk"):
        turns[mover].append(pk)
    return {
        each: _digest(matches.get(each.match), remarks.get(each.match), turns[each.player])
        for each in viewers
    }


class Ticket(NamedTuple):
    """What an app shows to wait for news, which then costs no look-up of who may."""

    viewer: Viewer
    step_count: int
    stamp: str

    def written(self, user: int) -> str:
        text = f"{self.viewer.player}.{self.viewer.match}.{self.step_count}.{self.stamp}"
        return f"{text}.{_signature(user, text)}"

    @classmethod
    def read(cls, written: str, user: int) -> "Ticket | None":
        text, _dot, signature = written.rpartition(".")
        if not (written.isascii() and compare_digest(signature, _signature(user, text))):
            return None
        player, match, step_count, stamp = text.split(".")
        return cls(Viewer(int(player), int(match)), int(step_count), stamp)


def _signature(user: int, text: str) -> str:
    return salted_hmac("red7.app-ticket", f"{user}.{text}", algorithm="sha256").hexdigest()[:20]
