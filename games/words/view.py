"""What a seat or a spectator may see. Every screen is drawn from one of these."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from games.core.game import Result
from games.words.auction import Auction, Call
from games.words.box import Box
from games.words.contract import Contract, Seats, multiplier, team, teams
from games.words.errors import IllegalStep, Reason
from games.words.history import Play, skipped, tricks
from games.words.position import Position
from games.words.squares import Board
from games.words.steps import Bid
from games.words.tiles import Suit, Tiles


class Phase(StrEnum):
    AUCTION = "auction"
    PLAY = "play"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None  # None for a spectator
    box: Box
    round: int
    scores: tuple[int, ...]
    resigned: frozenset[int]
    phase: Phase
    turn: int | None  # who must act
    acting: int | None  # whose call or rack it is: not `turn` only once a partner has resigned
    board: Board
    racks: Mapping[int, Tiles]  # the viewer's own, and that of a partner who has resigned
    lost: Mapping[int, Tiles]  # what skips have cost those racks
    rack_sizes: tuple[int, ...]
    dummy: Tiles  # as it lay face up: it does not change once the declarer has taken it
    auction: Auction
    redeals: int
    plays: tuple[Play, ...]
    result: Result | None

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def teams(self) -> tuple[Seats, ...]:
        """For the whole match: two pairs, or everyone alone."""
        return tuple(teams(self.players))

    @property
    def rack(self) -> Tiles:
        """The one to play from if it is the viewer's turn, and otherwise their own."""
        owner = self.acting if self.turn == self.seat else self.seat
        return () if owner is None else self.racks.get(owner, ())

    @property
    def calls(self) -> tuple[Call, ...]:
        return self.auction.calls

    @property
    def contract(self) -> Contract | None:
        """During the auction, the latest bid."""
        return self.auction.contract

    @property
    def imposed(self) -> bool:
        """Whether the contract fell to the dealer because nobody would bid."""
        return self.contract is not None and not any(isinstance(c.step, Bid) for c in self.calls)

    @property
    def legal_bids(self) -> tuple[Bid, ...]:
        return self.auction.legal_bids if self.phase is Phase.AUCTION else ()

    @property
    def may_double(self) -> bool:
        return self.phase is Phase.AUCTION and self.auction.may_double

    @property
    def multiplier(self) -> int:
        return multiplier(self.round, self.contract)

    @property
    def trump(self) -> Suit | None:
        return self.contract.bid.trump if self.contract and self.auction.over else None

    @property
    def sides(self) -> tuple[Seats, Seats]:
        """The declaring side and the defenders. Both are empty until the auction is over."""
        if self.contract and self.auction.over:
            return self.contract.declaring, self.contract.defending
        return (), ()

    @property
    def order(self) -> Seats:
        return self.contract.order if self.contract and self.auction.over else ()

    @property
    def tricks(self) -> tuple[int, int]:
        """By side, as in `sides`."""
        return tricks(self.plays)

    @property
    def to_beat(self) -> int | None:
        """None on a deal's first turn, which only sets a score."""
        return self.plays[-1].score.total if self.plays and self.phase is Phase.PLAY else None

    @property
    def one_colour(self) -> bool:
        """Whether the mover's tiles must be all black or all red."""
        contract = self.contract if self.phase is Phase.PLAY else None
        return contract is not None and contract.one_colour(len(self.plays))

    def abandoned(self, seat: int) -> bool:
        """Whether that seat has resigned and has no partner to play its rack."""
        return self.resigned.issuperset(team(seat, self.players))

    def position(self) -> Position:
        """What the viewer places a word in. Raises IllegalStep unless that is theirs to do now."""
        if self.acting is None:
            raise IllegalStep(Reason.ROUND_OVER)
        if self.phase is Phase.AUCTION:
            raise IllegalStep(Reason.STILL_BIDDING)
        if self.turn != self.seat:
            raise IllegalStep(Reason.NOT_YOUR_TURN)
        forfeited = skipped(self.plays, self.acting)
        return Position(self.box, self.board, self.rack, self.trump, self.one_colour, forfeited)
