"""What a turn is worth in match points, given the turns that are likely to follow it."""

from collections.abc import Sequence
from itertools import pairwise
from math import erf, hypot, sqrt
from typing import NamedTuple

from games.words.computer.racks import worths
from games.words.view import View

# Fitted to the computer's own games. A turn scores what the board gives, in old letters and bonus
# squares, and a part of its share of the rack's worth.
FROM_BOARD = 14
FROM_RACK = 0.8
TILES_A_WORD = 6  # beyond which a rack's tiles stay unplayed
SPREAD_OWN = 8
SPREAD_HIDDEN = 12


class Guess(NamedTuple):
    score: float
    spread: float = 0  # a standard deviation


class Outlook:
    """For the mover. Each later turn is a guess, and each trick a chance."""

    def __init__(self, view: View) -> None:
        assert view.contract is not None
        self._contract, self._now = view.contract, len(view.plays)
        later = view.order[self._now + 1 :]
        self._own = [self._now + 1 + n for n, seat in enumerate(later) if seat == view.acting]
        self._turns = [Guess(play.score.total) for play in view.plays] + [Guess(0)]
        racks = worths(view, view.trump)
        for number, seat in enumerate(later):
            tiles = 0 if view.abandoned(seat) else view.rack_sizes[seat]
            turns = guesses(tiles, racks[seat], later.count(seat), SPREAD_HIDDEN)
            self._turns.append(turns[later[:number].count(seat)])

    @property
    def turns_left(self) -> int:
        """For this rack, after this one."""
        return len(self._own)

    def keeping(self, score: int, tiles: int, worth: int) -> float:
        """The points for that score, with so many tiles of that worth left on the rack."""
        return self.points(score, guesses(tiles, worth, self.turns_left, SPREAD_OWN))

    def points(self, score: int, later: Sequence[Guess]) -> float:
        """For the mover's side, if this rack scores that now and those in its later turns."""
        turns = self._turns.copy()
        turns[self._now] = Guess(score)
        for turn, guess in zip(self._own, later, strict=True):
            turns[turn] = guess
        chances = [1.0]  # of each number of tricks for the declaring side
        for trick, (earlier, following) in enumerate(pairwise(turns)):
            beaten = _beats(following, earlier)
            won = 1 - beaten if trick % 2 else beaten
            chances = [a * won + b * (1 - won) for a, b in pairwise([0, *chances, 0])]
        points = sum(chance * self._contract.points(won) for won, chance in enumerate(chances))
        return points if self._now % 2 else -points


def guesses(tiles: int, worth: float, turns: int, spread: float) -> list[Guess]:
    """A rack's next turns. It shares its tiles among them, as far as they go."""
    words = min(tiles, turns)
    if not words:
        return [Guess(0)] * turns
    share = worth * min(1 / words, TILES_A_WORD / tiles)
    return [Guess(FROM_BOARD + FROM_RACK * share, spread)] * words + [Guess(0)] * (turns - words)


def _beats(later: Guess, earlier: Guess) -> float:
    margin = later.score - earlier.score - 0.5  # a tie goes to the earlier turn
    spread = hypot(later.spread, earlier.spread)
    return (1 + erf(margin / spread / sqrt(2))) / 2 if spread else float(margin > 0)
