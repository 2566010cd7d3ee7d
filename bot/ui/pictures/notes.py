"""News and notes in a picture, with cards and suits drawn among the words."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.ui.illustrated import visible
from bot.ui.news import ROUND_OVER, Item
from bot.ui.pictures import names, shapes
from bot.ui.pictures.inks import FAINT, GOLD, TABLE, TEXT
from bot.ui.pictures.lettering import MEDIUM, NARROW, NORMAL, Line
from bot.ui.pictures.names import Name
from bot.ui.pictures.sheet import Sheet

ROW, SIZE, SPACE = 40, 28, 8
Piece = Line | Sheet


class Row(NamedTuple):
    words: list[list[Piece]]
    ink: str
    who: Name | None = None
    crowned: bool = False


class Setter(NamedTuple):
    """Sets lines in rows. A game's own signs are found by `pattern`, and drawn by `sign`."""

    left: int
    room: int
    pattern: str  # with one group
    sign: Callable[[str], Sheet]

    def news(self, items: Sequence[Item], players: Sequence[str]) -> list[Row]:
        """Each on one row: in full, narrower or brief, whichever first fits."""
        if not items:
            return []
        fitted = names.fitted(players, SIZE, 200, names.icon_room(SIZE))
        seats, rows = [names.before_deeds(who) for who in fitted], []
        for item in items:
            who, crowned = None if item.seat is None else seats[item.seat], item.sign == ROUND_OVER
            room = self.room - _indent(who, crowned)
            for text, stretch in (item.text, NORMAL), (item.text, NARROW), (item.brief, NARROW):
                first, *rest = self._wrapped(text, stretch, room)
                if not rest:
                    break
            ink = GOLD if crowned else TEXT if item.weight else FAINT
            rows += [Row(first, ink, who, crowned), *(Row(words, ink) for words in rest)]
        return rows

    def notes(self, notes: Sequence[str]) -> list[Row]:
        told = (line for note in notes for line in visible(note).split("\n"))
        return [Row(row, GOLD) for line in told for row in self._wrapped(line, NARROW, self.room)]

    def draw(self, sheet: Sheet, rows: Sequence[Row], top: int) -> None:
        for index, row in enumerate(rows):
            x, middle = self.left, top + index * ROW + ROW // 2
            if row.crowned:
                sheet.shape(shapes.CROWN, x, middle, SIZE, GOLD, on=TABLE)
                x += SIZE + SPACE
            if row.who:
                x = names.write(sheet, row.who, x, middle, SIZE, TEXT, on=TABLE) + SPACE
            for word in row.words:
                for piece in word:
                    if isinstance(piece, Sheet):
                        sheet.paste(piece, x, middle - piece.image.height // 2)
                    else:
                        sheet.write(piece, x, middle, row.ink, on=TABLE)
                    x += _width(piece)
                x += SPACE

    def _wrapped(self, text: str, stretch: int, room: int) -> list[list[list[Piece]]]:
        rows: list[list[list[Piece]]] = [[]]
        used = 0
        for word in filter(None, (self._pieces(word, stretch) for word in text.split(" "))):
            width = sum(map(_width, word))
            if rows[-1] and used + width > room:
                rows.append([])
                used = 0
            rows[-1].append(word)
            used += width + SPACE
        return rows

    def _pieces(self, word: str, stretch: int) -> list[Piece]:
        pieces: list[Piece] = []
        for index, part in enumerate(re.split(self.pattern, word)):
            if index % 2:
                pieces.append(self.sign(part))
            elif letters := names.drawable(part):
                pieces.append(Line(letters, SIZE, MEDIUM, stretch))
        return pieces


def _indent(who: Name | None, crowned: bool) -> int:
    name = who.line.width + who.computer * names.icon_room(SIZE) + SPACE if who else 0
    return name + crowned * (SIZE + SPACE)


def _width(piece: Piece) -> int:
    return piece.image.width if isinstance(piece, Sheet) else piece.width
