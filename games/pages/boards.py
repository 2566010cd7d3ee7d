"""A table, drawn from a spectator's view."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.matches.models import Cause
from games.pages import words
from games.red7 import View
from games.red7.cards import Cards
from games.red7.history import Turn


@dataclass(frozen=True)
class Seat:
    name: str
    score: int
    counting: Cards
    others: Cards
    in_hand: int
    hand: Cards | None  # only in a replay
    leads: bool
    to_play: bool
    out: bool
    resigned: bool


@dataclass(frozen=True)
class Board:
    view: View
    seats: list[Seat]
    status: str


def board(view: View, names: list[str], hands: tuple[Cards, ...] | None = None) -> Board:
    seats = [
        Seat(
            name=name,
            score=view.standing.scores[seat],
            counting=view.counting(seat),
            others=view.palettes[seat] - view.counting(seat),
            in_hand=view.hand_sizes[seat],
            hand=None if hands is None else hands[seat],
            leads=seat == view.leader,
            to_play=seat == view.turn,
            out=seat in view.out,
            resigned=seat in view.standing.resigned,
        )
        for seat, name in enumerate(names)
    ]
    if view.turn is None:
        winner = words.name(next(seat.name for seat in seats if not seat.out))
        status = words.filled(_("%(name)s wins round %(round)d"), name=winner, round=view.round)
    else:
        status = words.filled(_("%s to play"), words.name(names[view.turn]))
    return Board(view, seats, status)


def log(turns: list[tuple[Turn, Cause]], names: list[str]) -> list[tuple[str, str]]:
    return [(names[turn.seat], words.deeds(turn, cause)) for turn, cause in turns]
