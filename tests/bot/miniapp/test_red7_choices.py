"""What the app is told of a turn, against the referee who sees every card."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import pytest

from bot.red7.app import tree
from games.red7 import Actions, Colour, Draft, Match, Rules, Scoring, Step, view
from games.red7.cards import names, parse_cards, points
from games.red7.position import Phase, advance
from games.red7.referee import legal_steps
from games.red7.steps import END, PASS
from tests.games.red7.tables import draft, first_deal, legal, play, random_turn, table


def positions(rules, players, random):
    """The start of each turn, and the moment after each draw of a 3, of match after match."""
    match = Match.begin(rules, first_deal(players, random))
    while True:
        yield match
        for step in random_turn(match, random):
            size, match = len(match.position.deck), match.apply(step)
            if len(match.position.deck) < size and not step.verb.closes_turn:
                yield match
        if match.over:
            match = Match.begin(rules, first_deal(players, random))
        elif match.position.turn is None:
            match = match.next_round(match.next_standing.shuffle(random))


@cache
def can_stay(position):
    return any(
        position.turn not in after.out if step.verb.closes_turn else can_stay(after)
        for step in legal_steps(position)
        for after in [advance(position, step)]
    )


def if_all_pass(match, leader, rule):
    match = replace(match, position=replace(match.position, rule=rule))
    for seat in match.position.still_in:
        if seat != leader:
            match = replace(match, position=replace(match.position, turn=seat, phase=Phase.START))
            match = match.apply(PASS)
    return match


def check_layout(layout, match):
    at = match.position
    palettes = [names(() if seat in at.out else each) for seat, each in enumerate(at.palettes)]
    assert layout["palettes"] == palettes
    for rule in Colour:
        seat, counting, worth, _words, match_point = layout["leads"][rule]
        under = replace(at, rule=rule)
        assert seat == under.leader
        assert set(parse_cards(counting)) == set().union(*map(under.counting, at.still_in))
        if seat is not None:
            won = if_all_pass(match, seat, rule)
            assert worth == points(won.round_cards)
            assert match_point == (match.rules.advanced and seat in (won.winners or ()))


def outcome(match):
    seat, after = match.position.turn, match.apply(END)
    if seat not in after.position.out:
        return "stay"
    lost = not match.rules.advanced or (after.over and seat not in after.winners)
    return "lose" if lost else "out"


def check(sent, place, match, seen, steps, met):
    """Follows every move, and asks as the script does for what did not come at first."""
    node, at = sent["nodes"][place], match.position
    check_layout(sent["layouts"][node["layout"]], match)
    assert node["rule"] == at.rule
    met[node["ending"]] += 1
    if node["phase"] == "draw":
        assert at.phase is Phase.DRAWN
        assert node["ending"] == "gamble" or can_stay(at) == (node["ending"] == "draw")
        return
    offered = [*node["moves"], *(f"discard {card}" for card in node["discards"])]
    offered += ["end"] * bool(node["ending"]) + ["pass"] * (node["phase"] == "start")
    assert sorted(offered) == legal(match)
    assert not node["ending"] or node["ending"] == outcome(match)
    for card, draws in node["discards"].items():
        after = play(match, f"discard {card}").position
        assert at.turn not in after.out
        assert draws == (len(after.deck) < len(at.deck))
    if any(to is None for _outlook, to in node["moves"].values()):
        met["asked"] += 1
        sent = tree.grown(Draft.of(seen, steps), tree.ON_REQUEST)
        node = sent["nodes"][0]
    for text, (outlook, to) in node["moves"].items():
        after = match.apply(step := Step.parse(text))
        assert outlook == "gamble" or can_stay(after.position) == (outlook == "safe")
        check(sent, to, after, seen, (*steps, step), met)


@pytest.mark.parametrize("actions", Actions)
def test_every_legal_step_is_offered_with_what_really_comes_of_it(actions):
    random, met = Random(actions), Counter()
    tables = [(2, Rules(target=12)), (3, Rules(Scoring.BASIC)), (4, Rules())]
    for players, rules in tables:
        for match in islice(positions(replace(rules, actions=actions), players, random), 16):
            seen = view(match, match.position.turn)
            check(tree.grown(Draft.of(seen), tree.WITH_THE_TABLE), 0, match, seen, (), met)
    with_actions = set() if actions is Actions.OFF else {"draw", "gamble", "asked"}
    assert met.keys() == {None, "stay", "out", "lose", *with_actions}


def test_a_hand_of_fives_is_sent_in_bounded_parts():
    fives = table("R5 O5 Y5 G5 B5 V7 V1 / V2", "B1 / R6 O6", deck="G1", actions="on")
    assert len(tree.grown(draft(fives), tree.WITH_THE_TABLE)["nodes"]) == tree.WITH_THE_TABLE
    assert len(tree.grown(draft(fives, "play R5"), tree.ON_REQUEST)["nodes"]) == tree.ON_REQUEST
