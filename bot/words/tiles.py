"""Tiles and the board as text."""

from bot.ui.screen import lines
from games.words import Board, Box, Square, Suit, Tile, Tiles

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def symbol(suit: Suit) -> str:
    return suit.symbol + "\N{VARIATION SELECTOR-16}"


def tile(one: Tile) -> str:
    return one.letter + symbol(one.suit)


def rack(box: Box, tiles: Tiles) -> str:
    """The black suits on one line and the red on the next, each letter with its value."""

    def of_suit(suit: Suit) -> str:
        held = (f"{one.letter}{box.values[one.letter]}" for one in tiles if one.suit is suit)
        letters = " ".join(held).translate(_SUBSCRIPTS)
        return letters and f"{symbol(suit)} {letters}"

    colours = ([of_suit(suit) for suit in Suit if suit.red is red] for red in (False, True))
    return lines(*("\N{EM SPACE}".join(filter(None, suits)) for suits in colours))


def grid(box: Box, board: Board) -> str:
    """Two characters a square, so that fifteen columns fit across a phone."""

    def shown(square: Square) -> str:
        return board[square].letter if square in board else str(box.bonuses.get(square, "·"))

    span = range(box.size)
    heading = "   " + " ".join(box.columns)
    rows = (
        f"{row + 1:2}" + "".join(f"{shown(Square(row, column)):>2}" for column in span)
        for row in span
    )
    return f"<pre>{lines(heading, *rows)}</pre>"
