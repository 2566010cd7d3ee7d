"""Whether some words might be a turn gone wrong, or name a card, a placement or a bid.

It errs towards yes: a remark held back can be reworded, and a card shown cannot be hidden again.
It goes by the words alone, since a verdict that went by the hand would itself tell of the hand.
"""

import re
import unicodedata
from collections.abc import Collection
from itertools import pairwise

from games.words import WORDS


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_COLOURS = _set(
    "red orange yellow green blue indigo violet purple rouge jaune vert verte bleu bleue violette "
    "rood rode oranje geel gele groen groene blauw blauwe paars paarse"
)
_SUITS = _set(
    "club clubs diamond diamonds heart hearts spade spades trump trumps notrump notrumps nt "
    "trefle trefles carreau carreaux coeur coeurs pique piques atout sansatout sans sa "
    "klaveren ruiten harten schoppen"
)
_SIGNS = frozenset("❤🧡💛💚🩵💙💜♥🔴🟥🟠🟧🟡🟨🟢🟩🔵🟦🟣🟪♣♦♠♧♢♡♤🔶🔷🍀")
_NUMBERS = _set(
    "one two three four five six seven un deux trois quatre cinq sept "
    "een twee drie vier vijf zes zeven"
)
_ALSO_ARTICLES = _set("one un een")
_OPENING_VERBS = _set("play discard word bid mot woord joue jouer defausse speel")
_LONE_VERBS = _set("pass passe passer passen skip double contre doublet end resign")
_COMMANDS = _set("hand help hint games nudge pause resume cancel table rules undo")
_FILLERS = _set("i je ik and then the et puis le en dan de turn")
_DIRECTIONS = _set(
    "across horizontal horizontale horizontalement horizontaal "
    "vertical verticale verticalement verticaal omlaag"
)
_PLAIN_DIRECTIONS = _set("down right bas droite")
_CHEERS = _set("LOL WOW OMG YES GGWP HAHA MDR OUI NON BRAVO MERCI NEE")

# Cyrillic and Greek letters that look Latin, as capitals.
_ALIKE = str.maketrans("АВСЕНІЈКМОРЅТХУΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABCEHIJKMOPSTXYABEZHIKMNOPTYX")
_TIME = re.compile(
    r"\b(?:[0-9]{1,2}[:hu][0-5][0-9](?: ?[ap]m)?|(?:1[6-9]|2[0-3])[hu]"
    r"|[0-9]{1,2} ?(?:[ap]\.?m|mins?|minutes?"
    r"|minuten|hours?|heures?|uur|days?|jours?|dag|dagen|weeks?|semaines?|weken))\b"
)
_GLUED = re.compile("(?:{0})(?:{1})|(?:{1})(?:{0})".format(
    "|".join([*_COLOURS, *_SUITS, *"roygbivlcdhsn"]), "|".join(_NUMBERS - _ALSO_ARTICLES)
))  # fmt: skip


def might_spoil(text: str, games: Collection[str]) -> bool:
    """`games` are those being played. All spellings count in each, as a reply can go astray."""
    plain = _plain(text)
    if re.match(r"\W*[/\\]\s*\w", plain) or re.search(r"[→➡↓⬇]|\s/[a-z]", plain):
        return True
    timeless = _TIME.sub(" time ", plain)
    words = re.findall(rf"[^\W\d_]+|[0-9]+|[{''.join(_SIGNS)}]", timeless)
    return (
        bool(re.search(r"[a-z][0-9]|[0-9][a-z]", timeless))
        or _names_a_card(words)
        or _like_a_turn([word for word in words if word not in _SIGNS])
        or (WORDS.name in games and _spells_a_word(text, words))
    )


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).upper().translate(_ALIKE).lower()
    return "".join(
        str(unicodedata.digit(each, each))
        for each in letters.replace("œ", "oe")
        if unicodedata.category(each) not in ("Mn", "Me", "Cf")
    )


def _names_a_card(words: list[str]) -> bool:
    figures = [word for word in words if word.isdecimal()]
    if any(re.fullmatch("0?[1-7]", each) for each in figures) or any(map(_GLUED.fullmatch, words)):
        return True
    if len(words) <= 2 and _COLOURS.intersection(words):
        return True
    numbered = figures or (_NUMBERS - _ALSO_ARTICLES).intersection(words)
    if numbered and any(word in _SIGNS or _near(word, _COLOURS | _SUITS) for word in words):
        return True
    pairs = [*pairwise(words), *pairwise(reversed(words))]
    return any(_make_a_card(*pair, alone=len(words) <= 3) for pair in pairs)


def _make_a_card(kind: str, rank: str, *, alone: bool) -> bool:
    if kind in _COLOURS or kind in _SIGNS:
        return _near(rank, _NUMBERS) or (len(rank) == 1 and rank.isalpha() and alone)
    if rank in _ALSO_ARTICLES:
        return alone and (kind in tuple("roygbivl") or _near(kind, _COLOURS))
    if rank.isdecimal() or rank in _NUMBERS:
        return len(kind) == 1 and kind.isalpha()
    return alone and kind in tuple("roygbv") and _near(rank, _NUMBERS)


def _like_a_turn(words: list[str]) -> bool:
    said = [word for word in words if word not in _FILLERS]
    if not said:
        return False
    opens, ranked = _near(said[0], _OPENING_VERBS), bool(_NUMBERS.intersection(said[1:3]))
    return (
        (opens and (len(said) <= 4 or any(_near(word, _COLOURS) for word in said) or ranked))
        or all(_near(word, _LONE_VERBS) or word.isdecimal() for word in said)
        or (said[0] in _COMMANDS and all(map(str.isdecimal, said[1:])))
        or any(_near(word, _DIRECTIONS) for word in said)
    )


def _spells_a_word(text: str, words: list[str]) -> bool:
    capitals = any(each.isupper() for each in set(re.findall(r"[^\W\d_]{3,}", text)) - _CHEERS)
    letters = re.search(r"(?:\b[a-z] ){3}", " ".join(words) + " ")
    directed = len(words) <= 3 and _PLAIN_DIRECTIONS.intersection(words)
    tiles = any(len(letter) <= 2 and sign in _SIGNS for letter, sign in pairwise(words))
    return bool(capitals or letters or directed or tiles)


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
