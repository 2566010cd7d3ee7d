"""Lines of text: measured, made to fit, and rendered."""

import threading
from functools import cache, lru_cache
from typing import NamedTuple

import fontpkg
from PIL import Image, ImageDraw, ImageFont

MEDIUM, BOLD = 550, 750
NORMAL, NARROW = 100, 75
# A FreeType face serves one thread at a time.
_LOCK = threading.Lock()


class Line(NamedTuple):
    text: str
    size: int
    weight: int = BOLD
    stretch: int = NORMAL

    @property
    def width(self) -> int:
        return _width(self)


def fit(line: Line, room: int, keep: str = "") -> Line:
    """Narrower, then up to a fifth smaller, then cut; `keep` is an ending that the cut spares."""
    if line.width <= room:
        return line
    sizes = range(line.size, line.size * 4 // 5 - 1, -2)
    for size in sizes:
        line = line._replace(size=size, stretch=NARROW)
        if line.width <= room:
            return line
    # Start from an estimate, since measuring is the slow part.
    head = line.text.removesuffix(keep)[: len(line.text) * room // line.width + 1]
    while (line := line._replace(text=f"{head.rstrip()}…{keep}")).width > room and head:
        head = head[:-1]
    return line


@lru_cache(maxsize=2048)
def render(line: Line) -> tuple[Image.Image, int, int]:
    """The ink's coverage, and its corner from the line's left end at half a capital's height."""
    with _LOCK:
        font = _font(line.size, line.weight, line.stretch)
        left, top, right, bottom = map(int, font.getbbox(line.text, anchor="ls"))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), line.text, 255, font, anchor="ls")
    return mask, left, top + round(line.size * 0.357)


@lru_cache(maxsize=4096)
def has_glyph(letter: str) -> bool:
    # Pillow does not show a font's character map, but every missing letter is the same box.
    return render(Line(letter, 24)) != render(Line("\U0010ffff", 24))


@lru_cache(maxsize=4096)
def _width(line: Line) -> int:
    with _LOCK:
        return round(_font(line.size, line.weight, line.stretch).getlength(line.text))


@cache
def _font(size: int, weight: int, stretch: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so all hosts draw alike.
    font = ImageFont.FreeTypeFont(_font_file(), size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight, stretch])
    return font


@cache
def _font_file() -> str:
    return str(fontpkg.path("Noto Sans"))
