"""A turn as buttons carry it. Those already sent must go on working, so add, never change."""

import re

from games.red7 import Card, Step, Verb
from games.red7.steps import Steps

_LETTERS = {
    Verb.PLAY: "p",
    Verb.TAKE: "t",
    Verb.CANVAS: "c",
    Verb.DECK: "k",
    Verb.DISCARD: "d",
    Verb.END: "e",
    Verb.PASS: "x",
}
_VERBS = {letter: verb for verb, letter in _LETTERS.items()}
# In place of steps: the screen that offers only discards.
RULE_ONLY = "*"


def pack(steps: Steps) -> str:
    """Three characters a step, so that the longest turn fits in a button's 64 bytes."""
    return "".join(f"{_LETTERS[step.verb]}{step.card or ''}" for step in steps)


def unpack(packed: str) -> Steps:
    found = re.findall(r"([a-z])([A-Z][1-7])?", packed)
    return tuple(Step(_VERBS[letter], Card[name] if name else None) for letter, name in found)
