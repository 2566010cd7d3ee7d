"""Comparing names as people spell them."""

import re
import unicodedata

# Letters that have no accent to take off.
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN)
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", bare)
