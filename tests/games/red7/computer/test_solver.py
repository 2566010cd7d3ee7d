from datetime import date, timedelta
from functools import cache
from random import Random

import pytest

from games.red7 import Card, Colour, Deal, Match, Rules, Scoring
from games.red7.computer import best_turn, daily_puzzle, solve
from games.red7.notation import write_deal
from games.red7.steps import PASS
from tests.games.red7.tables import draft, play, play_through, table, thrifty_turn


def after(match, turn):
    return play_through(match, turn)[0]


@cache
def length(match):
    """By brute force on the real rules: the turns that stay in under best play. Odd is a win."""
    lengths = [1 + length(after(match, turn)) for turn in draft(match).safe_turns()]
    return min((each for each in lengths if each % 2), default=max(lengths, default=0))


def winning_turns(match):
    return {turn for turn in draft(match).safe_turns() if length(after(match, turn)) % 2 == 0}


def test_agrees_with_brute_force():
    random, lengths = Random(1), set()
    for _ in range(25):
        cards = random.sample(list(Card), 10)
        piles = [frozenset(cards[a:b]) for a, b in ((0, 3), (3, 6), (6, 8), (8, 10))]
        deal = Deal(tuple(piles[:2]), tuple(piles[2:]), (), random.choice(list(Colour)))
        match = Match.begin(Rules(Scoring.BASIC), deal)
        assert set(solve(match)) == winning_turns(match)
        best = best_turn(match)
        lengths.add(turns := length(match))
        assert turns == (0 if best == (PASS,) else 1 + length(after(match, best)))
    assert lengths >= {0, 2, 3, 4, 5}


@pytest.mark.parametrize(
    "match",
    [
        table("R7 / V1", "O2 / V2"),
        table("R7 / V1", "O2 / V2", scoring="basic", actions="on"),
        table("R7 / V1", "O2 / V2", "O3 / V3", scoring="basic"),
        play(table("R7 / V1", "O2 / V2", scoring="basic"), "play R7"),
        play(table("R7 / V1", "O2 / V2", scoring="basic"), "pass"),
    ],
)
def test_refuses_what_it_cannot_solve_exactly(match):
    with pytest.raises(ValueError, match="can be solved"):
        solve(match)


@pytest.mark.parametrize("day", [date(2027, 1, 1) + timedelta(days) for days in range(3)])
def test_a_puzzle_has_one_winning_first_turn_and_it_is_not_the_thrifty_one(day):
    puzzle = daily_puzzle(day)
    match = Match.begin(puzzle.rules, puzzle.deal)
    assert match.position.turn == 0
    assert len(list(draft(match).safe_turns())) >= 4
    assert winning_turns(match) == {puzzle.solution}
    assert puzzle.solution != thrifty_turn(match)


def test_a_days_puzzle_never_changes():
    assert write_deal(daily_puzzle(date(2027, 3, 24)).deal) == {
        "hands": ["I7 R6 V3 O1", "Y4 V4 R3 Y1"],
        "palettes": ["O6 G3 V1", "G7 O5 O4"],
        "deck": "",
        "rule": "I",
        "turn": 0,
    }
