"""Every word, letter by letter, packed so that a search can follow it quickly.

A node is one number. Its low 26 bits are the letters that may come next, the bit above says that a
word ends there, and the rest is where its children start in the list of nodes. Words with the same
endings share their children, which makes French fit in a megabyte or so.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from string import ascii_uppercase

BITS = {letter: 1 << index for index, letter in enumerate(ascii_uppercase)}
ANY_LETTER = (1 << 26) - 1
WORD_ENDS = 1 << 26
CHILDREN = 27


def pack(words: Iterable[str]) -> list[int]:
    """The nodes for words in alphabetical order. The root comes last."""
    nodes: list[int] = []
    starts: dict[tuple[int, ...], int] = {}

    def node(alike: Iterable[str], depth: int) -> int:
        bits, found = 0, []
        for letter, longer in groupby(alike, itemgetter(slice(depth, depth + 1))):
            bits |= BITS.get(letter, WORD_ENDS)
            if letter:
                found.append(node(longer, depth + 1))
        children = tuple(found)
        if children not in starts:
            starts[children] = len(nodes)
            nodes.extend(children)
        return starts[children] << CHILDREN | bits

    root = node(words, 0)
    return [*nodes, root]


def follow(nodes: Sequence[int], node: int, letters: str) -> int:
    """The node that the letters lead to, or 0 if no word goes on that way."""
    for letter in letters:
        bit = BITS[letter]
        if not node & bit:
            return 0
        node = nodes[(node >> CHILDREN) + (node & bit - 1).bit_count()]
    return node
