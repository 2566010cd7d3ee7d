"""A computer's call: the one that brings the most points on average."""

from itertools import pairwise
from statistics import NormalDist

from games.words.computer.racks import worths
from games.words.contract import TURNS, Contract
from games.words.position import worth
from games.words.steps import Bid, Verb
from games.words.tiles import Suit
from games.words.view import View

# Fitted to the computer's own games, by the number of players: the declaring side's tricks when
# the racks are worth the same, what a point of worth adds, and the standard deviation.
TRICKS = {2: (3.7, 0.018, 0.8), 3: (3.8, 0.027, 0.95), 4: (3.9, 0.025, 1.15)}
# In points. A call must gain this much over a pass, so that nobody bids on a whim.
WORTH_A_BID = 0.5
WORTH_A_DOUBLE = 4
# Of making a bid. The points would reward longer shots, but a partner would not enjoy them.
LEAST_CHANCE = 0.4
TIMID_LIMIT = 4


def best_call(view: View) -> Bid | Verb:
    seat, standing = view.auction.caller, view.contract
    passing = 0.0
    if standing:
        passing = expected_points(view, standing) * (1 if seat in standing.declaring else -1)
    calls: dict[Bid | Verb, float] = {Verb.PASS: passing}
    if view.may_double:
        calls[Verb.DOUBLE] = 2 * passing - WORTH_A_DOUBLE
    for bid in view.legal_bids:
        contract = Contract(bid, seat, view.players)
        if 1 - forecast(view, contract).cdf(bid.tricks - 0.5) >= LEAST_CHANCE:
            calls[bid] = expected_points(view, contract) - WORTH_A_BID
    return max(calls, key=calls.__getitem__)


def timid_call(view: View) -> Bid | Verb:
    """The lowest bid in its best suit, if that looks safe. It leaves a partner's bid alone."""
    seat, standing = view.auction.caller, view.contract
    if standing and seat in standing.declaring:
        return Verb.PASS
    suit = max(Suit, key=lambda suit: worth(view.box, view.rack + view.dummy, suit))
    bid = next((bid for bid in view.legal_bids if bid.trump is suit), None)
    if bid is None or bid.tricks > TIMID_LIMIT:
        return Verb.PASS
    return bid if expected_points(view, Contract(bid, seat, view.players)) > 0 else Verb.PASS


def expected_points(view: View, contract: Contract) -> float:
    """For the declaring side. Negative if the defenders are to score."""
    tricks = forecast(view, contract)
    fewer = [0, *(tricks.cdf(won - 0.5) for won in range(1, TURNS)), 1]
    points = sum((b - a) * contract.points(won) for won, (a, b) in enumerate(pairwise(fewer)))
    return points * (2 if contract.doubled else 1)


def forecast(view: View, contract: Contract) -> NormalDist:
    """Of the declaring side's tricks."""
    level, slope, spread = TRICKS[view.players]
    return NormalDist(level + slope * lead(view, contract), spread)


def lead(view: View, contract: Contract) -> float:
    """How much more the declaring side's tiles are likely to be worth than the defenders'."""
    trump = contract.bid.trump
    racks = [0 if view.abandoned(seat) else each for seat, each in enumerate(worths(view, trump))]
    if view.abandoned(contract.declarer):
        return -sum(racks)
    declaring = sum(racks[seat] for seat in contract.declaring) + worth(view.box, view.dummy, trump)
    return declaring - sum(racks[seat] for seat in contract.defending)
