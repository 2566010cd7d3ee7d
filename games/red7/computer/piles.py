"""Who leads, on integers, for searches that ask it a million times.

A *pile* has one bit for each of its cards, in their order, so a card is a pile of one. A *rule*
is the pile of the seven cards of its colour. A palette's *strength* packs seven fields, one for
each rule: how many cards count, then the highest of them. One subtraction compares all seven.
"""

from collections.abc import Iterable

from games.red7.cards import Card, Colour

Pile = int
Strength = int


def pile(cards: Iterable[Card]) -> Pile:
    return sum(1 << card - 1 for card in cards)


def each(cards: Pile) -> list[Pile]:
    """The cards one by one, lowest first."""
    singles = []
    while cards:
        singles.append(card := cards & -cards)
        cards ^= card
    return singles


RULES = {colour: pile(card for card in Card if card.colour is colour) for colour in Colour}
NUMBERS = {number: pile(card for card in Card if card.number == number) for number in range(1, 8)}
CARD = {pile([card]): card for card in Card}
RULE_OF = {single: RULES[card.colour] for single, card in CARD.items()}
NUMBER_OF = {single: card.number for single, card in CARD.items()}
EVEN = NUMBERS[2] | NUMBERS[4] | NUMBERS[6]
BELOW_4 = NUMBERS[1] | NUMBERS[2] | NUMBERS[3]

_WIDTH = 12  # a spare bit to borrow from, five bits of count, six of highest card
_SHIFT = {rule: _WIDTH * place for place, rule in enumerate(RULES.values())}
_SPARE = sum(1 << shift + _WIDTH - 1 for shift in _SHIFT.values())
_RULES_BY_SPARE = {
    sum(1 << shift + _WIDTH - 1 for rule, shift in _SHIFT.items() if rule & colours): sum(
        rule for rule in _SHIFT if rule & colours
    )
    for colours in range(128)
}


def _longest_run(numbers: int) -> tuple[int, Pile]:
    """Its length, and all the cards of its highest number."""
    best, length = (0, 0), 0
    for number, cards in NUMBERS.items():
        length = length + 1 if numbers >> number & 1 else 0
        best = max(best, (length, cards if length else 0))
    return best


_RUNS = [_longest_run(numbers) for numbers in range(256)]
_FACTS = {one: (1 << n, NUMBERS[n], RULE_OF[one]) for one, n in NUMBER_OF.items()}


class _Strengths(dict[Pile, Strength]):
    """A cache that is read by subscript, which costs far less than a call."""

    def __missing__(self, palette: Pile) -> Strength:
        if len(self) > 100_000:
            self.clear()
        numbers = colours = orange = yellow = 0
        rest = palette
        while rest:
            card = rest & -rest
            rest ^= card
            number, same_number, same_colour = _FACTS[card]
            numbers |= number
            colours |= same_colour
            # Cards come lowest first, so the last of a set leaves its own place as the highest.
            place = card.bit_length()
            if (field := (palette & same_number).bit_count() << 6 | place) > orange:
                orange = field
            if (field := (palette & same_colour).bit_count() << 6 | place) > yellow:
                yellow = field
        top, even, low = palette.bit_length(), palette & EVEN, palette & BELOW_4
        run, run_end = _RUNS[numbers]
        self[palette] = strength = (
            (64 | top if top else 0)
            | orange << 12
            | yellow << 24
            | (even.bit_count() << 6 | even.bit_length()) << 36
            | (colours.bit_count() // 7 << 6 | top) << 48
            | (run << 6 | (palette & run_end).bit_length()) << 60
            | (low.bit_count() << 6 | low.bit_length()) << 72
        )
        return strength


STRENGTH = _Strengths()


def to_beat(palettes: Iterable[Pile]) -> Strength:
    """The best of these palettes under each rule."""
    best = 0
    for palette in palettes:
        strength = STRENGTH[palette]
        if best:
            ahead = (best | _SPARE) - strength & _SPARE
            strength ^= (strength ^ best) & ahead - (ahead >> _WIDTH - 1)
        best = strength or best
    return best


def leads(palette: Pile, rivals: Strength) -> Pile:
    """The rules under which the palette leads: so, every card that its owner may discard."""
    return _RULES_BY_SPARE[~((rivals | _SPARE) - STRENGTH[palette]) & _SPARE]


def scored(palette: Pile, rule: Pile) -> tuple[int, int]:
    """The points and the number of the palette's counting cards."""
    count, top = divmod(STRENGTH[palette] >> _SHIFT[rule] & (1 << _WIDTH) - 1, 64)
    if not count:
        return 0, 0
    highest = Card(top)
    match CARD[rule & -rule].colour:
        case Colour.RED | Colour.ORANGE:
            return count * highest.number, count
        case Colour.INDIGO:
            return sum(range(highest.number - count + 1, highest.number + 1)), count
        case Colour.BLUE:
            tops = ((palette & colour).bit_length() for colour in RULES.values())
            return sum((place + 6) // 7 for place in tops), count
        case Colour.YELLOW:
            counted = palette & RULES[highest.colour]
        case Colour.GREEN:
            counted = palette & EVEN
        case Colour.VIOLET:
            counted = palette & BELOW_4
    return sum(NUMBER_OF[card] for card in each(counted)), count


def safe_turns(hand: Pile, palette: Pile, rivals: Strength, rule: Pile) -> list[tuple[Pile, Pile]]:
    """Each (play, discard) that stays in when cards have no actions; 0 stands for no card."""
    turns = []
    for play in (0, *each(hand)):
        led = leads(palette | play, rivals)
        if play and led & rule:
            turns.append((play, 0))
        discards = (hand ^ play) & led
        while discards:
            discard = discards & -discards
            discards ^= discard
            turns.append((play, discard))
    return turns
