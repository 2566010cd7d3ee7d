"""What a heading says that its column holds, in English, French or Dutch."""

import re
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

from games.leagues.sheets.files import COLUMNS, HEADER_ROWS, Row
from games.players.spelling import words


class Role(TextChoices):
    NAME = "name", pgettext_lazy("column", "name")
    FIRST_NAME = "first-name", pgettext_lazy("column", "first name")
    MIDDLE_NAME = "middle-name", pgettext_lazy("column", "middle name")
    LAST_NAME = "last-name", pgettext_lazy("column", "last name")
    USERNAME = "username", pgettext_lazy("column", "Telegram username")
    DIVISION = "division", pgettext_lazy("column", "division")
    NONE = "none", pgettext_lazy("column", "left out")


NAME_PARTS = (Role.NAME, Role.FIRST_NAME, Role.MIDDLE_NAME, Role.LAST_NAME)

# Words are compared without case or accents. These make a heading a question, and add nothing.
_FILLER = re.compile(
    "what|is|s|your|please|enter|the|of|on|and|quel|est|votre|ton|de|du|d|sur|et"
    "|wat|je|jouw|uw|van|op|en"
)
_PERSON = "(player|participant|member|entrant|joueur|joueuse|membre|speler|deelnemer)e?s?"
_NAME = "(names?|noms?|naam|namen)"
# The other words, run together. Where a heading only holds one of these, the first counts.
_SAYS = {
    Role.USERNAME: "(telegram|tg)?(username|handle|gebruikersnaam|nomutilisateur)s?(telegram)?"
    "|(pseudo|compte)?telegram(name|naam|user|link|account)?|tg",
    Role.DIVISION: "divisions?|divisies?|div",
    Role.NAME: f"({_PERSON})?(full|display|volledige)?{_NAME}(complet|{_PERSON})?|{_PERSON}"
    "|firstlastname|namesurname|nomprenom|prenomnom|voorachternaam|naamvoornaam",
    Role.FIRST_NAME: "first(names?)?|(given|fore)names?|prenoms?|voornaam",
    Role.MIDDLE_NAME: "middle(name)?|tussenvoegsels?",
    Role.LAST_NAME: "last(name)?|(family|sur)name|nomfamille|(achter|familie)naam",
}
_HINTS = {
    Role.USERNAME: r"telegram|\btg\b|user ?name|handle|gebruikersnaam",
    Role.DIVISION: "divisi",
    Role.FIRST_NAME: "(first|given) name|prenom|voornaam",
    Role.LAST_NAME: "(last|family) name|surname|nom de famille|achternaam",
    Role.NAME: r"name\b|\bnom\b|naam\b|\b(pseudo|pseudonyme|alias)\b",
}
# What forms and clubs also keep. Such a column is left out with no question.
_UNRELATED = re.compile(
    r"\b(e?mail\w*|courriel|phone|tele[fp]\w+|discord|instagram|twitter|x|bga|facebook"
    r"|time(stamp|zone)?|date|datum|horodate?u?r?|tijd\w*|id|no|nr|n|number|numero|nummer"
    r"|seed|rank\w*|rang|rating|elo|score|points|punten|wins|place|position|played|games"
    r"|age|leeftijd|gender|status|rsvp|experience|pronouns|availab\w+"
    r"|paid|paye|betaald|(note|comment|commentaire|remark|remarque)s?|opmerking(en)?"
    r"|team\w*|equipe|club\w*|school|company|partner|city|town|ville|stad|\w*plaats"
    r"|country|pays|land|language|langue|taal|previous|referred)\b"
)


class Meaning(NamedTuple):
    role: Role | None  # none for a heading that tells us nothing
    exact: bool = False


def meaning(heading: str) -> Meaning:
    # A remark in brackets, as in "Division (optional)", counts only if the rest is not enough.
    said = words(heading[:200].replace("#", " number "))
    plain = words(re.sub(r"\([^()]*\)", " ", heading[:200]).replace("#", " number "))
    for each in (said, plain):
        letters = "".join(word for word in each if not _FILLER.fullmatch(word))
        for role, form in _SAYS.items():
            if re.fullmatch(form, letters):
                return Meaning(role, exact=True)
    text = " ".join(said)
    hinted = next((role for role, hint in _HINTS.items() if re.search(hint, text)), None)
    if "telegram" not in text and _UNRELATED.search(text):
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
