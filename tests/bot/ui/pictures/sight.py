"""Colours as people with two kinds of cone see them.

The matrices act on linear RGB, after Machado, Oliveira and Fernandes (2009) at full severity.
"""

DICHROMACIES = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def _linear(rgb):
    shares = (channel / 255 for channel in rgb)
    return [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]


def _encoded(share):
    share = min(max(share, 0), 1)
    return round(
        255 * (12.92 * share if share <= 0.0031308 else 1.055 * share ** (1 / 2.4) - 0.055)
    )


def _weighted(weights, rgb):
    return sum(weight * share for weight, share in zip(weights, _linear(rgb), strict=True))


def seen(rgb, dichromacy):
    return tuple(_encoded(_weighted(row, rgb)) for row in DICHROMACIES[dichromacy])


def contrast(one, other):
    dark, light = sorted(_weighted((0.2126, 0.7152, 0.0722), rgb) + 0.05 for rgb in (one, other))
    return light / dark
