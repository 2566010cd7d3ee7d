"""The quick choices that the seats make in a playout. Two zeros mean that no turn stays in."""

from collections.abc import Callable

from games.red7.computer.piles import Pile, Strength, leads

# From a hand, its palette, what it must beat, the rule and whether discards can draw,
# to a play and a discard.
Habit = Callable[[Pile, Pile, Strength, Pile, bool], tuple[Pile, Pile]]


def builder(
    hand: Pile, palette: Pile, rivals: Strength, rule: Pile, draws: bool
) -> tuple[Pile, Pile]:
    """Plays its lowest card that leads, since a palette lasts; discards only when it must."""
    both, rest = (0, 0), hand
    while rest:
        card = rest & -rest
        rest ^= card
        led = leads(palette | card, rivals)
        if led & rule:
            return card, 0
        if not both[0] and (discards := led & (hand ^ card)):
            both = card, best_discard(discards, palette | card, draws)
    if discards := hand & leads(palette, rivals):
        return 0, best_discard(discards, palette, draws)
    return both


def thrifty(
    hand: Pile, palette: Pile, rivals: Strength, rule: Pile, _draws: bool
) -> tuple[Pile, Pile]:
    """Spends the fewest cards, and of those the lowest."""
    discards = hand & leads(palette, rivals)
    alone = discards & -discards
    both, least = (0, 0), 99
    rest = hand & 2 * alone - 1  # up to that discard or, with none, the whole hand
    while rest:
        card = rest & -rest
        rest ^= card
        led = leads(palette | card, rivals)
        if led & rule:
            return card, 0
        if discards := led & (hand ^ card):
            discard = discards & -discards
            if (places := card.bit_length() + discard.bit_length()) < least:
                both, least = (card, discard), places
    return (0, alone) if alone else both


def best_discard(cards: Pile, palette: Pile, draws: bool) -> Pile:
    """The lowest card that earns a draw, or else the lowest."""
    if draws:
        below = 7 * palette.bit_count()
        cards = cards >> below << below or cards
    return cards & -cards
