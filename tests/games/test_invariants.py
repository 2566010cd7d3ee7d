"""What the platform relies on in any game, checked through `games.core.game` alone.

A game in the catalogue is played here at every table size, with every combination of its options.
"""

import json
import pickle
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from games.catalogue import GAMES
from games.core.errors import GameError
from games.core.game import MAX_PLAYERS, MIN_PLAYERS, Level, WrittenRound
from games.core.records import Record, seal

SALT = "salt"
SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)


def rule_sets(game):
    """Each distinct one. An option that takes a number is given a low one, for a short match."""
    choices = [each[9:10] if isinstance(each, range) else each for each in game.options.values()]
    chosen = (dict(zip(game.options, values, strict=True)) for values in product(*choices))
    return list(dict.fromkeys(map(game.read_rules, chosen)))


def tables():
    for game in GAMES.values():
        for rules, players in product(rule_sets(game), SIZES):
            written = game.write_rules(rules)
            name = "-".join(map(str, [game.name, players, *map(written.get, game.options)]))
            yield pytest.param(game, rules, players, id=name)


def stored(data):
    return json.loads(json.dumps(data))


def staying(state):
    return [seat for seat in range(len(state.scores)) if seat not in state.resigned]


def next_steps(game, state, random, resigning):
    """Mostly a computer's turn, which is chosen from the mover's view alone."""
    if not state.mid_turn and random.random() < resigning:
        return [f"resign {random.choice(staying(state))}"]
    if random.random() < 0.1:
        return [state.giving_up]
    seen = pickle.loads(pickle.dumps((state.view(state.turn), state.history)))  # as a worker has it
    steps = game.choose(*seen, Level.EASY, random.getrandbits(32))
    state.check_turn(steps)
    return steps


def check_a_turn_to_come(state):
    assert state.turn in staying(state)
    assert (state.result, state.places) == (None, None)
    state.check_turn([state.giving_up])
    given_up = state.then(state.giving_up)
    assert given_up != state
    assert not given_up.mid_turn
    for no_turn in ([], ["nonsense"], [f"resign {state.turn}"], [state.giving_up] * 2):
        with pytest.raises(GameError):
            state.check_turn(no_turn)
    for no_step in ("", "nonsense", f"resign {len(state.scores)}"):
        with pytest.raises(GameError):
            state.then(no_step)


def check_a_finished_round(dealt, left, steps):
    result = left.result
    gains = [result.points * (seat in result.winners) for seat in range(len(left.scores))]
    assert result.points >= 0
    assert list(left.scores) == [sum(each) for each in zip(dealt.scores, gains, strict=True)]
    assert left.resigned >= dealt.resigned
    told = [turn.last for turn in left.history]
    assert told == sorted(set(told))
    assert set(told) <= set(range(len(steps)))
    with pytest.raises(GameError):
        left.then(dealt.giving_up)


def check_the_places(game, state):
    places = state.places
    assert (len(places), min(places)) == (len(state.scores), 1)
    assert any(places[seat] == 1 for seat in staying(state))
    sides = [side for side in game.sides(len(places)) if state.resigned.isdisjoint(side)]
    for side, other in product(sides, sides):
        assert len({places[seat] for seat in side}) == 1
        if state.scores[side[0]] > state.scores[other[0]]:
            assert places[side[0]] < places[other[0]]


def check_the_record(game, rules, rounds, ends):
    names = tuple("NESW"[: len(ends[0][0].scores)])
    record = Record(game, game.write_rules(rules), names, tuple(rounds), SALT)
    assert Record.from_json(stored(record.to_json()), GAMES).referee() == ends
    assert len({each.seal for each in rounds}) == len(rounds)
    assert stored(game.summary(ends[-1][1]))["scores"] == list(ends[-1][1].scores)
    assert list(game.story(names, ends))


@pytest.mark.parametrize("resigning", [0, 0.05], ids=["played-out", "resigning"])
@pytest.mark.parametrize(("game", "rules", "players"), list(tables()))
def test_a_random_match_keeps_the_contract(game, rules, players, resigning, request):
    random, rounds, ends = Random(request.node.name), [], []
    assert game.read_rules(stored(game.write_rules(rules))) == rules
    assert sorted(sum(game.sides(players), ())) == list(range(players))
    deal = stored(game.shuffle(rules, players, random))
    state = game.begin(rules, deal)
    assert state.scores == (0,) * players
    while True:
        dealt, steps = state, []
        rounds.append(WrittenRound(deal, seal=seal(game, deal, SALT)))
        assert (dealt.round, dealt.history) == (len(rounds), ())
        assert game.resume(rules, rounds) == dealt
        while state.turn is not None:
            check_a_turn_to_come(state)
            for step in next_steps(game, state, random, resigning):
                state = state.then(step)
                steps.append(step)
        check_a_finished_round(dealt, state, steps)
        rounds[-1] = replace(rounds[-1], steps=tuple(steps), result=state.result)
        ends.append((dealt, state))
        if state.places:
            break
        deal = stored(state.shuffle(random))
        state = state.next_round(deal)
    check_the_places(game, state)
    check_the_record(game, rules, rounds, ends)
