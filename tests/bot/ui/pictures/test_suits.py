from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat
from PIL.ImageColor import getrgb

from bot.red7.pictures import SUITS
from bot.ui.pictures import inks
from games.red7 import Colour
from tests.bot.ui.pictures.sight import DICHROMACIES, contrast, seen


def silhouette(colour):
    image = Image.new("L", (100, 100))
    ImageDraw.Draw(image).polygon([(x * 100, y * 100) for x, y in SUITS[colour].outline], 1)
    return image


def test_no_two_shapes_cover_the_same_ground():
    for one, other in combinations(map(silhouette, Colour), 2):
        both, either = ImageChops.darker(one, other), ImageChops.lighter(one, other)
        assert ImageStat.Stat(both).sum[0] / ImageStat.Stat(either).sum[0] < 0.85


@pytest.mark.parametrize("colour", Colour)
def test_a_cards_signs_stand_out_to_every_eye(colour):
    paper, ink = getrgb(SUITS[colour].hex), getrgb(SUITS[colour].ink)
    assert contrast(paper, ink) >= 4.5
    for dichromacy in DICHROMACIES:
        assert contrast(seen(paper, dichromacy), seen(ink, dichromacy)) >= 3


def test_the_palette_fits_a_png_and_holds_each_suit_exactly():
    assert len(inks.PALETTE) <= 3 * 256
    for suit in SUITS.values():
        at = 3 * inks.index(suit.hex)
        assert tuple(inks.PALETTE[at : at + 3]) == getrgb(suit.hex)
