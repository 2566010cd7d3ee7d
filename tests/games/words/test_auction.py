from random import Random

import pytest

from games.words import BIDS, WORDS, Phase, Reason
from games.words.tiles import in_order, parse_tiles
from tests.games.words.tables import BOX, after, begin, refused, settled


def contract(match):
    return str(match.table.contract), match.table.contract.declarer


def test_bids_rank_by_number_and_then_as_in_bridge():
    assert [bid.name for bid in BIDS[:6]] == ["3C", "3D", "3H", "3S", "3NT", "4C"]
    assert (len(BIDS), BIDS[-1].name) == (25, "7NT")


@pytest.mark.parametrize("bid", ["4H", "4D", "3NT"])
def test_a_bid_must_be_above_the_last(bid):
    with refused(Reason.BID_TOO_LOW, "4H"):
        after(begin(4), "bid 4H", "pass", f"bid {bid}")


def test_the_first_seat_calls_first_and_the_others_in_turn():
    match = after(begin(3), "bid 3C", "bid 6S", "pass", "bid 7C")
    assert [turn.seat for turn in match.history] == [0, 1, 2, 0]


def test_a_player_who_passed_may_bid_later():
    assert contract(settled(begin(3), "pass", "bid 3C", "pass", "bid 3D")) == ("3D", 0)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("last", ["bid 4C", "double"])
def test_the_auction_ends_when_all_the_others_have_passed(players, last):
    match = after(begin(players), "bid 3C", last, *["pass"] * (players - 2))
    assert match.phase is Phase.AUCTION
    assert match.then("pass").phase is Phase.PLAY


def test_a_higher_bid_cancels_a_double():
    assert contract(settled(begin(4), "bid 3C", "double")) == ("3C doubled", 0)
    assert contract(settled(begin(4), "bid 3C", "double", "bid 3D")) == ("3D", 2)


@pytest.mark.parametrize(
    ("players", "calls"),
    [
        pytest.param(4, [], id="no bid"),
        pytest.param(4, ["bid 3C", "pass"], id="a partner's bid"),
        pytest.param(2, ["bid 3C", "pass"], id="one's own bid"),
        pytest.param(4, ["bid 3C", "double"], id="a redouble"),
        pytest.param(4, ["bid 3C", "double", "pass"], id="a second double"),
    ],
)
def test_what_cannot_be_doubled(players, calls):
    match = after(begin(players), *calls)
    assert not match.view(match.turn).may_double
    with refused(Reason.CANNOT_DOUBLE):
        match.then("double")


@pytest.mark.parametrize("passes", [0, 1])
def test_of_three_players_either_of_the_others_may_double(passes):
    match = settled(begin(3), "bid 3C", *["pass"] * passes, "double")
    assert contract(match) == ("3C doubled", 0)


@pytest.mark.parametrize(
    ("calls", "outcome"),
    [
        (["bid 3C", "pass", "pass"], ("3C", 0)),
        (["bid 3C", "pass", "bid 5H", "pass"], ("5H", 0)),
        (["pass", "bid 3C", "pass", "bid 5H", "pass"], ("5H", 1)),
        (["bid 3C", "pass", "bid 4C", "bid 4D", "pass"], ("4D", 1)),
        (["bid 3C", "pass", "bid 4C", "double", "pass"], ("4C doubled", 0)),
        (["bid 3C", "pass", "bid 4C", "double", "bid 4D", "pass"], ("4D", 0)),
    ],
)
def test_of_two_players_the_opener_may_bid_once_more_after_a_pass(calls, outcome):
    assert contract(after(begin(2), *calls)) == outcome


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_same_tiles_are_dealt_again_twice_and_then_the_dealer_takes_three_clubs(players):
    deal = WORDS.shuffle(BOX, players, Random(1))
    match = WORDS.begin(BOX, deal)
    for redeal in deal["redeals"]:
        before, match = match, after(match, *["pass"] * players)
        view = match.view(0)
        assert match.history[-1].redealt
        assert (view.turn, view.calls) == (0, ())
        assert view.rack == in_order(parse_tiles(redeal["racks"][0])) != before.view(0).rack
    match = after(match, *["pass"] * players)
    assert contract(match) == ("3C", 0)
    assert match.view(None).imposed
    assert not match.history[-1].redealt


def test_a_player_with_nothing_but_a_pass_need_not_be_asked():
    match = begin(4).then("bid 7NT")
    assert not match.hopeless
    assert match.then("pass").hopeless
    assert match.then("double").hopeless


@pytest.mark.parametrize("step", ["skip", "word H8 across AH CC"])
def test_nothing_is_placed_during_the_auction(step):
    with refused(Reason.STILL_BIDDING):
        begin(2).then(step)


@pytest.mark.parametrize("step", ["pass", "double", "bid 7NT"])
def test_nothing_is_called_after_the_auction(step):
    with refused(Reason.BIDDING_OVER):
        settled(begin(2), "bid 3C").then(step)
