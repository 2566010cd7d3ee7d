from dataclasses import replace
from random import Random

import pytest

from games.core.game import Level
from games.words import WORDS, Phase, Play, Score
from games.words.computer.outlook import Guess, Outlook
from tests.games.words.tables import BOX, EXAMPLE_WORDS, best_word, example, holding


def step(match, level, seed=0):
    (chosen,) = WORDS.choose(match.view(match.turn), match.history, level, seed)
    return chosen


def facing(match, *scores):
    """As if the latest turns had scored those."""
    plays = match.table.plays
    kept = len(plays) - len(scores)
    changed = (
        Play(play.seat, score=Score(n)) for play, n in zip(plays[kept:], scores, strict=True)
    )
    return replace(match, table=replace(match.table, plays=(*plays[:kept], *changed)))


def advice(match, played):
    return WORDS.advise(match.view(match.turn), match.history, [played], 0)


@pytest.mark.parametrize(("players", "leaver"), [(2, None), (3, None), (3, 0), (4, 2)])
def test_computers_finish_a_deal_with_legal_steps(players, leaver):
    match = WORDS.begin(BOX, WORDS.shuffle(BOX, players, Random(players)))
    if leaver is not None:
        match = match.then(f"resign {leaver}")
    while match.turn is not None:
        match = match.then(step(match, list(Level)[match.turn - 1], len(match.history)))
    assert len(match.table.auction.calls) < 20
    assert sum(play.word is not None for play in match.table.plays) >= 5
    assert match.phase is Phase.OVER


@pytest.mark.parametrize("level", Level)
def test_a_seed_always_gives_the_same_word(level):
    assert step(example(5), level, 7) == step(example(5), level, 7)


def test_easy_varies_with_the_seed():
    assert len({step(example(5), Level.EASY, seed) for seed in range(4)}) > 1


@pytest.mark.parametrize("level", Level)
def test_it_skips_only_when_it_has_no_word(level):
    assert step(holding(example(), 0, "KC QC"), level) == "skip"
    assert step(holding(example(), 0, "KC AC"), level).split()[3] == "KA"


@pytest.mark.parametrize("level", Level)
def test_it_takes_the_last_trick_when_it_can(level):
    assert example(7).then(step(example(7), level)).history[-1].score > 18


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_on_its_last_turn_it_makes_its_word_hard_to_beat(level):
    match = facing(example(5), 0)
    assert match.then(step(match, level)).history[-1].score == best_word(match.view(1)).score.total


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_it_keeps_its_trumps_when_neither_trick_needs_them(level):
    match = holding(facing(example(3), 29, 36, 0), 3, "ES AS RH TH OH PH")
    match = holding(match, 0, "")
    played = match.then(step(match, level)).history[-1].play
    assert played.score.trumps == 0 < best_word(match.view(3)).score.trumps


def test_the_outlook_is_the_contracts_points_once_nothing_is_left_to_chance():
    outlook = Outlook(example(7).view(3))
    assert (outlook.points(18, []), outlook.points(19, [])) == (-5, 15)


def test_the_outlook_is_the_defenders_own_when_they_move():
    outlook = Outlook(example(2).view(2))
    assert outlook.points(99, [Guess(99)]) > 0 > outlook.points(0, [Guess(0)])


@pytest.mark.parametrize(("played", "score"), [("skip", 0), ("word D14 down LE S", 14)])
def test_advice_names_a_word_that_would_have_saved_the_contract(played, score):
    found = advice(example(7), played)
    better = example(7).then(found["better"]).history[-1].score
    assert better > 18
    assert found == {
        "better": found["better"],
        "score": better,
        "played": played,
        "played_score": score,
        "gain": better - score,
    }


def test_there_is_no_advice_on_a_call_a_first_turn_or_a_trick_that_was_won_or_out_of_reach():
    assert advice(WORDS.begin(BOX, WORDS.shuffle(BOX, 2, Random(0))), "pass") is None
    assert advice(example(), "skip") is None
    assert advice(example(7), EXAMPLE_WORDS[7]) is None
    assert advice(facing(example(7), 200), "skip") is None
    assert advice(example(7), "resign 3") is None
