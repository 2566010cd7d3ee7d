"""A caption short enough to take in at a glance. What it leaves out, the picture says."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from bot.ui.illustrated import fitted, visible

# For two players. The line on the move just made in another match may add seven.
MOST_WORDS = 28
WORDS_A_PLAYER = 5


class Need(IntEnum):
    """The order in which lines get their room."""

    ALWAYS = auto()
    CLOCK = auto()
    NOTE = auto()  # in order; one that finds no room goes into the picture
    ROUND = auto()  # the end of one
    STAKES = auto()
    NEWS = auto()  # the latest first; the picture has it all
    SPARE = auto()


class Part(NamedTuple):
    need: Need
    text: str | None
    brief: str | None = None
    beside: bool = False  # on the line of the part before


class Caption(NamedTuple):
    text: str
    notes: tuple[str, ...]  # for the picture


def words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in visible(text).split())


def caption(parts: Sequence[Part], players: int) -> Caption:
    """Each line that fits in its brief form, and then notes in full if words are left."""
    room = MOST_WORDS + WORDS_A_PLAYER * (players - 2)
    said = [part for part in parts if part.text]
    chosen: dict[int, str] = {}
    gap_in_news = False
    order = sorted(
        (part.need, at if part.need is Need.NOTE else -at) for at, part in enumerate(said)
    )
    for at in (abs(at) for _need, at in order):
        need, brief = said[at].need, said[at].brief or said[at].text or ""
        fits = words(brief) <= room and not (need is Need.NEWS and gap_in_news)
        if fits or need is Need.ALWAYS:
            chosen[at], room = brief, room - words(brief)
        elif need in (Need.ROUND, Need.NEWS):
            gap_in_news = True
    for at, brief in chosen.items():
        text = said[at].text or ""
        more = words(text) - words(brief)
        if said[at].need in (Need.NOTE, Need.ROUND) and more <= room:
            chosen[at], room = text, room - more
    left_out = (part for at, part in enumerate(said) if at not in chosen)
    notes = tuple(part.brief or part.text or "" for part in left_out if part.need is Need.NOTE)
    text = "".join((" · " if said[at].beside else "\n") + chosen[at] for at in sorted(chosen))
    return Caption(fitted(text.strip()), notes)
