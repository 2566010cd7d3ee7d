import pytest

from games.core.game import Level
from games.words import WORDS, Suit, parse_step
from games.words.computer.racks import worths
from tests.games.words.tables import after, begin, example, settled

HEARTS = "AH EH IH OH RH NH TH SD EC"
FLAT = "AC EC AD ED EH IH ES SS TS"
NO_HEARTS = "AC EC SC AD ED SD ES SS TS"


def call(match, level=Level.HARD):
    return WORDS.choose(match.view(match.turn), match.history, level, 0)[0]


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_bids_its_long_suit(level, players):
    assert parse_step(call(begin(players, HEARTS), level)).trump is Suit.HEARTS


def test_it_bids_higher_with_more_trumps():
    four = "AH EH IH OH RD NC TS SD EC"
    assert parse_step(call(begin(4, four))).tricks < parse_step(call(begin(4, HEARTS))).tricks


def test_it_counts_the_dummys_trumps():
    assert parse_step(call(begin(3, FLAT, "", "", HEARTS))).trump is Suit.HEARTS


def test_it_raises_a_partner_only_with_support():
    support = "AH EH IH OH PH TS SD EC AS"
    assert call(after(begin(4, "", "", support), "bid 4H", "pass")) in {"bid 5H", "bid 6H"}
    assert call(after(begin(4, "", "", NO_HEARTS), "bid 5H", "pass")) == "pass"


def test_it_doubles_a_high_bid_in_its_own_suit_but_not_a_sound_one():
    assert call(begin(4, "", HEARTS).then("bid 7H")) == "double"
    assert call(begin(4, "", FLAT).then("bid 4H")) != "double"


def test_it_does_not_bid_out_of_reach_to_stop_the_other_side():
    assert call(begin(4, "", NO_HEARTS).then("bid 6H")) in {"pass", "double"}


def test_easy_neither_doubles_nor_bids_high():
    assert call(begin(4, "", HEARTS).then("bid 7H"), Level.EASY) == "pass"
    assert call(begin(4, "", HEARTS).then("bid 4S"), Level.EASY) == "pass"


def test_it_does_not_outbid_its_own_contract():
    match = begin(2, HEARTS)
    assert call(after(match, call(match), "pass")) == "pass"


def test_a_bidder_is_thought_to_hold_more_of_the_suit():
    racks = worths(begin(4).then("bid 4H").view(1), Suit.HEARTS)
    assert racks[0] > racks[2] == racks[3]


def test_a_trump_that_was_placed_is_no_longer_feared():
    view = example(7).view(3)
    assert worths(view, Suit.SPADES)[:3] == worths(view, None)[:3]


def test_the_defenders_remember_the_dummy():
    view = settled(begin(3, "", "", "", HEARTS), "bid 3H").view(1)
    assert worths(view, Suit.HEARTS)[0] - worths(view, None)[0] >= 70
