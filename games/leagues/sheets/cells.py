"""What a cell's text is: a username, a division, or something that is nobody's name."""

import re

from games.players.spelling import words

USERNAME = re.compile(
    r"(?P<mark>@ ?|(?:https?://)?(?:www\.)?(?:t\.me|telegram\.(?:me|dog))/@?|tg://resolve\?domain=)?"
    r"(?P<username>[a-z][a-z0-9_]{2,31})(?(mark)/?(?:\?\S*)?)"
    r"|(?:https?://)?(?P<host>[a-z][a-z0-9_]{2,31})\.t\.me/?",
    re.IGNORECASE | re.ASCII,
)
DIVISION = re.compile(
    r"(?:d(?:iv(?:ision|isie)?)?\.? ?)?0*([1-9][0-9]{0,2})"
    r"(?:[.,]0+|(?:st|nd|rd|th|[eè]re|re|[eè]me|ste|de|e)(?: divisi(?:on|e))?)?",
    re.IGNORECASE,
)
# A total or a ruled line, where a name would be.
FURNITURE = re.compile(
    r"(grand |sub|sous-)?totaa?ls?\b[ :=\d]*(players|joueurs|spelers)?|[-=_*`~]{3,}", re.IGNORECASE
)
SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)")
# What accents turn into when text is read, or was once saved, in the wrong encoding.
GARBLED = re.compile(
    r"\ufffd|\?\?|[A-Za-z]\?[a-z]|[ÃÅÐ][\xa1-\xbf‚„…‰€™Ÿ]|[a-z][ŽŠ](?![a-z]{3})"
    r"|[A-Za-z][‚ƒ‡ˆ‰‹¥¦¨¬¯³¹¼¾¿]|[£ƒ¯][a-z]{2}"
)

# These are matched against a cell's words, without case or accents.
_NOTHING = re.compile(
    "|n ?a|none|null|no|not yet|no (telegram|username)|tb[acd]|todo|unknown|pending|x+"
    "|later|soon|missing|private"
    "|non|aucun|neant|inconnu|a venir|nee|geen|n ?v ?t|n ?n ?b|onbekend|volgt"
)
_AN_ANSWER = re.compile(
    "true|false|yes|yeah|yep|nope|maybe|sure|dunno|vrai|faux|oui|waar|onwaar|misschien",
    re.IGNORECASE,
)
WEEKDAY = re.compile(
    r"((mon|tues|wednes|thurs|fri|satur|sun)days?|(lun|mar|mercre|jeu|vendre|same)di|dimanche"
    r"|(maan|dins|woens|donder|vrij|zater|zon)dag)"
    r"( ?(morning|afternoon|evening|night|matin|soir|ochtend|middag|avond|\d.*))?"
)
_NO_PERSON = re.compile(
    r"^(div|pool|table|tafel|team|round) (\w|\d+|[ivx]+)$|^\d+ \w+$|^(bye|notes?|yes)$"
    r"|\b(divisi\w+|groupe?|groep|poule|tier|league|ligue|section|players|joueurs|spelers|members"
    r"|reserve[sn]|substitutes|subs|remplacants|invallers|(wait)?list|liste|\w*lijst"
    r"|beginners|debutants|advanced|gevorderden|updated|bijgewerkt|contact)\b"
)
# Punctuation, addresses and dates, which a note has and a name has not.
_IN_A_NOTE = re.compile(r"^[*#(\[]|^[-–—=]+ |:|\w[;@]\w| .*[!?]$|\d[/.-]\d|\w \w.* (19|20)\d\d\b")
_PARTICLES = re.compile(
    "van|von|de[lnrs]?|della|d[aiou]s?|l[ae]s?|los|te[nr]?|het|op|bint?|[ae]l|ibn"
)
MOST_WORDS = 7


def says_nothing(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(" ".join(words(cell))))


def username(cell: str) -> str:
    found = None if _AN_ANSWER.fullmatch(cell) else USERNAME.fullmatch(cell)
    return found["username"] or found["host"] if found else ""


def marked_username(cell: str) -> bool:
    """Written with an @ or as a link, so that it can be nothing else."""
    return username(cell) not in ("", cell)


def like_a_name(cell: str) -> bool:
    # What looks like a formula is a player's own joke, which our exports carry too.
    if re.match(r"'?[=+@-][\w(]", cell):
        return True
    said = words(cell)
    if says_nothing(cell) or _NO_PERSON.search(" ".join(said)) or _IN_A_NOTE.search(cell):
        return False
    return small_words(cell) < 2 and len(said) <= MOST_WORDS and any(map(str.isalpha, cell))


def small_words(cell: str) -> int:
    """How far the text is like a sentence, which begins with a capital and goes on without."""
    small = (word for word in cell.split() if word.isalpha() and word.islower() and len(word) > 1)
    return sum(not _PARTICLES.fullmatch(word) for word in small) if cell[0].isupper() else 0
