"""Exact play of an open-handed basic round between two players, without action cards."""

from collections.abc import Iterator
from typing import NamedTuple

from games.red7.computer.piles import CARD, RULE_OF, RULES, STRENGTH, Pile, pile, safe_turns
from games.red7.match import Match
from games.red7.position import Phase
from games.red7.rules import Actions
from games.red7.steps import END, PASS, Step, Steps, Verb


class Duel(NamedTuple):
    """A position, from the mover's side."""

    hand: Pile
    palette: Pile
    rival_hand: Pile
    rival_palette: Pile
    rule: Pile

    @classmethod
    def of(cls, match: Match) -> "Duel":
        at = match.position
        if match.rules.advanced or match.rules.actions is not Actions.OFF:
            raise ValueError("only basic rounds without action cards can be solved")
        if len(at.still_in) != 2 or at.phase is not Phase.START:
            raise ValueError("only the start of a turn with two players in can be solved")
        seats = at.mover, at.after(at.mover)
        hand, rival_hand = (pile(at.hands[seat]) for seat in seats)
        palette, rival_palette = (pile(at.palettes[seat]) for seat in seats)
        return cls(hand, palette, rival_hand, rival_palette, RULES[at.rule])

    def turns(self) -> Iterator[tuple[Pile, Pile, "Duel"]]:
        """Each play and discard that stays in, with the position that the rival then faces."""
        hand, palette, rival_hand, rival_palette, rule = self
        turns = safe_turns(hand, palette, STRENGTH[rival_palette], rule)
        # Turns of one card win more often, so trying them first ends a search sooner.
        for play, discard in sorted(turns, key=all):
            left, new_rule = hand ^ play ^ discard, RULE_OF.get(discard, rule)
            yield play, discard, Duel(rival_hand, rival_palette, left, palette | play, new_rule)


class Solver:
    """Remembers the positions that it has proved."""

    def __init__(self) -> None:
        self._wins: dict[tuple[Duel, int], bool] = {}

    def wins(self, duel: Duel, within: int) -> bool:
        """Whether the mover can force a win in at most so many turns of their own."""
        key = duel, within
        if key not in self._wins:
            self._wins[key] = within > 0 and any(
                self.loses(after, within - 1) for _, _, after in duel.turns()
            )
        return self._wins[key]

    def loses(self, duel: Duel, within: int) -> bool:
        """Whether the mover can be put out having stayed in for at most so many turns."""
        return all(self.wins(after, within) for _, _, after in duel.turns())

    def winning_turns(self, duel: Duel, within: int) -> list[Steps]:
        return [
            _steps(play, discard)
            for play, discard, after in duel.turns()
            if self.loses(after, within - 1)
        ]


def solve(match: Match) -> list[Steps]:
    """Every whole turn with which the mover wins against any defence. Raises ValueError."""
    duel = Duel.of(match)
    return Solver().winning_turns(duel, duel.hand.bit_count())


def best_turn(match: Match) -> Steps:
    """The quickest win, or else the longest resistance. Raises ValueError."""
    duel, solver = Duel.of(match), Solver()
    longest = duel.hand.bit_count()
    if solver.wins(duel, longest):
        quickest = next(turns for turns in range(1, longest + 1) if solver.wins(duel, turns))
        return solver.winning_turns(duel, quickest)[0]
    for turns in reversed(range(longest)):
        for play, discard, after in duel.turns():
            if not solver.wins(after, turns):
                return _steps(play, discard)
    return (PASS,)


def _steps(play: Pile, discard: Pile) -> Steps:
    last = Step(Verb.DISCARD, CARD[discard]) if discard else END
    return (Step(Verb.PLAY, CARD[play]), last) if play else (last,)
