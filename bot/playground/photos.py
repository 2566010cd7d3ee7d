"""Uploaded photos, and the limits that Telegram puts on them."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from bot.playground.protocol import Refusal

MAX_BYTES = 10 * 1024 * 1024
MAX_WIDTH_AND_HEIGHT = 10000
MAX_RATIO = 20


def dimensions(photo: bytes) -> tuple[int, int]:
    with Image.open(BytesIO(photo), formats=("PNG", "JPEG")) as image:
        return image.size


@lru_cache
def blank(size: tuple[int, int]) -> bytes:
    """A grey stand-in for a photo that was not kept."""
    image, file = Image.new("P", size), BytesIO()
    image.putpalette((128, 136, 144))
    image.save(file, "PNG")
    return file.getvalue()


def checked(photo: bytes) -> bytes:
    if not photo:
        raise Refusal("file must be non-empty")
    if len(photo) > MAX_BYTES:
        raise Refusal(f"file of size {len(photo)} bytes is too big for a photo")
    try:
        short, long = sorted(dimensions(photo))
    except (OSError, Image.DecompressionBombError):
        raise Refusal("IMAGE_PROCESS_FAILED") from None
    if short + long > MAX_WIDTH_AND_HEIGHT or long > short * MAX_RATIO:
        raise Refusal("PHOTO_INVALID_DIMENSIONS")
    return photo
