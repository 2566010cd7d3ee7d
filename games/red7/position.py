"""A round in progress: where every card is, and what a step does to them."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from games.red7.cards import Card, Cards, Colour
from games.red7.lead import counting, leader
from games.red7.rules import Actions, Rules
from games.red7.steps import Step, Verb


class Phase(Enum):
    """How far the mover has come in their turn."""

    START = auto()
    PLAY = auto()  # a 5 is owed another card
    TAKE = auto()  # a 1 is owed its action
    SHED = auto()  # a 7 is owed its action
    CLOSE = auto()  # discard or end
    DRAWN = auto()  # discard or end, after a 3 has drawn

    @property
    def owes_action(self) -> bool:
        return self in (Phase.PLAY, Phase.TAKE, Phase.SHED)


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    hands: tuple[Cards, ...]
    palettes: tuple[Cards, ...]
    deck: tuple[Card, ...]  # top first
    rule: Colour
    turn: int | None  # None once the round is over
    out: frozenset[int] = frozenset()
    canvas: Cards = frozenset()
    shown: Cards = frozenset()  # every card that has been face up this round
    phase: Phase = Phase.START
    played: Card | None = None  # the card last played in this turn

    @property
    def mover(self) -> int:
        assert self.turn is not None
        return self.turn

    @property
    def leader(self) -> int | None:
        return leader(self.palettes, self.rule, self.out)

    @property
    def still_in(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.out]

    @property
    def winner(self) -> int | None:
        return self.still_in[0] if self.turn is None else None

    def counting(self, seat: int) -> Cards:
        return frozenset() if seat in self.out else counting(self.palettes[seat], self.rule)

    def leads_under(self, rule: Colour) -> bool:
        return leader(self.palettes, rule, self.out) == self.turn

    def after(self, seat: int) -> int:
        """The next seat that is still in."""
        return min(self.still_in, key=lambda other: (other - seat - 1) % len(self.hands))

    def takeable(self) -> Cards:
        """The cards that the mover's 1 may take."""
        least = 2 if self.rules.actions is Actions.V1_1 else len(self.palettes[self.mover])
        others = (self.palettes[seat] for seat in self.still_in if seat != self.turn)
        return frozenset().union(*(palette for palette in others if len(palette) >= least))

    def sheddable(self) -> Cards:
        """The cards that the mover's 7 may shed."""
        palette = self.palettes[self.mover]
        return palette - {self.played} if self.rules.actions is Actions.V1_1 else palette

    def leads_by_shedding(self, card: Card) -> bool:
        return leader(_without(self.palettes, card), card.colour, self.out) == self.turn

    def discard_draws(self, card: Card) -> bool:
        """Whether discarding this card earns a draw, should the deck have a card."""
        return self.rules.advanced and card.number > len(self.palettes[self.mover])


def advance(position: Position, step: Step) -> Position:
    """The position after a step that the referee has allowed."""
    match step:
        case Step(Verb.PLAY, Card() as card):
            return _begin_action(_play(position, card), card)
        case Step(Verb.TAKE | Verb.DECK, Card() as card):
            palettes, deck = _without(position.palettes, card), (card, *position.deck)
            return replace(position, palettes=palettes, deck=deck, phase=Phase.CLOSE)
        case Step(Verb.CANVAS, Card() as card):
            return _to_canvas(position, card)
        case Step(Verb.DISCARD, Card() as card):
            discarded = _to_canvas(position, card)
            return _next_turn(_draw(discarded) if position.discard_draws(card) else discarded)
        case Step(Verb.END) if position.leader == position.turn:
            return _next_turn(position)
        case Step(Verb.RESIGN, seat=int(seat)):
            return _put_out(position, seat)
    return _put_out(position, position.mover)


def _play(position: Position, card: Card) -> Position:
    return replace(
        position,
        hands=_without(position.hands, card),
        palettes=_with(position.palettes, position.mover, card),
        shown=position.shown | {card},
        phase=Phase.CLOSE,
        played=card,
    )


def _begin_action(position: Position, card: Card) -> Position:
    """Owes the played card's action, unless it has none or it cannot be done."""
    if position.rules.actions is Actions.OFF:
        return position
    match card.number:
        case 1 if position.takeable():
            return replace(position, phase=Phase.TAKE)
        case 3 if position.deck:
            return replace(_draw(position), phase=Phase.DRAWN)
        case 5 if position.hands[position.mover]:
            return replace(position, phase=Phase.PLAY)
        case 7 if position.rules.actions is not Actions.V1_1 or any(
            map(position.leads_by_shedding, position.sheddable())
        ):
            return replace(position, phase=Phase.SHED)
    return position


def _to_canvas(position: Position, card: Card) -> Position:
    return replace(
        position,
        hands=_without(position.hands, card),
        palettes=_without(position.palettes, card),
        canvas=position.canvas | {card},
        shown=position.shown | {card},
        rule=card.colour,
        phase=Phase.CLOSE,
    )


def _draw(position: Position) -> Position:
    if not position.deck:
        return position
    hands = _with(position.hands, position.mover, position.deck[0])
    return replace(position, hands=hands, deck=position.deck[1:])


def _next_turn(position: Position) -> Position:
    return replace(position, turn=position.after(position.mover), phase=Phase.START, played=None)


def _put_out(position: Position, seat: int) -> Position:
    position = replace(position, out=position.out | {seat})
    if len(position.still_in) == 1:
        return replace(position, turn=None, phase=Phase.START, played=None)
    return _next_turn(position) if seat == position.turn else position


def _with(piles: tuple[Cards, ...], seat: int, card: Card) -> tuple[Cards, ...]:
    return (*piles[:seat], piles[seat] | {card}, *piles[seat + 1 :])


def _without(piles: tuple[Cards, ...], card: Card) -> tuple[Cards, ...]:
    return tuple(pile - {card} if card in pile else pile for pile in piles)
