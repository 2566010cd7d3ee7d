"""Guesses at the cards that a seat cannot see, from its view and the round's public history."""

from collections.abc import Iterator, Sequence
from random import Random

from games.red7.cards import Card, Colour
from games.red7.computer.piles import RULES, Pile, each, leads, pile, to_beat
from games.red7.history import Turn
from games.red7.rules import Actions
from games.red7.steps import Verb
from games.red7.view import View

# How likely a player is to hold a card that would have kept them in by itself, when they spent
# two cards instead, or one higher card. Never 0: people have their reasons, and some bluff.
SPENT_TWO, SPENT_HIGHER = 0.1, 0.4
LEAST_LIKELY = 0.03


class Hidden:
    """Deals the hidden cards in ways that fit all that the viewer knows."""

    def __init__(self, view: View, history: Sequence[Turn]) -> None:
        self._view = view
        self._unseen = each(pile(view.unseen))
        self._top = [pile([card]) for card in reversed(view.deck_top)]
        self._known = _drawn_again(history, len(view.palettes))
        self._likelihoods = {
            seat: _likelihoods(view, history, seat)
            for seat in range(len(view.palettes))
            if seat != view.seat and seat not in view.out
        }

    def deal(self, random: Random) -> tuple[list[Pile], list[Pile]]:
        """The rivals' hands by seat, and the deck with its top last."""
        view, cards, chance = self._view, self._unseen.copy(), random.random
        hands = [0] * len(view.palettes)
        for seat, likelihoods in self._likelihoods.items():
            hand = self._known[seat]
            while cards and hand.bit_count() < view.hand_sizes[seat]:
                index = int(chance() * len(cards))
                if chance() < likelihoods[cards[index]]:
                    hand |= cards.pop(index)
            hands[seat] = hand
        if not view.rules.advanced and view.rules.actions is Actions.OFF:
            return hands, []  # nobody draws
        cards.sort(key=lambda _: chance())
        return hands, cards[: view.deck_size - len(self._top)] + self._top


def _drawn_again(history: Sequence[Turn], seats: int) -> list[Pile]:
    """The cards in each hand that everyone saw go onto the deck."""
    hands = [0] * seats
    top: list[Card] = []
    for turn in history:
        hands[turn.seat] &= ~_moved(turn, Verb.PLAY)
        top += [step.card for step in turn.steps if step.card and step.verb in _TO_DECK]
        hands[turn.seat] |= pile(top.pop() for _ in range(turn.draws) if top)
        hands[turn.seat] &= ~_moved(turn, Verb.DISCARD)
    return hands


_TO_DECK = (Verb.TAKE, Verb.DECK)


def _likelihoods(view: View, history: Sequence[Turn], seat: int) -> dict[Pile, float]:
    """How readily each unseen card is dealt to the seat, the likeliest at 1."""
    weights = dict.fromkeys(each(pile(view.unseen)), 1.0)
    if not weights:
        return weights
    for turn, palettes, rule in reversed(list(_rewound(view, history))):
        if turn.seat != seat:
            continue
        spent = _moved(turn, Verb.PLAY, Verb.DISCARD)
        palette, rivals = palettes[seat], to_beat(palettes[:seat] + palettes[seat + 1 :])
        for card in weights:
            plain = view.rules.actions is Actions.OFF or not card & _COSTLY
            if card & leads(palette, rivals) or (plain and leads(palette | card, rivals) & rule):
                if spent.bit_count() > 1:
                    weights[card] *= SPENT_HIGHER if turn.draws else SPENT_TWO
                elif card < spent and not turn.draws:
                    weights[card] *= SPENT_HIGHER
        if turn.draws:
            # Nothing that went before says anything about a card drawn since.
            fresh = sum(weights.values()) / len(weights) / max(1, view.hand_sizes[seat])
            weights = {card: weight + fresh for card, weight in weights.items()}
    likeliest = max(weights.values())
    return {card: max(LEAST_LIKELY, weight / likeliest) for card, weight in weights.items()}


# With action cards, playing one of these costs a second card.
_COSTLY = pile(card for card in Card if card.number in (5, 7))


def _rewound(view: View, history: Sequence[Turn]) -> Iterator[tuple[Turn, list[Pile], Pile]]:
    """Each turn with the palettes and rule before it, latest first, while the view can tell."""
    palettes = [pile(palette) for palette in view.palettes]
    for index, turn in reversed(list(enumerate(history))):
        rivals = [seat for seat in range(len(palettes)) if seat not in {turn.seat, *view.out}]
        taken = _moved(turn, Verb.TAKE)
        if turn.out or (taken and len(rivals) > 1):
            return
        palettes[rivals[0]] |= taken
        palettes[turn.seat] |= _moved(turn, Verb.CANVAS, Verb.DECK)
        palettes[turn.seat] &= ~_moved(turn, Verb.PLAY)
        rule = next((past.rule for past in reversed(history[:index]) if past.rule), Colour.RED)
        yield turn, palettes.copy(), RULES[rule]


def _moved(turn: Turn, *verbs: Verb) -> Pile:
    return pile({step.card for step in turn.steps if step.card and step.verb in verbs})
