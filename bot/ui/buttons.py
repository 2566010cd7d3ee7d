"""What buttons and links carry. Those already sent must go on working, so add, never change."""

import hashlib
import hmac
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import quote, urlencode

from games.matches.models import Match


class Action(StrEnum):
    # These name no match, and do nothing that a command could not.
    NEW = "new"
    PAGE = "page"
    SETTING = "set"
    VACATION = "away"
    FORGET = "forget"
    PRACTICE = "practice"
    LESSON = "tut"
    PUZZLE = "puz"
    NEXT = "next"
    MUTE = "mute"
    CHALLENGER = "foe"
    LEAGUE = "lg"  # carries the league's key
    ORGANISE = "org"

    # These name a match, and are signed.
    JOIN = "join"
    LEAVE = "leave"
    CHALLENGE = "vs"
    TURN_DOWN = "nope"
    STOP = "stop"
    BEGIN = "begin"
    CANCEL = "cancel"
    CANCEL_TABLE = "close"
    CANCEL_NOW = "cancel!"
    OPTIONS = "opts"
    OPTION = "opt"
    TABLE = "table"
    REMATCH = "again"
    RULES = "rules"
    HAND = "hand"
    SHOW = "show"  # as HAND, from a hand
    SKIP = "skip"
    DETAILS = "more"
    RESULT = "end"
    DRAFT = "d"
    MOVE = "m"
    TYPED = "t"
    CHOSEN = "which"  # carries another action
    PLAN = "p"
    LINE_UP = "l"
    WITHDRAW = "w"
    RESIGN = "resign"
    RESIGN_NOW = "resign!"
    PAUSE = "pause"
    RESUME = "resume"
    AGREE = "yes"
    DECLINE = "no"
    NUDGE = "nudge"
    SAY = "say"  # a ready phrase, from a hand
    SEND = "send"  # talk, from any other message
    NOW = "now"
    HERE = "here"
    COMING = "rsvp"
    CLAIM = "claim"
    ADD_COMPUTER = "bot"
    NO_COMPUTERS = "nobots"
    WHY = "why"
    HINT = "hint"
    REVIEW = "review"


@dataclass(frozen=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    opens_app: bool = False  # the address is then the Mini App's


def button(text: str, action: Action, *args: object) -> Button:
    return Button(text, ":".join(map(str, (action, *args))))


def match_button(text: str, action: Action, match: Match, *args: object) -> Button:
    data = ":".join(map(str, (action, match.pk, *args)))
    return Button(text, f"{data}:{_signature(match, data)}")


def read_match_button(
    data: str, find: Callable[[int], Match | None]
) -> tuple[Match, list[str]] | None:
    """The match and arguments of a button that we made, or None for any other."""
    found = re.fullmatch(r"([a-z!]+:([0-9]{1,15})([ -~]*)):([0-9a-f]+)", data)
    match = find(int(found[2])) if found else None
    if found and match and hmac.compare_digest(found[4], _signature(match, found[1])):
        return match, found[3].split(":")[1:]
    return None


def _signature(match: Match, data: str) -> str:
    return hmac.new(match.button_key.encode(), data.encode(), hashlib.sha256).hexdigest()[:10]


@dataclass
class Links:
    """Links to the bot. Telegram tells us its username at the start."""

    username: str = ""
    site: str = ""  # the address of our own web server
    public: bool = False  # whether players can open it
    has_app: bool = False  # Telegram opens a Mini App only over https

    def start(self, payload: str) -> str:
        return f"https://t.me/{self.username}?start={payload}"

    def hand(self, match: Match) -> str:
        return self.start(f"hand-{match.pk}")

    def app(self, match: Match, language: str) -> str:
        return f"{self.site}/app/?match={match.pk}&language={language}"

    def to_app(self, match: Match) -> str:
        """A group's buttons cannot open the app, so they lead to a private one that does."""
        return self.start(f"table-{match.pk}")

    def why(self, match: Match, round_number: int, until: int) -> str:
        return self.start(f"why-{match.invitation}-{round_number}-{until}")

    def invitation(self, match: Match) -> str:
        return self.start(f"join-{match.invitation}")

    def share(self, url: str, text: str) -> str:
        # Telegram for iPhone shows a "+" as it stands, not as a space.
        return "https://t.me/share/url?" + urlencode({"url": url, "text": text}, quote_via=quote)

    @property
    def add_to_group(self) -> str:
        return f"https://t.me/{self.username}?startgroup=new"


links = Links()
