"""Which entries of the DELA, a French dictionary of inflected forms, may be played."""

import re
from collections.abc import Iterable, Iterator

from games.words.box import SIZES
from games.words.tiles import normalise

FILTER_VERSION = 3  # raise it with any change here, so that the dictionary is prepared again

# "bévues,bévue.N+z1:fp" is a form, its headword if that differs, and its part of speech.
# A compound has a space, a hyphen or an apostrophe in its form, and so does not match.
_ENTRY = re.compile(r"(\w+),([^.]*)\.([A-Z]+)")
_PLAYABLE = re.compile(f"[A-Z]{{2,{SIZES[-1]}}}")
_NOT_WORDS = {"PFX", "X", "XI"}  # prefixes, and pieces of set phrases
# The DELA does not mark these.
_ABBREVIATIONS = {"caf", "cf", "cm", "cms", "etc", "fob", "id", "qcm", "tv", "vo", "wc"}
_ELIDED = "qu"  # the end of lorsqu', puisqu' and the like
# It lists these plurals as headwords of their own.
_SINGULARS = {"ils": "il", "elles": "elle"}
# Everyday words that it lacks, or has only inside phrases.
_ADDED = "afin califourchon catimini céans delà parce quant tandis voici"
ADDITIONS = [(normalise(word), word) for word in _ADDED.split()]


def entries(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each playable word as tiles spell it, with a headword that keeps its accents."""
    for line in lines:
        if not (found := _ENTRY.match(line)):
            continue
        form, headword, part = found.groups()
        if part in _NOT_WORDS or form in _ABBREVIATIONS or form.endswith(_ELIDED):
            continue
        if form.islower() and _PLAYABLE.fullmatch(word := normalise(form)):
            yield word, headword or _SINGULARS.get(form, form)
