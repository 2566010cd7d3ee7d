"""A match: its rounds, scores and ending."""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from games.core import ranking
from games.core.errors import IllegalDeal
from games.core.game import MAX_PLAYERS, MIN_PLAYERS
from games.red7.cards import ALL_CARDS, Cards, Colour, points
from games.red7.deal import Deal, shuffled
from games.red7.errors import IllegalStep, Reason
from games.red7.lead import leader
from games.red7.position import Position
from games.red7.referee import apply, legal_steps
from games.red7.rules import HAND_SIZE, Ending, Rules
from games.red7.steps import Step, Verb


@dataclass(frozen=True, slots=True)
class Standing:
    """What one round hands on to the next."""

    scores: tuple[int, ...]
    resigned: frozenset[int] = frozenset()
    scored: Cards = frozenset()  # the cards that stay out of later deals

    @property
    def remaining(self) -> list[int]:
        return [seat for seat in range(len(self.scores)) if seat not in self.resigned]

    @property
    def cards_short(self) -> bool:
        return len(ALL_CARDS - self.scored) < (HAND_SIZE + 1) * len(self.remaining)

    def shuffle(self, random: Random) -> Deal:
        return shuffled(ALL_CARDS - self.scored, len(self.scores), self.resigned, random)


@dataclass(frozen=True, slots=True)
class Match:
    round: int  # counted from 1
    position: Position
    standing: Standing

    @classmethod
    def begin(cls, rules: Rules, deal: Deal) -> "Match":
        if not MIN_PLAYERS <= len(deal.hands) <= MAX_PLAYERS:
            raise IllegalDeal(f"a match has {MIN_PLAYERS} to {MAX_PLAYERS} players")
        return cls.at_round(1, rules, Standing((0,) * len(deal.hands)), deal)

    @classmethod
    def at_round(cls, number: int, rules: Rules, standing: Standing, deal: Deal) -> "Match":
        """The match as a round is dealt, without replaying the rounds before it."""
        _check(deal, standing)
        shown = frozenset().union(*deal.palettes)
        position = Position(
            rules, deal.hands, deal.palettes, deal.deck, deal.rule, deal.turn, standing.resigned
        )
        first = deal.turn
        if first is None:
            leading = leader(deal.palettes, Colour.RED, standing.resigned)
            first = position.after(-1 if leading is None else leading)
        return cls(number, replace(position, turn=first, shown=shown), standing)

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def target(self) -> int | None:
        return self.rules.target_for(len(self.standing.scores))

    @property
    def legal_steps(self) -> list[Step]:
        return list(legal_steps(self.position))

    @property
    def round_cards(self) -> Cards:
        """The cards that this round's winner scored."""
        winner = self.position.winner
        if winner is None or not self.rules.advanced:
            return frozenset()
        return self.position.counting(winner)

    @property
    def target_reached(self) -> bool:
        return self.target is not None and max(self.standing.scores) >= self.target

    @property
    def over(self) -> bool:
        if self.position.turn is not None:
            return False
        if not self.rules.advanced or len(self.standing.remaining) == 1 or self.target_reached:
            return True
        return self.standing.cards_short and self.rules.ending is not Ending.RESHUFFLE

    @property
    def places(self) -> tuple[int, ...] | None:
        """Each seat's final place, from 1. Equal results share a place."""
        if not self.over:
            return None
        results = [
            (
                seat in self.standing.resigned,
                -score if self.rules.advanced else seat != self.position.winner,
            )
            for seat, score in enumerate(self.standing.scores)
        ]
        return tuple(ranking.places(results))

    @property
    def winners(self) -> list[int] | None:
        places = self.places
        return [seat for seat, place in enumerate(places) if place == 1] if places else None

    @property
    def next_standing(self) -> Standing:
        """What the next round is dealt from: when the cards are short, all 49 return."""
        if self.standing.cards_short:
            return replace(self.standing, scored=frozenset())
        return self.standing

    def next_round(self, deal: Deal) -> "Match":
        if self.position.turn is not None:
            raise IllegalDeal("the round before it is not finished")
        if self.over:
            raise IllegalDeal("the match is already over")
        return self.at_round(self.round + 1, self.rules, self.next_standing, deal)

    def apply(self, step: Step) -> "Match":
        """The match after the step, scored if that ended the round. Raises IllegalStep."""
        position, standing = apply(self.position, step), self.standing
        if step.verb is Verb.RESIGN:
            if step.seat is None or step.seat not in standing.remaining:
                raise IllegalStep(Reason.NOT_IN_MATCH)
            standing = replace(standing, resigned=standing.resigned | {step.seat})
        match = Match(self.round, position, standing)
        return match if position.winner is None else match._scored(position.winner)

    def _scored(self, winner: int) -> "Match":
        scores = list(self.standing.scores)
        scores[winner] += points(self.round_cards)
        scored = self.standing.scored | self.round_cards
        return replace(self, standing=replace(self.standing, scores=tuple(scores), scored=scored))


def _check(deal: Deal, standing: Standing) -> None:
    seats = len(standing.scores)
    if len(deal.hands) != seats or len(deal.palettes) != seats:
        raise IllegalDeal(f"there must be a hand and a palette for each of the {seats} seats")
    for card, times in Counter(deal.cards).items():
        if times > 1:
            raise IllegalDeal(f"{card} is dealt twice")
        if card in standing.scored:
            raise IllegalDeal(f"{card} is dealt after it was scored")
    for seat in standing.resigned:
        if deal.hands[seat] or deal.palettes[seat]:
            raise IllegalDeal(f"seat {seat} has resigned but is dealt in")
    if deal.turn is not None and deal.turn not in standing.remaining:
        raise IllegalDeal(f"it cannot be seat {deal.turn}'s turn")
