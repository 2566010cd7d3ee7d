"""Plays a round to its end quickly. Each seat goes by habit, and looks at no hand but its own."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from games.red7.computer.habits import Habit, best_discard
from games.red7.computer.piles import (
    NUMBER_OF,
    NUMBERS,
    RULE_OF,
    STRENGTH,
    Pile,
    Strength,
    each,
    leads,
    to_beat,
)
from games.red7.rules import Actions, Rules

# The hand, palette and rule that plays and their actions leave; the card that they put on the
# deck; and the rules under which the mover then leads.
Play = tuple[Pile, Pile, Pile, Pile, Pile]


@dataclass(slots=True)
class Playout:
    rules: Rules
    hands: list[Pile]
    palettes: list[Pile]  # empty for a seat that is out
    deck: list[Pile]  # top last
    rule: Pile
    still_in: list[int]
    habits: list[Habit] = field(compare=False)  # for turns without action cards
    work: int = field(default=1, compare=False)

    def play_out(self, seat: int, *, closed: bool) -> int:
        """The winner, going on from this seat's turn, which is over or has only to be closed."""
        still_in, seats = self.still_in, len(self.hands)
        take_turn = self.plain_turn if self.rules.actions is Actions.OFF else self.action_turn
        stays = closed or self._close(seat)
        while True:
            if not stays:
                still_in.remove(seat)
                self.palettes[seat] = 0
            if len(still_in) == 1:
                return still_in[0]
            seat = (seat + 1) % seats
            stays = seat not in still_in or take_turn(seat)

    def draw(self, seat: int) -> None:
        if self.deck:
            self.hands[seat] |= self.deck.pop()

    def plain_turn(self, seat: int) -> bool:
        """Takes a turn without action cards, and says whether the seat stays in."""
        self.work += 1
        draws = bool(self.deck) and self.rules.advanced
        play, discard = self.habits[seat](
            self.hands[seat], self.palettes[seat], self._rivals(seat), self.rule, draws
        )
        self.hands[seat] ^= play
        self.palettes[seat] |= play
        if discard:
            self._discard(seat, discard)
        return bool(play or discard)

    def action_turn(self, seat: int) -> bool:
        """Takes a turn with action cards, and says whether the seat stays in."""
        hand, palette, rivals = self.hands[seat], self.palettes[seat], self._rivals(seat)
        self.work += 1
        best, most = None, -1
        if hand & (led := leads(palette, rivals)):
            best, most = (hand, palette, self.rule, 0, led), _KEPT * (hand.bit_count() - 1)
            most += palette.bit_count()
        for play in self._plays(seat, hand, palette, rivals, hand):
            left, laid, rule, to_deck, led = play
            if led & (rule | left):
                draws = bool(self.deck and laid & ~palette & NUMBERS[3])
                kept = left.bit_count() - (not led & rule) + draws
                worth = _KEPT * kept + laid.bit_count() + bool(to_deck & ~palette & ~hand)
                if worth > most:
                    best, most = play, worth
        if best is None:
            gamble = hand & NUMBERS[3] & -(hand & NUMBERS[3])
            if not gamble:
                return False
            best = hand ^ gamble, palette | gamble, self.rule, 0, 0
        self.hands[seat], laid, self.rule, to_deck, _ = best
        self.palettes[seat] = laid
        if to_deck:
            self.palettes[:] = [cards & ~to_deck for cards in self.palettes]
            self.deck.append(to_deck)
        if laid & ~palette & NUMBERS[3]:
            self.draw(seat)
        return self._close(seat, must_discard=self.hands[seat] == hand)

    def _plays(
        self, seat: int, hand: Pile, palette: Pile, rivals: Strength, playable: Pile
    ) -> Iterator[Play]:
        """Each card played with each way to do its action, except that no 5 follows a 5."""
        for card in each(playable):
            self.work += 1
            left, laid, number = hand ^ card, palette | card, NUMBER_OF[card]
            if number == 5 and left:
                yield from self._plays(seat, left, laid, rivals, left & ~NUMBERS[5])
                continue
            ways = []
            if number == 1:
                ways = self._takes(seat, left, laid)
            elif number == 7:
                ways = self._sheds(card, left, laid, rivals)
            self.work += len(ways) // 2
            yield from ways or [(left, laid, self.rule, 0, leads(laid, rivals))]

    def _takes(self, seat: int, hand: Pile, palette: Pile) -> list[Play]:
        least = 2 if self.rules.actions is Actions.V1_1 else palette.bit_count()
        others = [self.palettes[other] for other in self.still_in if other != seat]
        return [
            (hand, palette, self.rule, card, leads(palette, to_beat([p & ~card for p in others])))
            for target in others
            if target.bit_count() >= least
            for card in each(target)
        ]

    def _sheds(self, seven: Pile, hand: Pile, palette: Pile, rivals: Strength) -> list[Play]:
        edition, ways = self.rules.actions, []
        for card in each(palette ^ seven if edition is Actions.V1_1 else palette):
            led = leads(palette ^ card, rivals)
            if edition is Actions.V1_3 or led & card:
                ways.append((hand, palette ^ card, RULE_OF[card], 0, led))
            if edition is not Actions.V1_1:
                ways.append((hand, palette ^ card, self.rule, card, led))
        return ways

    def _close(self, seat: int, *, must_discard: bool = False) -> bool:
        """Ends the turn, with a discard if it takes one, and says whether the seat stays in."""
        led = leads(self.palettes[seat], self._rivals(seat))
        if led & self.rule and not must_discard:
            return True
        discards = self.hands[seat] & led
        if discards:
            draws = bool(self.deck) and self.rules.advanced
            self._discard(seat, best_discard(discards, self.palettes[seat], draws))
        return bool(discards)

    def _discard(self, seat: int, card: Pile) -> None:
        self.hands[seat] ^= card
        self.rule = RULE_OF[card]
        if NUMBER_OF[card] > self.palettes[seat].bit_count() and self.rules.advanced:
            self.draw(seat)

    def _rivals(self, seat: int) -> Strength:
        still_in = self.still_in
        if len(still_in) == 2:
            return STRENGTH[self.palettes[still_in[0] + still_in[1] - seat]]
        return to_beat([self.palettes[other] for other in still_in if other != seat])


_KEPT = 3  # a card kept in hand, against one more in the palette
