import pytest

from games.core.errors import IllegalDeal
from games.core.game import Result
from games.words import Phase, Play, Reason
from tests.games.words.tables import (
    EXAMPLE_WORDS,
    after,
    begin,
    deal,
    example,
    holding,
    next_deal,
    refused,
    settled,
    skipped_out,
    typed,
)


def played_out(players, *auctions):
    """Every turn is skipped, so each declarer takes three tricks."""
    match = begin(players)
    for calls in auctions:
        match = skipped_out(settled(next_deal(match) if match.result else match, *calls))
    return match


def test_each_of_two_defenders_gets_the_whole_doubled_penalty():
    assert played_out(3, ["bid 5C", "double"]).scores == (0, 20, 20)


def test_the_third_deal_counts_twice_and_ends_the_match():
    assert played_out(2, ["bid 4C"], ["bid 3C"]).places is None
    match = played_out(2, ["bid 4C"], ["bid 3C"], ["pass", "bid 4C"])
    assert (match.scores, match.places) == ((11, 5), (1, 2))
    with pytest.raises(IllegalDeal, match="already over"):
        match.next_round(deal(2))


@pytest.mark.parametrize(("players", "places"), [(2, (1, 1)), (3, (1, 1, 3)), (4, (1, 1, 1, 1))])
def test_equal_totals_share_the_win(players, places):
    assert played_out(players, ["bid 3C"], ["bid 3C"], ["pass", "bid 3C"]).places == places


def test_the_board_stays_and_the_same_dealer_deals_again():
    match = next_deal(example(8))
    assert (match.round, match.turn, match.phase, match.history) == (2, 0, Phase.AUCTION, ())
    assert match.table.board == example(8).table.board
    match = holding(settled(match, "pass", "bid 3C"), 0, "SC EC AC")
    assert typed(match, "H8 across PAONS")[0].word.extends
    with refused(Reason.NOT_TOUCHING):
        typed(match, "A1 across SE")


def test_a_deal_cannot_follow_an_unfinished_one():
    with pytest.raises(IllegalDeal, match="not finished"):
        next_deal(example(7))


def test_a_tile_is_dealt_only_once_even_if_it_was_never_placed():
    with pytest.raises(IllegalDeal, match=r"not left in the bags: .*XH"):
        example(8).next_round(deal(4, "XH"))


def test_a_deal_keeps_the_number_of_seats():
    with pytest.raises(IllegalDeal, match="each of the 4 seats"):
        example(8).next_round(deal(2, bags=example(8).bags))


def test_of_four_the_partner_takes_over_the_leavers_rack():
    rack = example().view(0).rack
    match = example().then("resign 0")
    view = match.view(2)
    assert (view.turn, view.acting, view.rack, set(view.racks)) == (2, 0, rack, {0, 2})
    assert match.view(0).racks == {}
    match = after(match, *EXAMPLE_WORDS)
    assert [(turn.seat, turn.acting) for turn in match.history[-4:-1]] == [(2, 0), (1, 1), (2, 2)]
    assert match.scores == (0, 15, 0, 15)


def test_of_four_the_partner_calls_for_the_leaver():
    match = after(begin(4), "resign 1", "pass")
    assert match.turn == 3
    assert settled(match, "bid 3C").table.contract.declarer == 1


def test_of_four_the_leaver_comes_last_and_the_partner_can_still_win():
    match = skipped_out(settled(begin(4).then("resign 2"), "bid 3C"))
    for _ in range(2):
        match = skipped_out(settled(next_deal(match), "bid 3C"))
    assert (match.scores, match.places) == ((4, 0, 0, 0), (1, 2, 4, 2))


def test_of_three_the_leaver_passes_and_scores_nothing():
    match = after(begin(3), "resign 1", "bid 4C")
    assert match.turn == 2
    match = skipped_out(match.then("pass"))
    assert match.table.plays[2::4] == (Play(1), Play(1))
    assert match.scores == (0, 0, 5)
    assert after(next_deal(match), "pass").turn == 2


def test_of_three_a_declarer_who_leaves_is_held_to_the_contract():
    match = settled(begin(3, "", "", "LC AC"), "bid 3C").then("resign 0")
    match = skipped_out(match.then("word H8 across LA CC"))
    assert match.result == Result((0,), 0, "3C 3-4")
    match = skipped_out(settled(begin(3), "bid 5C").then("resign 0"))
    assert match.scores == (0, 10, 10)


def test_of_three_the_next_seat_takes_the_forced_contract_for_a_dealer_who_left():
    match = settled(begin(3).then("resign 0"))
    assert (match.table.redeals, match.table.contract.declarer) == (2, 1)


@pytest.mark.parametrize(
    ("players", "leavers", "places"),
    [
        (2, [0], (2, 1)),
        (3, [2, 0], (2, 1, 2)),
        (4, [1, 3], (1, 3, 1, 3)),
        (4, [0, 1, 2], (2, 2, 2, 1)),
    ],
)
def test_the_last_side_left_wins(players, leavers, places):
    match = after(begin(players), *(f"resign {seat}" for seat in leavers[:-1]))
    assert match.places is None
    match = match.then(f"resign {leavers[-1]}")
    assert (match.turn, match.places, match.result.scored) == (None, places, "walkover")


def test_a_leader_who_resigns_loses():
    match = next_deal(played_out(2, ["bid 3C"])).then("resign 0")
    assert (match.scores, match.places) == ((1, 0), (2, 1))


@pytest.mark.parametrize("seat", [1, 3])
def test_only_a_seat_in_the_match_can_resign(seat):
    with refused(Reason.NOT_IN_MATCH):
        after(begin(3), "resign 1", f"resign {seat}")
