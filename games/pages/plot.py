"""The geometry of a rating's plot, in hundredths of its width and height."""

from dataclasses import dataclass
from math import ceil, floor

MOST_DOTS = 30


@dataclass(frozen=True)
class Plot:
    # As text, since a template would write numbers with the reader's decimal comma.
    points: list[tuple[str, str]]
    levels: list[tuple[int, str]]

    @property
    def line(self) -> str:
        return " ".join(map(",".join, self.points))

    @property
    def dots(self) -> list[tuple[str, str]]:
        return self.points if len(self.points) <= MOST_DOTS else self.points[-1:]


def plot(values: list[int]) -> Plot:
    """Of two values or more, on a scale of round numbers."""
    spread = max(values) - min(values)
    step = next((each for each in (10, 20, 50, 100, 200, 500) if spread <= 4 * each), 1000)
    low = floor(min(values) / step) * step
    high = max(ceil(max(values) / step) * step, low + step)

    def height(value: int) -> str:
        return f"{100 * (high - value) / (high - low):.1f}"

    return Plot(
        [(f"{100 * n / (len(values) - 1):.1f}", height(value)) for n, value in enumerate(values)],
        [(level, height(level)) for level in range(low, high + 1, step)],
    )
