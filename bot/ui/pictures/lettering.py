"""Lines of text: measured, made to fit, and rendered."""

import threading
from functools import cache, lru_cache
from math import ceil, floor
from typing import NamedTuple

import fontpkg  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

MEDIUM, BOLD = 550, 750
NORMAL, NARROW = 100, 75
# Setting up a font at a new size is slow, so text is drawn at this one and scaled down.
MASTER = 84
CAPITAL = 0.714  # of the size
LEGIBLE = 32  # larger text may shrink to this; smaller text by a fifth
# A FreeType face serves one thread at a time.
_LOCK = threading.Lock()


class Line(NamedTuple):
    text: str
    size: int
    weight: int = BOLD
    stretch: int = NORMAL

    @property
    def width(self) -> int:
        return round(_length(self.text, self.weight, self.stretch) * self.size / MASTER)


def fit(line: Line, room: int, keep: str = "") -> Line:
    """Narrower, then smaller, then cut; `keep` is an ending that the cut spares."""
    if line.width <= room:
        return line
    for size in range(line.size, min(line.size * 4 // 5, LEGIBLE), -1):
        line = line._replace(size=size, stretch=NARROW)
        if line.width <= room:
            return line
    # Start from an estimate, since measuring is the slow part.
    head = line.text.removesuffix(keep)[: len(line.text) * room // line.width + 1]
    while (line := line._replace(text=f"{head.rstrip()}…{keep}")).width > room and head:
        head = head[:-1]
    return line


@lru_cache(maxsize=1024)
def render(line: Line) -> tuple[Image.Image, int, int]:
    """The ink's coverage, and its corner from the line's left end at half a capital's height."""
    scale = line.size / MASTER
    with _LOCK:
        font = _font(line.weight, line.stretch)
        edges = [edge * scale for edge in font.getbbox(line.text, anchor="ls")]
        left, top, right, bottom = floor(edges[0]), floor(edges[1]), ceil(edges[2]), ceil(edges[3])
        size = max(right - left, 1), max(bottom - top, 1)
        large = Image.new("L", (round(size[0] / scale), round(size[1] / scale)))
        ImageDraw.Draw(large).text((-left / scale, -top / scale), line.text, 255, font, anchor="ls")
    return large.resize(size, Image.Resampling.HAMMING), left, top + round(line.size * CAPITAL / 2)


@lru_cache(maxsize=4096)
def has_glyph(letter: str) -> bool:
    # Pillow does not show a font's character map, but every missing letter is the same box.
    return render(Line(letter, 24)) != render(Line("\U0010ffff", 24))


@lru_cache(maxsize=4096)
def _length(text: str, weight: int, stretch: int) -> float:
    with _LOCK:
        return _font(weight, stretch).getlength(text)


@cache
def _font(weight: int, stretch: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so all hosts lay text out alike.
    file = fontpkg.path("Noto Sans")
    font = ImageFont.FreeTypeFont(file, MASTER, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight, stretch])
    return font
