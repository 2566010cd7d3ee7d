"""Whether some words name a card, a placement or a bid, might be a turn gone wrong, or are talk.

A card shown cannot be hidden again, so doubt is wide: it costs the speaker one tap. A refusal
leaves them no way to say it, so that is narrow, and goes by the words alone.
"""

import re
from collections import Counter
from collections.abc import Collection
from enum import Enum, auto
from itertools import pairwise

from games.players.spelling import LATIN
from games.players.typed_words import any_of
from games.talk.vocabulary import (
    AFTER_A_COUNT,
    ALSO_EVERYDAY,
    BEFORE_A_COUNT,
    CHEERS,
    COLOURS,
    COMMANDS,
    DIRECTIONS,
    EVERYDAY,
    FILLERS,
    HOLDS,
    LONE_VERBS,
    NUMBERS,
    O_CLOCK,
    OF_A_TURN,
    OPENING_VERBS,
    PLAIN_DIRECTIONS,
    SIGNS,
    SUITS,
    TIME_UNITS,
    plain,
)


class Verdict(Enum):
    TALK = auto()
    DOUBTFUL = auto()
    SPOILER = auto()


_KINDS, _RANKS, _INITIALS = COLOURS | SUITS, NUMBERS - ALSO_EVERYDAY, frozenset("roygbivl")
_SUITS_INITIALS = frozenset("cdhsn")
_HARMLESS = " ok "  # takes the place of a time, a count or a match number
_TIME = re.compile(
    rf"\b(?:[0-9]{{1,2}}(?::|{any_of(O_CLOCK)})[0-5][0-9](?: ?[ap]m)?"
    rf"|(?:1[6-9]|2[0-3]){any_of(O_CLOCK)}"
    rf"|[0-9]{{1,2}} ?(?:[ap]\.?m|{any_of(TIME_UNITS)}))\b"
)
_COUNT = re.compile(rf"\b(?:{BEFORE_A_COUNT} [0-9]+|[0-9]+ {AFTER_A_COUNT})\b|#[0-9]+")
_GLUED = re.compile("(?:{0})(?:{1})|(?:{1})(?:{0})".format(
    "|".join([*_KINDS, *"roygbivlcdhsn"]), "|".join(_RANKS)
))  # fmt: skip
_CARD_OR_SQUARE = re.compile(
    rf"(?:\b|{'|'.join(OPENING_VERBS)})[a-z][0-9]{{1,2}}(?![0-9])|\b[0-9]{{1,2}}[a-z]\b"
)
_HELD = re.compile(rf"\b{HOLDS} [1-7]\b")


def judge(text: str, *, on_turn: bool, racks: Collection[str] = ()) -> Verdict:
    """`racks` has the speaker's letters in each word game that they are playing.

    The spellings of every game count, as a reply can go astray.
    """
    said = _TIME.sub(_HARMLESS, plain(text))
    own = _words_of_one_letter(text)
    words = _words(said, own)
    if (
        re.search(r"^\W*[/\\]\s*\w|\s/[a-z]|[→➡↓⬇]", said)
        or _CARD_OR_SQUARE.search(said)
        or _HELD.search(said)
        or _names_a_card(words)
        or _is_a_turn([word for word in words if word not in SIGNS])
        or (racks and _lays_out_tiles(words))
    ):
        return Verdict.SPOILER
    words = _words(_COUNT.sub(_HARMLESS, said), own)
    doubtful = (
        _hints_at_a_turn(words, asks=text.endswith("?"))
        or (on_turn and _could_be_a_slip(words))
        or any(_could_be_a_word(text, words, rack.lower(), on_turn=on_turn) for rack in racks)
    )
    return Verdict.DOUBTFUL if doubtful else Verdict.TALK


def only_opens_like_a_turn(text: str) -> bool:
    """Such as "play again?"."""
    rest = _words(plain(text))[1:]
    chatty = rest and (text.endswith("?") or rest[0] in EVERYDAY - FILLERS)
    return bool(chatty) and judge(text, on_turn=True) is not Verdict.SPOILER


def _words(plain: str, harmless: Collection[str] = ()) -> list[str]:
    found = re.findall(rf"[^\W\d_]+|[0-9]+|[{''.join(SIGNS)}]", plain)
    return [_HARMLESS.strip() if word in harmless else word for word in found]


def _words_of_one_letter(text: str) -> set[str]:
    """In a Russian sentence, the "в" of "буду в 8" is a word, though it looks like a card's B."""
    words = re.findall(r"\w+", text)
    if not any(len(word) > 1 and word.isalpha() and not plain(word).isascii() for word in words):
        return set()
    lone = [word for word in words if len(word) == 1]
    latin = {word.lower() for word in lone if word.isascii()}
    return {plain(word) for word in lone if word != word.translate(LATIN)} - latin


def _names_a_card(words: list[str]) -> bool:
    if any(map(_GLUED.fullmatch, words)):
        return True
    joined = [word for word in words if word not in ("of", "de", "no")]
    pairs = [*pairwise(joined), *pairwise(reversed(joined))]
    alone = len(words) <= 3 or _swapped_verb(words[0])
    return any(_make_a_card(*pair, alone=alone) for pair in pairs)


