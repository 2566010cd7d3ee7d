"""Places, for a match and for a league's table."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any


def places(orders: Sequence[Any]) -> list[int]:
    """The lowest comes first, and equals share a place."""
    ranked = sorted(orders)
    return [1 + bisect_left(ranked, own) for own in orders]
