"""What the last bid settles: the sides, the order of play and the points at stake."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from games.words.steps import Bid

DEALS = 3
TURNS = 8
MADE = {3: 1, 4: 5, 5: 15, 6: 30, 7: 50}
SHORT = {1: 5, 2: 10, 3: 20, 4: 35, 5: 55, 6: 80, 7: 110}

Seats = tuple[int, ...]


def team(seat: int, players: int) -> Seats:
    """The seats that win or lose the match together."""
    return (seat % 2, seat % 2 + 2) if players == 4 else (seat,)


def teams(players: int) -> list[Seats]:
    return sorted({team(seat, players) for seat in range(players)})


def trick_winners(scores: Sequence[int]) -> list[int]:
    """For each trick so far, the turn that won it, from 0. Odd turns are the declaring side's."""
    return [turn + (later > earlier) for turn, (earlier, later) in enumerate(pairwise(scores))]


@dataclass(frozen=True, slots=True)
class Contract:
    """During the auction, the latest bid: the contract if nobody calls again."""

    bid: Bid
    declarer: int
    players: int
    doubled: bool = False

    def __str__(self) -> str:
        return f"{self.bid.name} doubled" if self.doubled else self.bid.name

    @property
    def declaring(self) -> Seats:
        return team(self.declarer, self.players)

    @property
    def defending(self) -> Seats:
        return tuple(seat for seat in range(self.players) if seat not in self.declaring)

    @property
    def order(self) -> Seats:
        """Whose rack each of the eight turns is played from."""
        lap = (-1, 0, 1, 0 if self.players == 3 else 2)
        return tuple((self.declarer + offset) % self.players for offset in lap) * 2

    def one_colour(self, turn: int) -> bool:
        """Whether that turn, from 0, is one of a double rack's first three."""
        double_rack = self.players == 2 or (self.players == 3 and turn % 2 == 1)
        return double_rack and turn < TURNS - 2

    def points(self, tricks: int) -> int:
        """For the declaring side's tricks, before any doubling. Negative if the defenders score."""
        extra = tricks - self.bid.tricks
        return MADE[self.bid.tricks] + extra if extra >= 0 else -SHORT[-extra]


def multiplier(deal: int, contract: Contract | None) -> int:
    return (2 if deal == DEALS else 1) * (2 if contract and contract.doubled else 1)