def _make_a_card(kind: str, rank: str, *, alone: bool) -> bool:
    numbered = rank in _RANKS or bool(re.fullmatch("0?[1-7]", rank))
    if kind in COLOURS:
        slip = rank.isdecimal() or len(rank) == 1 or _resembles(rank, NUMBERS)
        return numbered or rank in NUMBERS or (alone and slip and rank not in ("a", "i", *SIGNS))
    if kind in SIGNS or kind in SUITS or _resembles(kind, _KINDS):
        return numbered or (alone and rank in NUMBERS)
    if len(kind) != 1 or not kind.isalpha():
        return False
    if rank in ALSO_EVERYDAY or (rank not in NUMBERS and _resembles(rank, NUMBERS)):
        return alone and kind in _INITIALS | _SUITS_INITIALS
    return (numbered or rank.isdecimal()) and (alone or kind not in "ai")


def _is_a_turn(words: list[str]) -> bool:
    said = [word for word in words if word not in FILLERS]
    if not said:
        return False
    verb, rest = said[0], said[1:]
    if _near(verb, OPENING_VERBS) and any(
        word in _KINDS - EVERYDAY or _like_a_card(word) for word in rest[:2]
    ):
        return True
    return (
        (_swapped_verb(verb) and len(rest) == 1 and rest[0] not in EVERYDAY)
        or (_near(verb, LONE_VERBS) and verb not in EVERYDAY - {"pas"} and not rest)
        or (2 <= len(said) <= 4 and any(_near(word, DIRECTIONS) for word in said))
    )


def _swapped_verb(word: str) -> bool:
    """Other slips can make real words, such as "work"."""
    alike = [verb for verb in OPENING_VERBS if sorted(verb) == sorted(word)]
    return word not in alike and _near(word, alike)


def _lays_out_tiles(words: list[str]) -> bool:
    tiles = sum(len(one) == 1 and one.isalpha() and two in SIGNS for one, two in pairwise(words))
    return tiles > 1 or bool(re.search(r"(?:\b[a-z] ){4}", " ".join(words) + " "))


def _hints_at_a_turn(words: list[str], *, asks: bool) -> bool:
    said = [word for word in words if word not in FILLERS]
    if not said:
        return False
    verb, rest = said[0], said[1:]
    opens = verb in OPENING_VERBS or _resembles(verb, OPENING_VERBS | LONE_VERBS)
    return (
        (opens and len(said) <= 4 and not (asks and EVERYDAY.issuperset(rest)))
        or (verb in COMMANDS | LONE_VERBS and all(map(str.isdecimal, rest)))
        or any(word in _KINDS - EVERYDAY or re.fullmatch("0?[1-7]", word) for word in said)
        or any(_near(word, DIRECTIONS) or _glued_to_a_kind(word) for word in said)
        or (len(said) <= 2 and any(_resembles(word, _KINDS) for word in said))
    )


def _could_be_a_slip(words: list[str]) -> bool:
    unknown = [word for word in words if word not in EVERYDAY and word not in SIGNS]
    # The script of the cards, so that short talk in another is not held up.
    latin = [word for word in unknown if word.isascii() and not word.isdecimal()]
    return (
        (0 < len(words) <= 2 and (len(latin) == len(words) or SIGNS.issuperset(words)))
        or (len(words) <= 3 and any(len(word) == 1 for word in latin))
        or any(word in _RANKS or word in OF_A_TURN or _like_a_card(word) for word in unknown)
        or any(_resembles(word, _KINDS) for word in unknown)
        or any(word.startswith(tuple(OPENING_VERBS)) for word in unknown[:1] if word != "play")
    )


def _could_be_a_word(text: str, words: list[str], rack: str, *, on_turn: bool) -> bool:
    capitals = {plain(each) for each in re.findall(r"[^\W\d_]{3,}", text) if each.isupper()}
    directed = len(words) <= 3 and bool(PLAIN_DIRECTIONS.intersection(words[1:]))
    if capitals - CHEERS or (directed and on_turn):
        return True
    usual = CHEERS if len(words) == 1 or directed else EVERYDAY
    odd = [word for word in words if len(word) > 1 and word.isalpha() and word not in usual]
    lacking = {word: (Counter(word) - Counter(rack)).total() for word in odd}
    if on_turn:
        # The board may have the rest.
        return any(count <= len(word) // 3 for word, count in lacking.items())
    return len(words) <= 3 and 0 in lacking.values()


def _like_a_card(word: str) -> bool:
    """A colour's letter, with at most the key beside a number after it."""
    return len(word) <= 2 and word[0] in _INITIALS and word not in EVERYDAY


def _glued_to_a_kind(word: str) -> bool:
    return any(word.removeprefix(verb) in _KINDS - {word} for verb in OPENING_VERBS)


def _resembles(word: str, known: Collection[str]) -> bool:
    return word not in EVERYDAY and _near(word, known)


def _near(word: str, known: Collection[str]) -> bool:
    return any(_one_slip(word, each) for each in known)


def _one_slip(typed: str, meant: str) -> bool:
    """Two letters swapped or, in a word long enough to tell, one added, dropped or changed."""
    pairs = enumerate(zip(typed, meant, strict=False))
    at = next((at for at, (one, other) in pairs if one != other), min(len(typed), len(meant)))
    one, other = typed[at:], meant[at:]
    if one == other or one[1::-1] + one[2:] == other:
        return True
    return len(meant) > 3 and (one[1:] in (other, other[1:]) or one == other[1:])
