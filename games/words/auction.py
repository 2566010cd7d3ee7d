"""The bidding, all of which is public."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from games.words.contract import Contract
from games.words.errors import IllegalStep, Reason
from games.words.steps import BIDS, Bid, Verb


class Call(NamedTuple):
    seat: int
    step: Bid | Verb


@dataclass(frozen=True, slots=True)
class Auction:
    players: int
    calls: tuple[Call, ...] = ()
    contract: Contract | None = None

    @property
    def caller(self) -> int:
        return len(self.calls) % self.players

    @property
    def passed_out(self) -> bool:
        return self.contract is None and len(self.calls) == self.players

    @property
    def over(self) -> bool:
        if self.contract is None:
            return False
        spoken = [index for index, call in enumerate(self.calls) if call.step is not Verb.PASS]
        if not spoken:  # the contract was imposed
            return True
        passes = len(self.calls) - 1 - spoken[-1]
        # Of two players, the one whose opening bid is passed may bid once more.
        second_chance = self.players == 2 and len(spoken) == 1
        return passes >= self.players - 1 + second_chance

    @property
    def legal_bids(self) -> tuple[Bid, ...]:
        return BIDS[BIDS.index(self.contract.bid) + 1 :] if self.contract else BIDS

    @property
    def may_double(self) -> bool:
        contract = self.contract
        return contract is not None and not contract.doubled and self.caller in contract.defending

    def then(self, step: Bid | Verb) -> "Auction":
        contract = self.contract
        if isinstance(step, Bid):
            if contract and step not in self.legal_bids:
                raise IllegalStep(Reason.BID_TOO_LOW, contract.bid.name)
            contract = Contract(step, self.caller, self.players)
        elif step is Verb.DOUBLE:
            if contract is None or not self.may_double:
                raise IllegalStep(Reason.CANNOT_DOUBLE)
            contract = replace(contract, doubled=True)
        return Auction(self.players, (*self.calls, Call(self.caller, step)), contract)

    def imposed_on(self, seat: int) -> "Auction":
        return replace(self, contract=Contract(BIDS[0], seat, self.players))
