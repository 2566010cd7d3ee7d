"""Comparing names as people spell them, and telling apart those who share one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import count


def told_apart(names: Mapping[int, str]) -> dict[int, str]:
    """Namesakes are numbered in the order of their keys."""
    times = Counter(name.casefold() for name in names.values())
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
    shown = dict(names)
    for key, name in sorted(names.items()):
        if times[name.casefold()] > 1:
            numbered = (f"{name} ({number})" for number in numbers[name.casefold()])
            shown[key] = next(each for each in numbered if each.casefold() not in times)
    return shown


# Letters that have no accent to take off.
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN)
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", bare)
