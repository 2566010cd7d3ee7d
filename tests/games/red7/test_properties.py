"""What holds in every position of seeded random matches, under every set of rules."""

import json
from dataclasses import fields, is_dataclass, replace
from itertools import product
from random import Random

import pytest

from games.red7 import Actions, Card, Ending, Outlook, Record, Rules, Scoring, view
from games.red7.cards import ALL_CARDS
from games.red7.position import Phase
from tests.games.red7.tables import draft, wander

RULES = [Rules(Scoring.BASIC, actions) for actions in Actions] + [
    Rules(Scoring.ADVANCED, actions, ending) for actions, ending in product(Actions, Ending)
]


@pytest.fixture(scope="module", params=RULES, ids=lambda r: f"{r.scoring}-{r.actions}-{r.ending}")
def positions(request):
    random = Random(str(request.param))
    return [each for players in (2, 3, 4) for each in wander(request.param, players, random)]


def running(positions):
    return [match for match, _ in positions if match.position.turn is not None]


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, list | tuple | frozenset):
        return set().union(*map(cards_in, value))
    return set()


def test_cards_are_conserved(positions):
    for match in running(positions):
        at = match.position
        piles = [*at.hands, *at.palettes, at.deck, at.canvas, match.standing.scored]
        assert sorted(card for pile in piles for card in pile) == sorted(ALL_CARDS)


def test_records_round_trip(positions):
    for match, record in positions[::19]:
        assert Record.parse(json.dumps(record.to_json())) == record
        assert record.replay() == match


def test_no_view_holds_a_card_that_was_never_face_up(positions):
    for match, record in positions:
        dealt = record.rounds[-1]
        public = cards_in([dealt.deal.palettes, dealt.steps, match.standing.scored])
        assert cards_in(view(match)) <= public
        for seat, hand in enumerate(match.position.hands):
            assert cards_in(view(match, seat)) <= public | hand


def test_a_view_does_not_depend_on_where_the_hidden_cards_are(positions):
    for match in running(positions):
        at = match.position
        hidden = [card for card in (*at.hands[1], *at.deck) if card not in at.shown]
        swap = dict(zip(hidden, reversed(hidden), strict=True))
        hands = list(at.hands)
        hands[1] = frozenset(swap.get(card, card) for card in hands[1])
        other = replace(at, hands=tuple(hands), deck=tuple(swap.get(c, c) for c in at.deck))
        assert view(replace(match, position=other), 0) == view(match, 0)


def really_stays_in(match, seat):
    if match.position.turn != seat:
        return seat not in match.position.out
    return any(really_stays_in(match.apply(step), seat) for step in match.legal_steps)


def test_the_outlook_agrees_with_trying_every_turn_on_the_real_cards(positions):
    for match in running(positions):
        if match.position.phase in (Phase.START, Phase.DRAWN):
            outlook = draft(match).outlook
            if outlook is not Outlook.GAMBLE:
                assert really_stays_in(match, match.position.turn) == (outlook is Outlook.SAFE)
