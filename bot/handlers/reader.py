"""The one reader of typed text. It undoes what keyboards add, so that no handler has to."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache

from django.utils import translation
from django.utils.translation import gettext_noop

from games.catalogue import GAMES
from games.core.game import Level
from games.matches.options import CHOICES
from games.players import languages
from games.players.spelling import in_latin

MATCH_NUMBER = re.compile(r"# ?([0-9]{1,15})\b")

_COMMAND = re.compile(r"/ ?(\w+)(?:@(\w+))?(.*)")
_NUMBER_FIRST = re.compile(r"\A\s*(# ?[0-9]{1,15})[\s,:]*(/.*)", re.DOTALL)
_COMMAND_AS_TYPED = re.compile(r"\W*\w+(?:@\w+)?")
_MODIFIERS = re.compile("[\ufe00-\ufe0f\u20e3]")  # emoji styles, and the key round a digit
_SIGNS = str.maketrans({"−": "-", "’": "'", "‘": "'", "。": "."} | dict.fromkeys('"“”„«»`', " "))
_STOPS = re.compile(r"[.!?;]+(?=\s|$)|[\s.!?;,:]+$")
_TAKE_OPTIONS = ("new", "rules", "practice", "addbot", "league")
# What follows these is someone's own words.
_LEAGUE_VERB = re.compile(
    r"(new|announce|rename|link|admit|withdraw|substitute|handover"
    r"|time|pause|resume|correct|extend)\b",
    re.IGNORECASE,
)
_TAKE_A_MATCH = (
    *("hand", "table", "join", "leave", "begin", "rematch", "review", "hint", "rules"),
    *("cancel", "resign", "pause", "resume", "nudge"),
)
_SPACED_OPTION = re.compile(
    rf"(?<![^ ,])({'|'.join(CHOICES)}|level|players)[ :]+(?=[^ =]+(?: |$))", re.IGNORECASE
)
_LONE_NUMBER = re.compile("(?:n[or°] ?)?([0-9]{1,15})", re.IGNORECASE)
_LEVELS = {
    Level.EASY: gettext_noop("Easy"),
    Level.MEDIUM: gettext_noop("Medium"),
    Level.HARD: gettext_noop("Hard"),
}


@dataclass(frozen=True)
class Command:
    name: str = ""  # empty for text without a slash
    addressee: str = ""
    text: str = ""  # what follows, cleaned, less any match number
    as_typed: str = ""  # what follows, for names and other free text
    numbers: frozenset[int] = frozenset()  # of the matches that it names


def read(message: str) -> Command:
    message = _NUMBER_FIRST.sub(r"\2 \1", message)
    cleaned = clean(message)
    found = _COMMAND.fullmatch(cleaned)
    name, addressee, rest = found.groups("") if found else ("", "", cleaned)
    as_typed = _COMMAND_AS_TYPED.sub("", message, count=1) if found else message
    command = Command(name.lower(), addressee.lower(), as_typed=" ".join(as_typed.split()))
    rest = rest.lstrip(" ,:")
    verb = _LEAGUE_VERB.match(rest) if command.name == "league" else None
    if verb:
        written = re.sub(r"\A\W*\w+[ \n,:]*", "", as_typed).strip()
        return replace(command, text=f"{verb[0].lower()} {written}".strip())
    if command.name in _TAKE_OPTIONS:
        rest = _in_option_words(rest)
    if command.name == "league":
        return replace(command, text=rest)
    if command.name in _TAKE_A_MATCH and (number := _LONE_NUMBER.fullmatch(rest)):
        rest = f"#{number[1]}"
    numbers = frozenset(map(int, MATCH_NUMBER.findall(rest)))
    return replace(command, text=clean(MATCH_NUMBER.sub(" ", rest)), numbers=numbers)


def clean(text: str) -> str:
    """Letter case, accents and words in other scripts stay: a city's name needs them."""
    text = _MODIFIERS.sub("", unicodedata.normalize("NFKC", text)).translate(_SIGNS)
    # The "в" of "в пятницу" is a word, and may be quoted back.
    text = in_latin("".join(map(_plain, text)), alone=False)
    return re.sub(" ?= ?", "=", " ".join(_STOPS.sub("", " ".join(text.split())).split()))


def _plain(letter: str) -> str:
    kind = unicodedata.category(letter)
    if kind == "Nd":
        return str(unicodedata.digit(letter))
    return {"Cc": " ", "Cf": "", "Cs": "", "Pd": "-"}.get(kind, letter)


def _in_option_words(text: str) -> str:
    """Games and levels may be typed as our messages name them, in any of our languages."""
    for shown, word in _shown_names():
        text = shown.sub(word, text)
    return _SPACED_OPTION.sub(r"\1=", text)


@cache
def _shown_names() -> list[tuple[re.Pattern[str], str]]:
    names = {game.title: name for name, game in GAMES.items()}
    for language in languages.spoken():
        with translation.override(language):
            names |= {translation.gettext(shown): level.value for level, shown in _LEVELS.items()}
    spaced = {"[ -]?".join(re.findall(r"[^\W\d]+|\d+", shown)): names[shown] for shown in names}
    return [(re.compile(rf"(?<!@)\b{s}\b", re.IGNORECASE), word) for s, word in spaced.items()]
