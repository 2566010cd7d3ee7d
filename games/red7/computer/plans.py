"""Which turns a waiting player might line up, judged from their own view and nothing else.

The others must take the lead first, so today's table says little. Their turns are played out on
guessed hands, and the plan is made for the tables that this leaves.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from games.red7.computer.habits import builder, thrifty
from games.red7.computer.piles import (
    CARD,
    NUMBERS,
    RULE_OF,
    RULES,
    Pile,
    Strength,
    each,
    leads,
    pile,
    safe_turns,
    to_beat,
)
from games.red7.rules import Actions
from games.red7.steps import END, Step, Steps, Verb
from games.red7.view import View

GUESSES = 80
# Against 1 for a wait that is saved: two cards spent where one would do, and a discard where a
# play would do, which would have left the palette stronger.
TWO_FOR_ONE, DISCARD_FOR_PLAY = 4, 2
WORTH_A_TAP = GUESSES // 25

Plain = tuple[Pile, Pile]  # a play and a discard; 0 stands for no card
Tables = int  # a bit for each guessed table

# What these cards must do next depends on a table that is not there yet.
_OWING = NUMBERS[1] | NUMBERS[5] | NUMBERS[7]


def suggest(view: View, lined_up: Sequence[Steps], most: int) -> list[Steps]:
    """Up to so many turns to follow those lined up, in order of preference."""
    assert view.seat is not None
    hand, palette = pile(view.hand), pile(view.palettes[view.seat])
    owing = 0 if view.rules.actions is Actions.OFF else _OWING
    today = to_beat(pile(cards) for seat, cards in enumerate(view.palettes) if seat != view.seat)
    safe: dict[Plain, Tables] = defaultdict(int)
    one_would_do = a_play_would_do = 0
    for index, (rivals, rule) in enumerate(_tables(view)):
        for play, discard in safe_turns(hand, palette, rivals, rule):
            if not (play and discard):
                one_would_do |= 1 << index
            if not discard:
                a_play_would_do |= 1 << index
            # Only a turn that the rules would allow today can be lined up.
            if not play & owing and not discard & ~leads(palette | play, today):
                safe[play, discard] |= 1 << index
    settled = 0
    for steps in lined_up:
        settled |= safe.pop(_plain(steps), 0)

    def worth(plan: list[Plain]) -> int:
        total, taken = 0, settled
        for play, discard in sorted(plan, key=_preference):
            played = safe[play, discard] & ~taken
            total += played.bit_count()
            if play and discard:
                total -= TWO_FOR_ONE * (played & one_would_do).bit_count()
            elif discard:
                total -= DISCARD_FOR_PLAY * (played & a_play_would_do).bit_count()
            taken |= played
        return total

    plan: list[Plain] = []
    turns = sorted(safe, key=_preference)
    while turns and len(plan) < most:
        best = max(turns, key=lambda turn: worth([*plan, turn]))
        if worth([*plan, best]) - worth(plan) < WORTH_A_TAP:
            break
        plan.append(best)
    return [_steps(*turn) for turn in sorted(plan, key=_preference)]


def _tables(view: View) -> Iterator[tuple[Strength, Pile]]:
    """What there may be to beat when the turn comes, and the rule by then."""
    assert view.seat is not None
    assert view.turn is not None
    # A fixed seed, so that the buttons stay as they are until the table changes.
    random, unseen, seats = Random(0), each(pile(view.unseen)), len(view.palettes)
    before = [(view.turn + step) % seats for step in range((view.seat - view.turn) % seats)]
    today = [pile(palette) for palette in view.palettes]

    def whim(hand: Pile, palette: Pile, rivals: Strength, rule: Pile, _draws: bool) -> Plain:
        """People have more ideas than the habits do, but seldom spend a card for nothing."""
        turns = safe_turns(hand, palette, rivals, rule)
        return random.choice([turn for turn in turns if not all(turn)] or turns or [(0, 0)])

    for habit in islice(cycle((builder, whim, thrifty, whim)), GUESSES):
        palettes, rule = today.copy(), RULES[view.rule]
        cards = random.sample(unseen, min(len(unseen), sum(view.hand_sizes[s] for s in before)))
        for seat in before:
            if seat in view.out:
                continue
            hand, cards = sum(cards[: view.hand_sizes[seat]]), cards[view.hand_sizes[seat] :]
            rivals = to_beat(palettes[:seat] + palettes[seat + 1 :])
            play, discard = habit(hand, palettes[seat], rivals, rule, view.rules.advanced)
            palettes[seat] = palettes[seat] | play if play or discard else 0
            rule = RULE_OF[discard] if discard else rule
        palettes[view.seat] = 0
        if any(palettes):  # or else the round is won
            yield to_beat(palettes), rule


def _preference(turn: Plain) -> tuple[bool, bool, int]:
    """One card before two, a play before a discard since a palette lasts, and low cards first."""
    play, discard = turn
    return bool(play and discard), not play, play.bit_length() + discard.bit_length()


def _steps(play: Pile, discard: Pile) -> Steps:
    closing = Step(Verb.DISCARD, CARD[discard]) if discard else END
    return (Step(Verb.PLAY, CARD[play]), closing) if play else (closing,)


def _plain(steps: Steps) -> Plain:
    def moved(verb: Verb) -> Pile:
        return pile(step.card for step in steps if step.card and step.verb is verb)

    return moved(Verb.PLAY), moved(Verb.DISCARD)
