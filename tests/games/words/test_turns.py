from random import Random

import pytest

from games.words import WORDS, Phase, Play, Reason
from games.words.tiles import in_order, parse_tiles
from tests.games.words.tables import (
    BOX,
    after,
    begin,
    example,
    holding,
    refused,
    settled,
    typed,
)


def each_turn(match):
    while match.turn is not None:
        yield match.view(match.turn)
        match = match.then("skip")


@pytest.mark.parametrize(
    ("players", "declarer", "order"),
    [
        (2, 0, [1, 0, 1, 0]),
        (2, 1, [0, 1, 0, 1]),
        (3, 0, [2, 0, 1, 0]),
        (3, 1, [0, 1, 2, 1]),
        (4, 0, [3, 0, 1, 2]),
        (4, 2, [1, 2, 3, 0]),
    ],
)
def test_the_defender_before_the_declarer_starts(players, declarer, order):
    match = settled(begin(players), *["pass"] * declarer, "bid 3C")
    assert [view.turn for view in each_turn(match)] == order * 2


@pytest.mark.parametrize(("players", "turns"), [(2, [1, 2, 3, 4, 5, 6]), (3, [2, 4, 6]), (4, [])])
def test_a_double_rack_keeps_to_one_colour_for_three_turns_even_skipped_ones(players, turns):
    views = each_turn(settled(begin(players), "bid 3C"))
    assert [number for number, view in enumerate(views, 1) if view.one_colour] == turns


def test_the_colour_is_chosen_afresh_each_turn_and_the_fourth_may_mix():
    match = settled(begin(2, "", "LC AC IH NH OH SS EC ED"), "bid 3C")
    with refused(Reason.MIXED_COLOURS):
        match.then("word H8 across LION CHHH")
    match = after(match, "word H8 across LA CC", "skip", "word H8 down LIN HH", "skip")
    match = after(match, "word H10 across NE C", "skip", "word I10 down EOS HS")
    assert match.history[-1].score == 1 + 3 + 1


def test_the_dummy_is_public_and_joins_the_declarers_rack():
    match = begin(3, "", "LC", "", "AS")
    dummy, rack = match.view(None).dummy, match.view(1).rack
    assert (len(dummy), match.view(None).rack_sizes) == (9, (9, 9, 9))
    match = settled(match, "pass", "bid 3C")
    view = match.view(1)
    assert (view.rack, view.sides) == (in_order(rack + dummy), ((1,), (0, 2)))
    assert after(match, "skip", "word H8 across LA CS").view(None).rack_sizes == (7, 16, 9)


def test_a_declarers_skip_can_cost_tiles_from_either_half():
    from_dummy = set()
    for seed in range(20):
        match = settled(WORDS.begin(BOX, WORDS.shuffle(BOX, 3, Random(seed))), "bid 3C")
        view = after(match, "skip", "skip").view(0)
        from_dummy.add(sum(tile in view.dummy for tile in view.lost[0]))
    assert from_dummy == {0, 1, 2}


def test_a_skip_scores_nothing_and_loses_two_tiles():
    match = example().then("skip")
    assert match.history[-1].play == Play(0, lost=2)
    assert match.view(0).lost == {0: parse_tiles("MC OC")}
    assert (match.view(1).rack_sizes[0], match.view(1).to_beat) == (7, 0)


def test_a_skip_loses_the_last_tile():
    match = holding(example(), 0, "KC").then("skip")
    assert (match.history[-1].play.lost, match.view(0).rack) == (1, ())


def test_the_first_word_rule_passes_to_the_next_player():
    match = example().then("skip")
    with refused(Reason.OFF_CENTRE, "H8"):
        typed(match, "A1 across MAIS")
    assert typed(match, "H8 across MAIS")[0].score.squares == 7


def test_emptying_the_rack_in_two_words_adds_ten_which_can_take_the_trick():
    match = holding(example(7), 3, "EH AH")
    (placed,) = typed(match, "F12 down EPIA")
    assert (placed.score.all_tiles, placed.score.total, match.view(3).to_beat) == (10, 22, 18)
    assert match.then(placed.step).view(None).tricks == (5, 2)


def test_a_skip_forfeits_the_bonus_for_that_player_alone():
    match = holding(holding(example(), 0, "KC QC SC"), 1, "LC AC")
    match = after(match, "skip", "word H8 across LA CC", "skip", "skip", "word H8 across LAS C")
    assert [play.score.all_tiles for play in match.table.plays] == [0, 10, 0, 0, 0, 0]


def test_an_empty_racks_turn_scores_nothing_and_is_not_asked_for():
    match = after(holding(example(), 0, "LC AC"), "word H8 across LA CC", "skip", "skip", "skip")
    assert (match.table.plays[4], match.turn) == (Play(0), 1)


def test_running_out_of_time_passes_in_the_auction_and_skips_in_play():
    assert (begin(4).giving_up, example().giving_up) == ("pass", "skip")


@pytest.mark.parametrize("step", ["skip", "pass", "resign 0"])
def test_nothing_follows_the_eighth_turn(step):
    assert example(8).phase is Phase.OVER
    with refused(Reason.ROUND_OVER):
        example(8).then(step)
