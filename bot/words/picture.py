"""The board as a picture, under the contract and above the viewer's rack."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import gettext as _

from bot.ui.news import Item, abridged
from bot.ui.pictures import notes
from bot.ui.pictures.inks import DARK, FAINT, GOLD, LIGHT, PANEL, RAINBOW, TABLE, TEXT
from bot.ui.pictures.lettering import MEDIUM, Line, fit
from bot.ui.pictures.shapes import DIAMOND, Outline, arc
from bot.ui.pictures.sheet import CENTRE, RIGHT, Sheet
from games.common import locales
from games.words import Board, Box, Phase, Square, Suit, Tile, Tiles, View
from games.words.tiles import without
from games.words.web import wording

WIDTH, MARGIN = 720, 10
HEADER, GUTTER = 64, 34  # the gutter holds the names of rows and columns
IN_A_ROW, RACK_ROW = 9, 96
MOST_NEWS = 4
RED = RAINBOW["red"]
_BONUS_INKS = [RAINBOW[name] for name in ("blue", "green", "yellow", "orange", "violet")]

# The font lacks the four suits.
_STEM: Outline = ((0.55, 0.66), (0.68, 1), (0.32, 1), (0.45, 0.66))

OUTLINES: dict[Suit, Outline] = {
    Suit.CLUBS: (
        *arc(0.5, 0.25, 0.23, 140, 400),
        *arc(0.76, 0.6, 0.23, 255, 515),
        *_STEM,
        *arc(0.24, 0.6, 0.23, 25, 285),
    ),
    Suit.DIAMONDS: DIAMOND,
    Suit.HEARTS: (*arc(0.27, 0.3, 0.24, 140, 345), *arc(0.73, 0.3, 0.24, 195, 400), (0.5, 0.98)),
    Suit.SPADES: (
        (0.5, 0),
        *arc(0.75, 0.59, 0.22, -45, 160),
        *_STEM,
        *arc(0.25, 0.59, 0.22, 20, 225),
    ),
}


def draw(
    view: View,
    title: str,
    trying: Board | None,
    names: Sequence[str] = (),
    news: Sequence[Item] = (),
    remarks: Sequence[str] = (),
) -> bytes:
    """Tiles being tried, or else those placed last, are gold. Any thread may call this."""
    box, bidding = view.box, view.phase is Phase.AUCTION
    # The bids need room, and only a glance at the words of the earlier deals.
    cell = _cell(box) * 2 // 3 if bidding else _cell(box)
    left = (_cell(box) - cell) * box.size // 2
    rack = without(view.rack, trying.values()) if trying else view.rack
    rack = () if view.result else rack
    dummy = view.dummy if bidding else ()
    board = GUTTER + box.size * cell if view.board or not bidding else 0
    told = _SETTER.news(abridged(news, MOST_NEWS), names) + _SETTER.notes(remarks)
    top = HEADER + board + MARGIN
    below_dummy = top + (_height(dummy) + 2 * notes.ROW if dummy else 0)
    bottom = below_dummy + _height(rack)
    sheet = Sheet(WIDTH, bottom + len(told) * notes.ROW + 2, TABLE)
    _header(sheet, view, title)
    if board:
        sheet.paste(_empty_board(box, cell), left, HEADER)
    newest = trying or (view.plays[-1].tiles if view.plays else {})
    for square, tile in {**view.board, **newest}.items():
        x, y = left + GUTTER + square.column * cell, HEADER + GUTTER + square.row * cell
        sheet.paste(_laid(tile, box.values[tile.letter], cell, square in newest), x, y)
    if dummy:
        _label(sheet, _("The dummy, which goes to the declarer:"), top)
        _rack(sheet, view, dummy, top + notes.ROW)
        _label(sheet, _("Your rack:") if rack else "", below_dummy - notes.ROW)
    _rack(sheet, view, rack, below_dummy)
    _SETTER.draw(sheet, told, bottom)
    return sheet.png()


def spell(word: str, sheet: Sheet, area: tuple[int, int, int, int]) -> None:
    """A word in tiles, on a panel."""
    left, top, room, height = area
    cell = min(height * 3 // 4, room // max(len(word), 1))
    top, side = top + (height - cell) // 2, cell - 4
    for at, letter in enumerate(word):
        x, line = left + at * cell, fit(Line(letter, cell * 2 // 3), side - 2)
        sheet.box(x, top, side, side, 7, LIGHT, on=PANEL)
        sheet.write(line, x + side // 2, top + side // 2, DARK, on=LIGHT, align=CENTRE)


def _height(rack: Tiles) -> int:
    return -(-len(rack) // IN_A_ROW) * RACK_ROW


def _label(sheet: Sheet, text: str, top: int) -> None:
    line = fit(Line(text, notes.SIZE, MEDIUM), WIDTH - 4 * MARGIN)
    sheet.write(line, 2 * MARGIN, top + notes.ROW // 2, FAINT, on=TABLE)


@lru_cache(maxsize=len(Suit))
def _suit(symbol: str) -> Sheet:
    suit, sheet = next(suit for suit in Suit if suit.symbol == symbol), Sheet(28, 28, TABLE)
    sheet.shape(OUTLINES[suit], 2, 14, 26, RED if suit.red else TEXT, on=TABLE)
    return sheet


_SETTER = notes.Setter(2 * MARGIN, WIDTH - 4 * MARGIN, "([♣♦♥♠])", _suit)


def _cell(box: Box) -> int:
    return (WIDTH - GUTTER - MARGIN) // box.size


def _header(sheet: Sheet, view: View, title: str) -> None:
    middle, right = HEADER // 2, WIDTH - 2 * MARGIN
    sheet.box(0, 0, WIDTH, HEADER, 1, PANEL, on=PANEL)
    sheet.write(
        fit(Line(locales.capitalised(title), 30, MEDIUM), 230), 2 * MARGIN, middle, FAINT, on=PANEL
    )
    if view.to_beat is not None:
        line = fit(Line(_("To beat: %d") % view.to_beat, 34), 250)
        sheet.write(line, right, middle, GOLD, on=PANEL, align=RIGHT)
    if contract := view.contract:
        trump, x = contract.bid.trump, 272
        ink = RED if trump and trump.red else DARK
        sheet.box(x, 8, 104, HEADER - 16, 10, LIGHT, on=PANEL)
        if trump:
            sheet.write(Line(str(contract.bid.tricks), 38), x + 20, middle, DARK, on=LIGHT)
            sheet.shape(OUTLINES[trump], x + 50, middle, 36, ink, on=LIGHT)
        else:
            line = fit(Line(f"{contract.bid.tricks}{wording.no_trump()}", 38), 92)
            sheet.write(line, x + 52, middle, DARK, on=LIGHT, align=CENTRE)
        if view.multiplier > 1:
            sheet.write(Line(f"×{view.multiplier}", 34), x + 114, middle, TEXT, on=PANEL)


@lru_cache(maxsize=4)
def _empty_board(box: Box, cell: int) -> Sheet:
    sheet, half = Sheet(WIDTH, GUTTER + box.size * cell, TABLE), cell // 2 - 1
    ranks = sorted(set(box.bonuses.values()))
    for index, letter in enumerate(box.columns):
        at, size = GUTTER + index * cell + half, min(26, cell * 2 // 3)
        sheet.write(Line(letter, size), at, 19, FAINT, on=TABLE, align=CENTRE)
        sheet.write(Line(str(index + 1), size - 2), 17, at, FAINT, on=TABLE, align=CENTRE)
    for square in (Square(row, column) for row in range(box.size) for column in range(box.size)):
        x, y = GUTTER + square.column * cell, GUTTER + square.row * cell
        ground = RED if square == box.centre else PANEL
        sheet.box(x, y, cell - 2, cell - 2, 5, ground, on=TABLE)
        if bonus := box.bonuses.get(square):
            ink = LIGHT if ground == RED else _BONUS_INKS[ranks.index(bonus) % len(_BONUS_INKS)]
            line = Line(str(bonus), cell * 3 // 5, MEDIUM)
            sheet.write(line, x + half, y + half, ink, on=ground, align=CENTRE)
    return sheet


@lru_cache(maxsize=256)
def _laid(tile: Tile, value: int, cell: int, new: bool) -> Sheet:
    """Once a tile is down its suit no longer matters, so the letter gets the room."""
    sheet, ground = Sheet(cell, cell, TABLE), GOLD if new else LIGHT
    sheet.box(0, 0, cell - 2, cell - 2, 5, ground, on=TABLE)
    letter = fit(Line(tile.letter, cell * 3 // 4), cell * 3 // 5)
    sheet.write(letter, cell * 2 // 5, cell * 2 // 5 + 1, DARK, on=ground, align=CENTRE)
    small = Line(str(value), cell // 3, stretch=75)
    sheet.write(small, cell - 4, cell * 4 // 5, DARK, on=ground, align=RIGHT)
    return sheet


def _rack(sheet: Sheet, view: View, rack: Tiles, top: int) -> None:
    """The black tiles come before the red, since a turn may have to keep to one colour."""
    step = (WIDTH - 2 * MARGIN) // IN_A_ROW
    for index, tile in enumerate(sorted(rack, key=lambda one: (one.suit.red, one))):
        row, column = divmod(index, IN_A_ROW)
        held = _held(tile, view.box.values[tile.letter], step - 5, tile.suit is view.trump)
        sheet.paste(held, MARGIN + 6 + column * step, top + row * RACK_ROW)


@lru_cache(maxsize=256)
def _held(tile: Tile, value: int, width: int, trump: bool) -> Sheet:
    height, ink = RACK_ROW - 6, RED if tile.suit.red else DARK
    sheet, rim = Sheet(width, height, TABLE), GOLD if trump else LIGHT
    sheet.box(0, 0, width, height, 9, rim, on=TABLE)
    sheet.box(5, 5, width - 10, height - 10, 5, LIGHT, on=rim)
    sheet.write(Line(tile.letter, 50), width // 2, 31, ink, on=LIGHT, align=CENTRE)
    sheet.shape(OUTLINES[tile.suit], 8, 69, 27, ink, on=LIGHT)
    sheet.write(Line(str(value), 25, stretch=75), width - 9, 70, DARK, on=LIGHT, align=RIGHT)
    return sheet
