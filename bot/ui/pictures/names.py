"""Players' names, as far as the font can draw them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from bot.ui.pictures import shapes
from bot.ui.pictures.inks import FAINT
from bot.ui.pictures.lettering import Line, fit, has_glyph
from bot.ui.pictures.sheet import Sheet
from games.common import locales
from games.players.spelling import told_apart

COMPUTER = "🤖"
# Variation selectors, the keycap, and Hangul fillers, which people use as blank names.
_UNSEEN = re.compile("[\ufe00-\ufe0f\u20e3\u115f\u1160]")
_NAMESAKE = re.compile(r" \(\d+\)$")


class Name(NamedTuple):
    line: Line
    computer: bool


def drawable(text: str) -> str:
    """The text without its emoji, or nothing if any of its letters cannot be drawn."""
    # Compatibility forms turn the ornate alphabets of nicknames into plain letters.
    text = " ".join(_UNSEEN.sub("", unicodedata.normalize("NFKC", text)).split())
    kept = ""
    for letter in text:
        kind = unicodedata.category(letter)[0]
        if kind == "C":
            continue
        if letter == " " or (has_glyph(letter) and not _needs_shaping(letter)):
            kept += letter
        elif kind in "LMN":
            return ""
    return " ".join(kept.split())


def legible(name: str) -> bool:
    """Whether anything of it can be drawn but a namesake's number."""
    return bool(drawable(_NAMESAKE.sub("", name)))


def lettered(names: Mapping[int, str]) -> tuple[dict[int, str], list[tuple[str, str]]]:
    """The names to draw, and a key for the caption: a name that the font lacks gets a number."""
    lost = [each for each, name in names.items() if not legible(name)]
    drawn = told_apart(
        {
            each: _("Player %d") % (lost.index(each) + 1) if each in lost else drawable(name)
            for each, name in names.items()
        }
    )
    return drawn, [(drawn[each], names[each]) for each in lost]


def fitted(names: Sequence[str], size: int, room: int, icon: int) -> list[Name]:
    """A name for each seat, no two alike. A computer's leaves room for its icon."""

    def fit_one(seat: int, prefix: str) -> Name:
        computer = names[seat].startswith(COMPUTER)
        name = drawable(names[seat]) if legible(names[seat]) else _("Seat %d") % (seat + 1)
        return Name(cut(prefix + name, size, room - icon * computer), computer)

    seats = range(len(names))
    plain = [fit_one(seat, "") for seat in seats]
    if len({(name.line.text, name.computer) for name in plain}) == len(plain):
        return plain
    return [fit_one(seat, f"{seat + 1}. ") for seat in seats]


def cut(name: str, size: int, room: int) -> Line:
    """A namesake's number is kept."""
    number = _NAMESAKE.search(name)
    return fit(Line(name, size), room, keep=number[0] if number else "")


def icon_room(size: int) -> int:
    return size + 6


def write(sheet: Sheet, who: Name, x: int, middle: int, size: int, ink: str, *, on: str) -> int:
    """Returns where the name ends."""
    if who.computer:
        sheet.shape(shapes.ROBOT, x, middle - 2, size - 2, FAINT, on=on)
        x += icon_room(size)
    sheet.write(who.line, x, middle, ink, on=on)
    return x + who.line.width


def before_deeds(who: Name) -> Name:
    """With the colon that some languages need between a name and what they did."""
    colon = locales.did().partition("%(name)s")[2].partition("%(deeds)s")[0].rstrip()
    return who._replace(line=who.line._replace(text=who.line.text + colon))


def _needs_shaping(letter: str) -> bool:
    # Devanagari is the one such script that the font has; it has none that runs right to left.
    return unicodedata.category(letter)[0] == "M" or "DEVANAGARI" in unicodedata.name(letter, "")
