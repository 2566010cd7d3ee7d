"""A caption short enough to take in at a glance. What it leaves out, the picture says."""

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from bot.ui.illustrated import fitted, visible
from bot.ui.screen import lines

# For two players. The line on the move just made in another match may add seven.
MOST_WORDS = 28
WORDS_A_PLAYER = 6


class Need(IntEnum):
    """The order in which lines get their room."""

    ALWAYS = auto()
    CLOCK = auto()
    NOTE = auto()  # goes into the picture if there is no room
    STAKES = auto()
    NEWS = auto()  # the latest first; the picture has it all
    SPARE = auto()


class Part(NamedTuple):
    need: Need
    text: str | None
    brief: str | None = None


class Caption(NamedTuple):
    text: str
    notes: tuple[str, ...]  # for the picture


def words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in visible(text).split())


def caption(parts: Sequence[Part], players: int) -> Caption:
    """Each line that fits in its brief form, and then in full where there are words to spare."""
    room = MOST_WORDS + WORDS_A_PLAYER * (players - 2)
    said = [(part.need, part.text, part.brief or part.text) for part in parts if part.text]
    order = sorted(range(len(said)), key=lambda at: (said[at][0], -at))
    chosen: dict[int, str] = {}
    gap_in_news = False
    for at in order:
        need, _text, brief = said[at]
        fits = words(brief) <= room and not (need is Need.NEWS and gap_in_news)
        if fits or need is Need.ALWAYS:
            chosen[at], room = brief, room - words(brief)
        elif need is Need.NEWS:
            gap_in_news = True
    for at, brief in chosen.items():
        if (more := words(said[at][1]) - words(brief)) <= room:
            chosen[at], room = said[at][1], room - more
    left_out = (line for at, line in enumerate(said) if at not in chosen)
    notes = tuple(text for need, text, _brief in left_out if need is Need.NOTE)
    return Caption(fitted(lines(*(chosen[at] for at in sorted(chosen)))), notes)
