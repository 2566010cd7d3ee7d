"""A surface to draw on, with smooth edges although its pixels are indexes into a palette."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from bot.ui.pictures import inks
from bot.ui.pictures.lettering import Line, render
from bot.ui.pictures.shapes import Outline

OVERSAMPLING = 4
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Sheet:
    """Edges blend into the `on` colour, which the caller knows to lie beneath. `png` comes last."""

    def __init__(self, width: int, height: int, ground: str) -> None:
        self.image = Image.new("L", (width, height), inks.index(ground))

    def box(
        self, x: int, y: int, width: int, height: int, radius: int, ink: str, *, on: str
    ) -> None:
        self.image.paste(inks.index(ink), (x, y + radius, x + width, y + height - radius))
        self.image.paste(inks.index(ink), (x + radius, y, x + width - radius, y + height))
        places = [(a, b) for b in (y, y + height - radius) for a in (x, x + width - radius)]
        for (pixels, mask), place in zip(_corners(radius, ink, on), places, strict=True):
            self.image.paste(pixels, place, mask)

    def shape(self, outline: Outline, x: int, middle: int, size: int, ink: str, *, on: str) -> None:
        pixels, mask = _shape(outline, size, ink, on)
        self.image.paste(pixels, (x, middle - size // 2), mask)

    def write(
        self, line: Line, x: int, middle: int, ink: str, *, on: str, align: float = LEFT
    ) -> None:
        (pixels, mask), left, top = _lettered(line, ink, on)
        self.image.paste(pixels, (x - round(line.width * align) + left, middle + top), mask)

    def paste(self, other: "Sheet", x: int, y: int) -> None:
        self.image.paste(other.image, (x, y))

    def png(self) -> bytes:
        self.image.putpalette(inks.PALETTE)
        self.image.save(file := BytesIO(), "PNG", compress_level=3)
        return file.getvalue()


Stamp = tuple[Image.Image, Image.Image]
_COVERED = bytes(255 * (coverage > 127 / inks.SHADES) for coverage in range(256))


def _inked(coverage: Image.Image, ink: str, ground: str) -> Stamp:
    """The pixels, and which of them to paste."""
    data = coverage.tobytes()
    return (
        Image.frombytes("L", coverage.size, data.translate(inks.ramp(ink, ground))),
        Image.frombytes("L", coverage.size, data.translate(_COVERED)),
    )


@lru_cache(maxsize=512)
def _lettered(line: Line, ink: str, ground: str) -> tuple[Stamp, int, int]:
    coverage, left, top = render(line)
    return _inked(coverage, ink, ground), left, top


@lru_cache(maxsize=256)
def _corners(radius: int, ink: str, ground: str) -> list[Stamp]:
    side = 2 * radius * OVERSAMPLING
    disc = Image.new("L", (side, side))
    ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), 255)
    disc = disc.reduce(OVERSAMPLING)
    quarters = [disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius)]
    return [_inked(quarter, ink, ground) for quarter in quarters]


@lru_cache(maxsize=512)
def _shape(outline: Outline, size: int, ink: str, ground: str) -> Stamp:
    side = size * OVERSAMPLING
    large = Image.new("L", (side, side))
    ImageDraw.Draw(large).polygon([(x * side, y * side) for x, y in outline], 255)
    return _inked(large.reduce(OVERSAMPLING), ink, ground)
