"""What everyone at the table has seen happen in a round."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.words.contract import trick_winners
from games.words.position import Score
from games.words.squares import Board
from games.words.steps import Step, Word


@dataclass(frozen=True, slots=True)
class Play:
    """One of a deal's eight turns. With no word and no loss, there was nothing to play with."""

    seat: int  # whose rack it was
    word: Word | None = None
    tiles: Board = field(default_factory=dict)  # the new ones
    score: Score = field(default_factory=Score)
    lost: int = 0  # how many tiles a skip cost


@dataclass(frozen=True, slots=True)
class Turn:
    """A step. What the rules do unasked, such as an empty rack's turn, has none."""

    seat: int  # who took it
    last: int  # its index among the round's steps
    step: Step
    acting: int  # whose call or rack it was: another seat's only once a partner has resigned
    play: Play | None = None  # for a word or a skip
    redealt: bool = False  # whether it closed an auction without a bid, and new racks followed

    @property
    def score(self) -> int | None:
        return self.play.score.total if self.play else None


def tricks(plays: Sequence[Play]) -> tuple[int, int]:
    """The declaring side's, and the defenders'."""
    winners = trick_winners([play.score.total for play in plays])
    declared = sum(turn % 2 for turn in winners)
    return declared, len(winners) - declared


def skipped(plays: Sequence[Play], seat: int) -> bool:
    return any(play.lost for play in plays if play.seat == seat)
