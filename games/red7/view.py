"""What a seat or a spectator may see. Every screen is drawn from one of these."""

from dataclasses import dataclass, replace
from itertools import takewhile

from games.red7.cards import ALL_CARDS, Card, Cards, Colour
from games.red7.lead import counting, leader
from games.red7.match import Match, Standing
from games.red7.position import Phase
from games.red7.rules import Actions, Rules


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None  # None for a spectator
    hand: Cards
    rules: Rules
    round: int
    standing: Standing
    rule: Colour
    turn: int | None
    phase: Phase
    played: Card | None
    out: frozenset[int]
    palettes: tuple[Cards, ...]  # empty for a seat that is out
    hand_sizes: tuple[int, ...]
    deck_size: int
    deck_top: tuple[Card, ...]  # cards that everyone saw being put there, top first
    shown: Cards  # every card that has been face up this round

    @property
    def leader(self) -> int | None:
        return leader(self.palettes, self.rule, self.out)

    @property
    def target(self) -> int | None:
        return self.rules.target_for(len(self.palettes))

    @property
    def unseen(self) -> Cards:
        """The cards that, for all this viewer knows, could be anywhere face down."""
        return ALL_CARDS - self.standing.scored - self.shown - self.hand

    @property
    def deck_matters(self) -> bool:
        """Whether these rules ever have a card drawn."""
        return self.rules.advanced or self.rules.actions is not Actions.OFF

    def counting(self, seat: int) -> Cards:
        return counting(self.palettes[seat], self.rule)

    def on_turn(self) -> "View":
        """The table as it would be if this seat's turn came now."""
        return replace(self, turn=self.seat, phase=Phase.START, played=None)


def view(match: Match, seat: int | None = None) -> View:
    position = match.position
    return View(
        seat=seat,
        hand=frozenset() if seat is None else position.hands[seat],
        rules=match.rules,
        round=match.round,
        standing=match.standing,
        rule=position.rule,
        turn=position.turn,
        phase=position.phase,
        played=position.played,
        out=position.out,
        palettes=tuple(
            frozenset() if owner in position.out else palette
            for owner, palette in enumerate(position.palettes)
        ),
        hand_sizes=tuple(map(len, position.hands)),
        deck_size=len(position.deck),
        deck_top=tuple(takewhile(position.shown.__contains__, position.deck)),
        shown=position.shown,
    )
