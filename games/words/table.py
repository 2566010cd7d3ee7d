"""One deal being bid and played, with every rack open."""

from dataclasses import dataclass, replace
from typing import TypeVar

from games.words.auction import Auction
from games.words.box import Box
from games.words.contract import TURNS, Contract
from games.words.deal import REDEALS, Deal
from games.words.errors import IllegalStep, Reason
from games.words.history import Play, skipped
from games.words.position import Position
from games.words.squares import Board
from games.words.steps import Bid, Verb, Word
from games.words.tiles import Tiles, without

SKIP_COSTS = 2

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Table:
    box: Box
    deal: Deal
    board: Board
    racks: tuple[Tiles, ...]  # each in the order in which it would lose its tiles
    lost: tuple[Tiles, ...]
    auction: Auction
    redeals: int
    plays: tuple[Play, ...] = ()

    @classmethod
    def dealt(cls, box: Box, deal: Deal, board: Board, redeals: int = 0) -> "Table":
        racks = deal.shuffles[redeals].racks
        return cls(box, deal, board, racks, ((),) * len(racks), Auction(len(racks)), redeals)

    @property
    def dummy(self) -> Tiles:
        return self.deal.shuffles[self.redeals].dummy

    @property
    def contract(self) -> Contract | None:
        """None until the auction is over."""
        return self.auction.contract if self.auction.over else None

    @property
    def acting(self) -> int | None:
        if (contract := self.contract) is None:
            return self.auction.caller
        return contract.order[len(self.plays)] if len(self.plays) < TURNS else None

    def then(self, step: Verb | Bid | Word, dealer: int) -> "Table":
        """Raises IllegalStep."""
        contract = self.contract
        if isinstance(step, Word) or step is Verb.SKIP:
            if contract is None:
                raise IllegalStep(Reason.STILL_BIDDING)
            seat = contract.order[len(self.plays)]
            return self._place(step, seat, contract) if isinstance(step, Word) else self._skip(seat)
        if contract is not None:
            raise IllegalStep(Reason.BIDDING_OVER)
        return self._call(step, dealer)

    def idle(self, seat: int) -> "Table":
        """After a turn that scores nothing and costs nothing."""
        return replace(self, plays=(*self.plays, Play(seat)))

    def _call(self, step: Bid | Verb, dealer: int) -> "Table":
        auction, racks = self.auction.then(step), self.racks
        if auction.passed_out:
            if self.redeals < REDEALS:
                return self.dealt(self.box, self.deal, self.board, self.redeals + 1)
            auction = auction.imposed_on(dealer)
        if auction.contract and auction.over:
            declarer = auction.contract.declarer
            racks = _put(racks, declarer, self.deal.merged(racks[declarer], self.dummy))
        return replace(self, auction=auction, racks=racks)

    def _place(self, word: Word, seat: int, contract: Contract) -> "Table":
        rack, one_colour = self.racks[seat], contract.one_colour(len(self.plays))
        position = Position(
            self.box, self.board, rack, contract.bid.trump, one_colour, skipped(self.plays, seat)
        )
        placed = position.place(word)
        return replace(
            self,
            board={**self.board, **placed.tiles},
            racks=_put(self.racks, seat, without(rack, placed.tiles.values())),
            plays=(*self.plays, Play(seat, word, placed.tiles, placed.score)),
        )

    def _skip(self, seat: int) -> "Table":
        lost, kept = self.racks[seat][:SKIP_COSTS], self.racks[seat][SKIP_COSTS:]
        return replace(
            self,
            racks=_put(self.racks, seat, kept),
            lost=_put(self.lost, seat, self.lost[seat] + lost),
            plays=(*self.plays, Play(seat, lost=len(lost))),
        )


def _put(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
