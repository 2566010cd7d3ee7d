"""What the live message shows next, by which call, and whether it rings. Nothing here is stored."""

from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from bot.delivery.sitting import sound
from bot.models import Sitting
from bot.screens.onward import Line
from games.core.reading import Json
from games.players.models import Player


class Waiting(NamedTuple):
    """A turn."""

    match: int
    step: int  # the step count when it began
    live: bool  # and its clock runs, or the player is playing it now
    practice: bool
    began: datetime | None = None


class Did(Enum):
    ASKED = auto()
    MOVED = auto()
    SKIPPED = auto()
    RETURNED = auto()  # from the Mini App


class Wish(NamedTuple):
    """What the player did that the message must answer."""

    did: Did
    match: int | None
    composing: Json | None = None


@dataclass
class News:
    """All that a chat's notices say, and how their matches stand."""

    wish: Wish | None = None  # the latest
    touched: set[int | None] = field(default_factory=set)
    changed: list[int] = field(default_factory=list)
    ended: list[int] = field(default_factory=list)
    dealt: set[int] = field(default_factory=set)  # and not yet moved in
    running: set[int] = field(default_factory=set)  # with the player still in them
    holding: set[int] = field(default_factory=set)  # where a move does not lead on to the next
    all_over: bool = False  # whether the player has no match left


class Call(Enum):
    NONE = auto()
    POST = auto()
    EDIT = auto()
    BUTTONS = auto()  # only the count has changed


class Choice(NamedTuple):
    after: Sitting
    call: Call
    rings: bool


def choose(was: Sitting, player: Player, turns: list[Waiting], news: News, now: datetime) -> Choice:
    """`turns` are all that wait for the player, the most urgent first."""
    after, wish = copy(was), news.wish
    after.told = {str(turn.match): turn.step for turn in turns}
    new = [turn.match for turn in turns if was.told.get(str(turn.match)) != turn.step]
    # Nobody waits for a practice match, so it stands in no line and never rings.
    real = [turn for turn in turns if not turn.practice]
    waiting = [turn.match for turn in real]
    after.results = list(dict.fromkeys([*was.results, *news.ended]))
    skipped = [wish.match] if wish and wish.did is Did.SKIPPED else []
    still = [match for match in was.skipped if match not in (*new, *skipped)]
    after.skipped = [match for match in (*still, *skipped) if match in waiting]

    rings = _rings(after, player, real, new, news, now)
    present = sound.present(was, now)
    if rings and not present:
        after.skipped = []
    unskipped = [match for match in waiting if match not in after.skipped]
    line = [*unskipped, *after.results, *after.skipped]

    if wish:
        after.match = _wished(was, wish, line, turns, news)
        after.composing = wish.composing if wish.match == after.match else None
    elif rings and not present:
        held = was.match in was.here and not any(turn.live for turn in real)
        after.match, after.composing = was.match if held else line[0], None
    elif not _stays(was, line, new, news, now):
        offered = [*line, *(match for match in reversed(news.changed) if match in news.running)]
        after.match, after.composing = next(iter(offered), None), None
    elif was.match in new or was.match in news.ended:
        after.composing = None
    same = after.match == was.match
    after.result = after.match in after.results or (same and was.result)
    after.results = [match for match in after.results if match != after.match]
    others = [turn for turn in real if turn.match != after.match]
    live = any(turn.live and turn.match in unskipped for turn in others)
    after.line = list(Line(len(others), len(after.results), live))
    if wish and wish.did is Did.MOVED:
        after.came_from = wish.match if wish.match != after.match else None
    elif not same or rings:
        after.came_from = None
    if wish and wish.did is Did.ASKED and present:
        after.unrung = [match for match in after.unrung if match != after.match]

    call = Call.POST if rings else _call(was, after, [*new, *news.ended], news, now)
    return Choice(after, call, rings)


def _rings(
    after: Sitting, player: Player, turns: list[Waiting], new: list[int], news: News, now: datetime
) -> bool:
    """Also notes which turns are owed a ring, and when it is due."""
    waiting = [turn.match for turn in turns]
    untouched = [match for match in after.unrung if match not in news.touched]
    after.unrung = [match for match in waiting if match in new or match in untouched]
    each = player.every_turn_rings
    urgent = each or any(turn.live for turn in turns if turn.match in after.unrung)
    due = sound.may_ring_at(after, player, now, urgent=urgent)
    if each and not news.wish and set(new) & set(waiting):
        due = sound.after_quiet_hours(player, now)
    # A result leaves the absence's one sound to a turn, if another can come.
    result = bool(news.ended) and not news.wish and (each or news.all_over)
    rings = due == now and (bool(after.unrung) or result)
    if rings or (not urgent and sound.covered(after, waiting, now)):
        after.unrung = []
    after.ring_at = due if after.unrung else None
    return rings


def _wished(
    was: Sitting, wish: Wish, line: list[int], turns: list[Waiting], news: News
) -> int | None:
    mine = wish.match if wish.match in (*news.running, *line) else None
    others = [match for match in line if match != wish.match]
    if wish.did is Did.RETURNED and line:
        return line[0]
    if wish.did is Did.MOVED and mine:
        live = [turn.match for turn in turns if turn.live]
        again = mine in line or any(turn.match == mine for turn in turns)
        if again or (mine in news.holding and set(live) <= set(was.here)):
            return mine
    elif wish.did is Did.ASKED and (mine or was.match in line):
        return mine or was.match
    idle = (match for match in (mine, was.match, *news.changed) if match in news.running)
    return next(iter(others), None) or next(idle, mine)


def _stays(was: Sitting, line: list[int], new: list[int], news: News, now: datetime) -> bool:
    """Unasked, the match on show gives way only when it has nothing left to offer."""
    if was.match in line:
        return True
    if was.result:
        # It stays in the chat anyway, so a rematch or a turn that is awaited can come below it.
        awaited = sound.present(was, now) and (news.dealt or (new and was.buried))
        return was.message_id is not None and not awaited
    if was.match not in news.running:
        return False
    return was.match in was.here or _under_finger(was, now) or not (line or news.dealt)


def _under_finger(sitting: Sitting, now: datetime) -> bool:
    in_sight = sitting.tapped == sitting.message_id or not sitting.buried
    return in_sight and sound.present(sitting, now)


def _call(was: Sitting, after: Sitting, arrived: list[int], news: News, now: datetime) -> Call:
    same = after.match == was.match
    if after.match is None:
        return Call.NONE
    if was.message_id is None or (was.result and not same):
        return Call.POST
    if news.wish and news.wish.did is Did.RETURNED:
        return Call.POST if was.buried else Call.EDIT
    if news.wish:
        return Call.EDIT if was.tapped == was.message_id else Call.POST
    if not same or after.match in arrived:
        # An edit tells nobody, so it does only where the message is seen or still unread.
        unread = sound.unanswered(was, was.posted_at) and not was.buried
        return Call.EDIT if unread or _under_finger(was, now) else Call.POST
    if after.match in news.changed:
        return Call.POST if after.match in was.here and was.buried else Call.EDIT
    if Line(*after.line) == Line(*was.line) or after.composing:
        return Call.NONE
    return Call.EDIT if after.result else Call.BUTTONS
