"""A short text that changes whenever a player's screen would, and with no hidden card."""

from collections.abc import Collection, Iterable
from datetime import datetime
from functools import lru_cache
from hashlib import blake2s
from hmac import compare_digest
from typing import Any, NamedTuple

from django.db import connection
from django.utils.crypto import salted_hmac

from games.matches.models import Match

# Plain SQL: they run all the time over every open table, and the ORM took most of the time.
_MATCHES = """
    SELECT id, step_count, status, runs_from, alarm IS NULL, owed_to_league
    FROM matches_match WHERE id IN (%s)
"""
_REMARKS = "SELECT match_id, MAX(id) FROM talk_remark WHERE match_id IN (%s) GROUP BY match_id"
_TURNS = "SELECT mover_id, id FROM matches_match WHERE mover_id IN (%s) ORDER BY id"

Shown = tuple[int, str, datetime | None, bool, bool]


class Viewer(NamedTuple):
    player: int
    match: int  # 0 for none


def of(match: Match | None, last_remark: int | None, turns: Iterable[int]) -> str:
    shown = None
    if match:
        timed = match.runs_from, match.alarm is None
        shown = match.step_count, str(match.status), *timed, match.owed_to_league
    return _digest(shown, last_remark, tuple(sorted(turns)))


@lru_cache(maxsize=4096)
def _digest(shown: Shown | None, last_remark: int | None, turns: tuple[int, ...]) -> str:
    text = f"{last_remark} {turns}"
    if shown:
        # SQLite gives times without their zone, and numbers for truths.
        step_count, status, runs_from, *flags = shown
        since = runs_from and runs_from.replace(tzinfo=None)
        text += f" {step_count} {status} {since} {list(map(bool, flags))}"
    return blake2s(text.encode(), digest_size=6).hexdigest()


def _rows(sql: str, pks: Iterable[int]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql % ",".join(f"{pk:d}" for pk in pks))
        return list(cursor.fetchall())


def last_remarks(matches: Collection[int]) -> dict[int, int]:
    return dict(_rows(_REMARKS, matches))


def of_all(viewers: Collection[Viewer]) -> dict[Viewer, str]:
    """In three statements, however many they are."""
    pks = {each.match for each in viewers}
    matches, remarks = {row[0]: row[1:] for row in _rows(_MATCHES, pks)}, last_remarks(pks)
    turns: dict[int, tuple[int, ...]] = {}
    for mover, pk in _rows(_TURNS, {each.player for each in viewers}):
        turns[mover] = *turns.get(mover, ()), pk
    return {
        each: _digest(matches.get(each.match), remarks.get(each.match), turns.get(each.player, ()))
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
