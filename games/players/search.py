"""Finding people by name, whatever the case and the accents, on either database."""

import re

from django.db.models import Q

from games.players.spelling import words

MOST_TERMS = 8


def folded(name: str) -> str:
    """What `Player.folded` holds. SQLite knows the case of no letter beyond ASCII."""
    return " ".join(filter(None, ("".join(words(each)) for each in name.split())))


def terms(text: str) -> list[str]:
    """Usernames and match numbers are taken as people write them."""
    plain = re.sub(r"(?<!\S)(?:[@#]|(?:https?://)?t\.me/)(?=\w)", "", text.replace("\0", ""))
    return plain.split()[:MOST_TERMS]


def named(term: str, path: str = "", *, by_id: bool = False) -> Q:
    """The players, at the end of the path, whose name or username holds the term."""
    tests: dict[str, object] = {"name__icontains": term, "username__icontains": term}
    if plain := folded(term):
        tests["folded__contains"] = plain
    if by_id and re.fullmatch("[0-9]{1,18}", term):
        tests["telegram_id"] = int(term)
    return Q(*((path + test, value) for test, value in tests.items()), _connector=Q.OR)
