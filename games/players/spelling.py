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
    return re.findall(r"[^\W_]+", _bare(text))


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN)
    return "".join(each for each in letters if not unicodedata.combining(each))


# Cyrillic, then Greek. A small letter goes by its capital, which is how cards and squares look.
_ALIKE = dict(zip("АВСЕНІЈКМОРЅТХУΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABCEHIJKMOPSTXYABEZHIKMNOPTYX", strict=True))
LATIN = str.maketrans(_ALIKE | {other.lower(): latin.lower() for other, latin in _ALIKE.items()})


def in_latin(text: str, *, alone: bool = True) -> str:
    """A letter that only looks Latin is taken for Latin beside digits or Latin, or `alone`."""

    def one(found: re.Match[str]) -> str:
        word, latin = found[0], found[0].translate(LATIN)
        mixed = (alone and len(word) == 1) or any(map(str.isascii, word))
        return latin if mixed and latin.isascii() else word

    return re.sub(r"\w+", one, text)


def fold(text: str) -> str:
    """As typed words are compared: without case, accents or look-alikes, but with punctuation."""
    return in_latin(_bare(text).replace("’", "'"))
