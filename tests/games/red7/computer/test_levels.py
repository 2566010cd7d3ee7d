import pickle
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from games.red7 import Actions, Draft, Ending, Outlook, Rules, Scoring, Standing, view
from games.red7.computer import Level, choose, levels
from tests.games.red7.computer.positions import long_round, positions
from tests.games.red7.tables import draft, play, play_through, steps, table, thrifty_turn


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(levels, "HARD_WORK", 200)


@pytest.fixture
def thorough(monkeypatch):
    monkeypatch.setattr(levels, "HARD_WORK", 5000)


def choice(match, level, history=(), seed=0):
    return choose(view(match, match.position.turn), history, level, seed)


def with_standing(match, *scores):
    return replace(match, standing=Standing(scores))


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("actions", Actions)
@pytest.mark.parametrize("scoring", Scoring)
def test_every_choice_is_legal_and_only_hard_gives_up_early(scoring, actions, seats):
    random = Random(f"{scoring} {actions} {seats}")
    rules = Rules(scoring, actions, list(Ending)[seats % 3])
    met = [*long_round(rules, seats, random), *islice(positions(rules, seats, random), 15)]
    for match, history in random.sample(met, min(3, len(met))):
        for level in Level:
            chosen = choice(match, level, history, random.getrandbits(32))
            play_through(match, chosen)
            made = Draft.of(view(match, match.position.turn), chosen)
            assert made.ready
            if level is not Level.HARD:
                assert made.outlook is draft(match).outlook


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("seats", "deck", "begun"),
    [
        (("/", "/"), "", ""),
        (("R7 /", "/"), "", ""),
        (("R5 V1 / B2", "O2 / R7 O7 Y7"), "", "play R5"),
        (("R3 V1 / B2", "O2 / R7 O7 Y7"), "G1", "play R3"),
        (("R3 / B2", "O2 / R7"), "", ""),
        (("R5 O5 Y5 G5 B5 R7 V1 G2 / V2 V4", "O2 / R6 O6 Y6", "/ G6 B6"), "G1", ""),
    ],
)
def test_copes_with_odd_set_positions(level, seats, deck, begun):
    match = play(table(*seats, deck=deck, actions="on"), begun)
    assert Draft.of(view(match, 0), choice(match, level)).ready


@pytest.mark.parametrize("level", Level)
def test_the_hidden_cards_do_not_change_the_choice(level):
    random, rules = Random(1), Rules(actions=Actions.V1_3)
    for match, history in islice(long_round(rules, 3, random), 0, 20, 4):
        at = match.position
        hidden = sorted(view(match, at.turn).unseen)
        swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
        hands = tuple(frozenset(swap.get(card, card) for card in hand) for hand in at.hands)
        deck = tuple(swap.get(card, card) for card in at.deck)
        other = replace(match, position=replace(at, hands=hands, deck=deck))
        assert other != match
        assert choice(other, level, history) == choice(match, level, history)


def test_a_choice_is_the_same_after_crossing_to_another_process():
    for match, history in islice(long_round(Rules(), 2, Random(2)), 6):
        arguments = view(match, match.position.turn), history, Level.HARD, 7
        assert choose(*pickle.loads(pickle.dumps(arguments))) == choose(*arguments)


def test_medium_is_the_thrifty_player():
    for match, history in long_round(Rules(), 3, Random(3)):
        if draft(match).outlook is Outlook.SAFE:
            assert choice(match, Level.MEDIUM, history) == thrifty_turn(match)


@pytest.mark.parametrize("level", Level)
def test_plays_a_3_when_only_its_draw_can_save_the_round(level):
    match = table("R3 / V2", "O2 / R7", deck="Y1", actions="on", scoring="basic")
    assert choice(match, level) == steps("play R3")


@pytest.mark.usefixtures("thorough")
def test_hard_gives_up_a_lost_round_to_deny_points():
    # The last card keeps it in for one turn, but under a rule that pays the rival far more.
    seats = (
        "G1 / R6 O6 Y6 G6 R4 O4 Y4",
        "R1 O1 Y1 G2 B1 I1 V1 / R7 O7 Y7 G7 B7 I7 V6 B6 I6 B4 I4 V4",
    )
    assert choice(table(*seats, scoring="basic"), Level.HARD) == steps("discard G1")
    assert choice(table(*seats), Level.HARD) == steps("pass")


@pytest.mark.usefixtures("thorough")
def test_hard_prefers_the_win_that_scores_more():
    # The rival has no cards, so every turn that stays in wins: with 7 points, 16 or 23.
    match = table("R7 B1 / O6 Y6 G4", "/ V7")
    assert choice(match, Level.MEDIUM) == steps("discard B1")
    assert choice(match, Level.HARD) == steps("play R7, discard B1")


@pytest.mark.usefixtures("thorough")
def test_hard_fights_on_when_giving_up_would_lose_the_match():
    match = table("G1 / R6 O6", "R1 O1 Y1 / R7 B4")
    assert choice(with_standing(match, 0, 35), Level.HARD) == steps("discard G1")


@pytest.mark.usefixtures("thorough")
def test_hard_takes_points_away_as_it_goes_out():
    match = table("V1 / V2", "O2 / R6 O4 Y2 G2", rule="G", actions="v1.1")
    assert choice(match, Level.HARD) == steps("play V1, take R6, end")
