"""Which cards count under a rule, and who leads."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from games.red7.cards import Card, Cards, Colour


def strength(counted: Cards) -> tuple[int, int]:
    """More cards win; a tie goes to the highest of them."""
    return len(counted), max(counted, default=0)


@lru_cache(maxsize=8192)
def counting(palette: Cards, rule: Colour) -> Cards:
    """The palette's largest set that meets the rule."""
    sets = (frozenset(cards) for cards in _sets(palette, rule))
    return max(sets, key=strength, default=frozenset())


def leader(palettes: Sequence[Cards], rule: Colour, out: frozenset[int]) -> int | None:
    """The seat that leads. Nobody does when no palette has a counting card."""
    best, seat = max(
        (strength(counting(palette, rule)), seat)
        for seat, palette in enumerate(palettes)
        if seat not in out
    )
    return seat if best[0] else None


def _sets(palette: Cards, rule: Colour) -> Iterable[Iterable[Card]]:
    match rule:
        case Colour.RED:
            return [[card] for card in palette]
        case Colour.ORANGE:
            return _grouped(palette, lambda card: card.number)
        case Colour.YELLOW:
            return _grouped(palette, lambda card: card.colour)
        case Colour.GREEN:
            return [[card for card in palette if card.number % 2 == 0]]
        case Colour.BLUE:
            return [{card.colour: card for card in sorted(palette)}.values()]
        case Colour.INDIGO:
            return _runs(palette)
        case Colour.VIOLET:
            return [[card for card in palette if card.number < 4]]


def _grouped(palette: Cards, key: Callable[[Card], object]) -> Iterable[list[Card]]:
    groups: dict[object, list[Card]] = {}
    for card in palette:
        groups.setdefault(key(card), []).append(card)
    return groups.values()


def _runs(palette: Cards) -> list[list[Card]]:
    runs: list[list[Card]] = []
    for card in {card.number: card for card in sorted(palette)}.values():
        if runs and runs[-1][-1].number == card.number - 1:
            runs[-1].append(card)
        else:
            runs.append([card])
    return runs
