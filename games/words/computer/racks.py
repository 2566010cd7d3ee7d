"""What each rack is likely to be worth, from the calls and the tiles that have been seen."""

from collections import Counter
from statistics import fmean

from games.words.deal import FROM_EACH_BAG
from games.words.position import TRUMP_BONUS, worth
from games.words.steps import Bid
from games.words.tiles import Suit, Tile, Tiles
from games.words.view import Phase, View

# A seat's share of a suit's hidden tiles, where a seat that has not bid the suit has 1.
NAMED_FIRST = 2.2
NAMED_LATER = 1.4


def worths(view: View, trump: Suit | None) -> list[float]:
    """By seat: letter values and trump bonuses. The dummy counts once a declarer has taken it."""
    known = [_known(view, seat) for seat in range(view.players)]
    hidden = [size - len(tiles) for size, tiles in zip(view.rack_sizes, known, strict=True)]
    seen = [*view.board.values(), *sum(view.lost.values(), ()), *sum(known, _spare_dummy(view))]
    unseen = list((Counter(view.box.tiles) - Counter(seen)).elements())
    average = fmean(view.box.values[tile.letter] for tile in unseen) if unseen else 0
    trumps = _hidden_trumps(view, trump, known, hidden)
    return [
        worth(view.box, tiles, trump) + count * average + TRUMP_BONUS * share
        for tiles, count, share in zip(known, hidden, trumps, strict=True)
    ]


def _known(view: View, seat: int) -> Tiles:
    if seat in view.racks:
        return view.racks[seat]
    if seat not in view.sides[0]:
        return ()
    # A tile like one of the dummy's is taken to have been the dummy's.
    left = Counter(view.dummy) - Counter(_placed(view, seat))
    return tuple(left.elements())[: view.rack_sizes[seat]]


def _spare_dummy(view: View) -> Tiles:
    return view.dummy if view.phase is Phase.AUCTION else ()


def _placed(view: View, seat: int) -> list[Tile]:
    return [tile for play in view.plays if play.seat == seat for tile in play.tiles.values()]


def _hidden_trumps(
    view: View, trump: Suit | None, known: list[Tiles], hidden: list[int]
) -> list[float]:
    """Every deal has nine, so those that have not been seen are shared among the hidden tiles."""
    if trump is None or not any(hidden):
        return [0] * view.players
    placed = [tile for seat in range(view.players) for tile in _placed(view, seat)]
    seen = [*placed, *sum(view.lost.values(), ()), *sum(known, _spare_dummy(view))]
    left = FROM_EACH_BAG - sum(tile.suit is trump for tile in seen)
    bidders = [seat for seat, call in view.calls if isinstance(call, Bid) and call.trump is trump]
    shares = [
        count * (NAMED_FIRST if seat in bidders[:1] else NAMED_LATER if seat in bidders else 1)
        for seat, count in enumerate(hidden)
    ]
    return [
        min(count, left * share / sum(shares)) for count, share in zip(hidden, shares, strict=True)
    ]
