"""A match: its three deals, scores, resignations and ending."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from games.core import ranking
from games.core.errors import IllegalDeal, NotATurn
from games.core.game import Result, State
from games.core.reading import Json
from games.words.box import Box
from games.words.contract import DEALS, TURNS, Seats, multiplier, team
from games.words.deal import Deal, read_deal, shuffled, write_deal
from games.words.errors import IllegalStep, Reason
from games.words.history import Turn, tricks
from games.words.placements import placements
from games.words.stakes import at_match_point
from games.words.steps import Resign, Verb, Word, parse_step
from games.words.table import Table
from games.words.tiles import Tiles, in_order, without
from games.words.view import Phase, View


@dataclass(frozen=True)
class Match(State[View, Turn]):
    round: int
    table: Table
    bags: Tiles  # what later deals are drawn from
    earlier: tuple[int, ...]  # the scores before this deal
    resigned: frozenset[int] = frozenset()
    history: tuple[Turn, ...] = ()

    @classmethod
    def begin(cls, box: Box, deal: Deal) -> "Match":
        deal.check(box.tiles, deal.players)
        bags = without(box.tiles, deal.tiles)
        return cls(1, Table.dealt(box, deal, {}), bags, (0,) * deal.players)

    @property
    def players(self) -> int:
        return len(self.earlier)

    @property
    def staying(self) -> Seats:
        return tuple(seat for seat in range(self.players) if seat not in self.resigned)

    @property
    def walkover(self) -> bool:
        """Whether those who stay have nobody left to play against."""
        return len({team(seat, self.players) for seat in self.staying}) == 1

    @property
    def acting(self) -> int | None:
        return None if self.walkover else self.table.acting

    @property
    def turn(self) -> int | None:
        return None if self.acting is None else self._holder(self.acting)

    @property
    def phase(self) -> Phase:
        if self.acting is None:
            return Phase.OVER
        return Phase.PLAY if self.table.contract else Phase.AUCTION

    @property
    def result(self) -> Result | None:
        if self.walkover:
            return Result(self.staying, 0, "walkover")
        contract = self.table.contract
        if contract is None or len(self.table.plays) < TURNS:
            return None
        won, conceded = tricks(self.table.plays)
        points = contract.points(won) * multiplier(self.round, contract)
        side = contract.declaring if points > 0 else contract.defending
        winners = tuple(seat for seat in side if seat not in self.resigned)
        return Result(
            winners or side, abs(points) if winners else 0, f"{contract} {won}-{conceded}"
        )

    @property
    def scores(self) -> tuple[int, ...]:
        if (result := self.result) is None:
            return self.earlier
        return tuple(
            score + result.points * (seat in result.winners)
            for seat, score in enumerate(self.earlier)
        )

    @property
    def places(self) -> tuple[int, ...] | None:
        if not self.walkover and (self.round < DEALS or self.acting is not None):
            return None
        scores = self.scores
        results = [
            (seat in self.resigned, -max(scores[each] for each in team(seat, self.players)))
            for seat in range(self.players)
        ]
        return tuple(ranking.places(results))

    @property
    def giving_up(self) -> str:
        return (Verb.PASS if self.phase is Phase.AUCTION else Verb.SKIP).value

    @property
    def hopeless(self) -> bool:
        auction = self.table.auction
        return self.phase is Phase.AUCTION and not auction.legal_bids and not auction.may_double

    @property
    def changed_hands(self) -> bool:
        return any(turn.redealt or isinstance(turn.step, Resign) for turn in self.history[-1:])

    @property
    def at_match_point(self) -> tuple[int, ...]:
        return at_match_point(self.view(None)) if self.round == DEALS else ()

    def then(self, step: str) -> "Match":
        taken, acting, seat, index = parse_step(step), self.acting, self.turn, len(self.history)
        if acting is None or seat is None:
            raise IllegalStep(Reason.ROUND_OVER)
        if isinstance(taken, Resign):
            if taken.seat not in self.staying:
                raise IllegalStep(Reason.NOT_IN_MATCH)
            match = replace(self, resigned=self.resigned | {taken.seat})
            turn = Turn(taken.seat, index, taken, taken.seat)
        else:
            match = replace(self, table=self.table.then(taken, self._dealer))
            play = match.table.plays[-1] if self.phase is Phase.PLAY else None
            turn = Turn(seat, index, taken, acting, play)
        match = match._unasked()
        turn = replace(turn, redealt=match.table.redeals > self.table.redeals)
        return replace(match, history=(*self.history, turn))

    def check_turn(self, steps: Sequence[str]) -> None:
        if len(steps) != 1 or isinstance(step := parse_step(steps[0]), Resign):
            raise NotATurn("a turn is one call, one word or a skip")
        if isinstance(step, Word):
            ways = placements(self.view(self.turn), step.square, step.direction, step.letters)
            if step.extends != ways[0].word.extends:
                raise NotATurn("the dictionary does not agree on whether the word extends one")

    def view(self, seat: int | None) -> View:
        table = self.table
        held = [s for s in range(self.players) if seat is not None and self._holder(s) == seat]
        return View(
            seat=seat,
            box=table.box,
            round=self.round,
            scores=self.scores,
            resigned=self.resigned,
            phase=self.phase,
            turn=self.turn,
            acting=self.acting,
            board=dict(table.board),
            racks={owner: in_order(table.racks[owner]) for owner in held},
            lost={owner: in_order(table.lost[owner]) for owner in held},
            rack_sizes=tuple(map(len, table.racks)),
            dummy=in_order(table.dummy),
            auction=table.auction,
            redeals=table.redeals,
            plays=table.plays,
            result=self.result,
        )

    def shuffle(self, random: Random) -> Json:
        return write_deal(shuffled(self.bags, self.players, random))

    def next_round(self, deal: Json) -> "Match":
        if self.acting is not None:
            raise IllegalDeal("the round before it is not finished")
        if self.places is not None:
            raise IllegalDeal("the match is already over")
        dealt = read_deal(deal)
        dealt.check(self.bags, self.players)
        table = Table.dealt(self.table.box, dealt, self.table.board)
        bags = without(self.bags, dealt.tiles)
        return Match(self.round + 1, table, bags, self.scores, self.resigned)._unasked()

    @property
    def _dealer(self) -> int:
        return 1 if self._holder(0) is None else 0

    def _holder(self, seat: int) -> int | None:
        """Who calls and plays for that seat."""
        return next((s for s in (seat, *team(seat, self.players)) if s not in self.resigned), None)

    def _unasked(self) -> "Match":
        """After the calls and turns that leave nobody a choice."""
        if (seat := self.acting) is None or (self.turn is not None and self.table.racks[seat]):
            return self
        if self.phase is Phase.AUCTION:
            return replace(self, table=self.table.then(Verb.PASS, self._dealer))._unasked()
        return replace(self, table=self.table.idle(seat))._unasked()
