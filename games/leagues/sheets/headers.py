"""What a heading says that its column holds, in any of our languages."""

import re
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

from games.leagues.sheets.files import COLUMNS, HEADER_ROWS, Row
from games.players.spelling import fold, words
from games.players.typed_words import Words, any_of, spelt


class Role(TextChoices):
    NAME = "name", pgettext_lazy("column", "name")
    FIRST_NAME = "first-name", pgettext_lazy("column", "first name")
    MIDDLE_NAME = "middle-name", pgettext_lazy("column", "middle name")
    LAST_NAME = "last-name", pgettext_lazy("column", "last name")
    USERNAME = "username", pgettext_lazy("column", "Telegram username")
    DIVISION = "division", pgettext_lazy("column", "division")
    NONE = "none", pgettext_lazy("column", "left out")


NAME_PARTS = (Role.NAME, Role.FIRST_NAME, Role.MIDDLE_NAME, Role.LAST_NAME)

# Translators: "typed heading" entries are what a roster's columns may be called: any number
# of them, with commas between. These words make a heading a question, and add nothing.
_FILLER = spelt(
    pgettext_lazy("typed heading", "what, is, s, your, please, enter, the, of, on, and")
)
# Translators: Who is in a row.
_PERSON = spelt(pgettext_lazy("typed heading", "player, participant, member, entrant"))
# Translators: A person's whole name.
_NAME = spelt(pgettext_lazy("typed heading", "name"))
# Translators: As in "full name".
_FULL = spelt(pgettext_lazy("typed heading", "full, display"))
# Translators: One column with both.
_BOTH_NAMES = spelt(pgettext_lazy("typed heading", "first and last name, name and surname"))
# Translators: A column of first names.
_FIRST = spelt(pgettext_lazy("typed heading", "first name, given name, forename"))
# Translators: A column of what stands between the first and last names.
_MIDDLE = spelt(pgettext_lazy("typed heading", "middle name"))
# Translators: A column of last names.
_LAST = spelt(pgettext_lazy("typed heading", "last name, family name, surname"))
# Translators: What may be a name.
_ALIAS = spelt(pgettext_lazy("typed heading", "alias"))
# Translators: How people write Telegram.
_TELEGRAM = spelt(pgettext_lazy("typed heading", "telegram, tg"))
# Translators: A Telegram username.
_USERNAME = spelt(pgettext_lazy("typed heading", "username, user name, handle"))
# Translators: Beside "Telegram", these mean the username.
_ACCOUNT = spelt(pgettext_lazy("typed heading", "user, link, account"))
# Translators: A league's division.
_DIVISION = spelt(pgettext_lazy("typed heading", "division, div"))
_OTHER = spelt(
    # Translators: What forms and clubs also keep. Such a column is left out with no question. A *
    # stands for any letters.
    pgettext_lazy(
        "typed heading",
        "mail*, email*, phone, telep*, discord, instagram, twitter, x, bga, facebook, time, "
        "timestamp, timezone, date, id, no, nr, n, number, seed, rank*, rating, elo, score, "
        "points, wins, place, position, played, games, age, gender, status, rsvp, experience, "
        "pronouns, availab*, paid, note, notes, comment, comments, remark, remarks, team*, "
        "club*, school, company, partner, city, town, country, language, previous, referred",
    )
)


def _run_together(said: list[str]) -> str:
    return "".join(word for word in said if fold(word) not in _FILLER)


def _is(headings: Words) -> str:
    return f"(?:{any_of({_run_together(words(each)) for each in headings})}s?)"


def _holds(headings: Words, then: str = "") -> str:
    """A long one may be part of a word."""
    spaced = {" ".join(words(each)) for each in headings}
    return rf"\b{any_of(spaced)}\b|{any_of({each for each in spaced if len(each) > 3})}{then}"


_WHO, _TG, _ITS = _is(_PERSON), _is(_TELEGRAM), _is(_NAME | _ACCOUNT | _USERNAME)
# The words of a heading, run together.
_SAYS = {
    Role.USERNAME: f"{_TG}?{_is(_USERNAME)}{_TG}?|{_ITS}?{_TG}{_ITS}?",
    Role.DIVISION: _is(_DIVISION),
    Role.NAME: f"{_WHO}?{_is(_FULL)}?{_is(_NAME)}{_is(_FULL | _PERSON)}?|{_WHO}|{_is(_BOTH_NAMES)}",
    Role.FIRST_NAME: f"first|{_is(_FIRST)}",
    Role.MIDDLE_NAME: f"middle|{_is(_MIDDLE)}",
    Role.LAST_NAME: f"last|{_is(_LAST)}",
}
# Where a heading only holds one of these, the first counts.
_HINTS = {
    Role.USERNAME: _holds(_TELEGRAM | _USERNAME),
    Role.DIVISION: _holds(_DIVISION),
    Role.FIRST_NAME: _holds(_FIRST),
    Role.LAST_NAME: _holds(_LAST),
    Role.NAME: _holds(_NAME | _ALIAS, then=r"\b"),
}
_UNRELATED = re.compile(r"\b" + any_of(_OTHER).replace(r"\*", r"\w*") + r"\b")


class Meaning(NamedTuple):
    role: Role | None  # none for a heading that tells us nothing
    exact: bool = False


def meaning(heading: str) -> Meaning:
    # A remark in brackets, as in "Division (optional)", counts only if the rest is not enough.
    said = words(heading[:200].replace("#", " number "))
    plain = words(re.sub(r"\([^()]*\)", " ", heading[:200]).replace("#", " number "))
    for each in (said, plain):
        letters = _run_together(each)
        for role, form in _SAYS.items():
            if re.fullmatch(form, letters):
                return Meaning(role, exact=True)
    text = " ".join(said)
    hinted = next((role for role, hint in _HINTS.items() if re.search(hint, text)), None)
    if not re.search(_holds(_TELEGRAM), text) and _UNRELATED.search(text):
        # "Name at the club" may be the player's, but a "Discord username" is not Telegram's.
        return Meaning(Role.NONE if hinted in (None, Role.USERNAME) else None)
    return Meaning(hinted)


def likeness(row: Row) -> tuple[int, int]:
    """How many roles a row's cells name exactly, and at all. None, unless one names the players."""
    cells = row.filled[:COLUMNS]
    # A title can mention names, but stands alone and asks nothing.
    titled = len(cells) == 1 and not cells[0].endswith("?")
    found = [each for each in map(meaning, cells) if each.exact or not titled]
    roles = {each.role for each in found} - {None, Role.NONE}
    if not roles - {Role.DIVISION}:
        return 0, 0
    return len({each.role for each in found if each.exact}), len(roles)


def find_header(rows: list[Row]) -> Row | None:
    top = rows[:HEADER_ROWS]
    header = max(top, key=lambda row: sum(likeness(row)), default=None)
    if header is None or not any(likeness(header)):
        return None
    # A title such as "Players" looks like a header itself, but has the real one below it.
    below = next((row for row in top if row.number > header.number), None)
    if below and any(likeness(below)) and len(header.filled) == 1:
        return below
    return header
