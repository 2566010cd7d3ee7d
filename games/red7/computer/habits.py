"""The quick choices that every seat makes in a playout."""

from games.red7.computer.piles import Pile, Strength, each, leads


def plain_turn(
    hand: Pile, palette: Pile, rivals: Strength, rule: Pile, draws: bool
) -> tuple[Pile, Pile]:
    """A (play, discard) that stays in, or two zeros."""
    both = 0, 0
    for card in each(hand):
        led = leads(palette | card, rivals)
        if led & rule:
            return card, 0
        if not both[0] and (discards := led & (hand ^ card)):
            both = card, best_discard(discards, palette | card, draws)
    if discards := hand & leads(palette, rivals):
        return 0, best_discard(discards, palette, draws)
    return both


def best_discard(cards: Pile, palette: Pile, draws: bool) -> Pile:
    """The lowest card that earns a draw, or else the lowest."""
    if draws:
        below = 7 * palette.bit_count()
        cards = cards >> below << below or cards
    return cards & -cards
