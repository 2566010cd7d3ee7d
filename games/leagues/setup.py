"""How a season is run, and the key=value words in which that is typed and stored."""

import re
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.common.refusal import Refusal
from games.matches import options as match_options
from games.matches.options import Options, Timeouts


class Format(TextChoices):
    ROUND_ROBIN = "round-robin", gettext_lazy("Round robin")
    SWISS = "swiss", gettext_lazy("Swiss")
    LADDER = "ladder", gettext_lazy("Ladder")


class TieBreak(TextChoices):
    HEAD_TO_HEAD = "head-to-head", gettext_lazy("head to head")
    WINS = "wins", gettext_lazy("wins")
    OPPONENTS = "opponents", gettext_lazy("opponents' points")
    SCORE = "score", gettext_lazy("total score")


CHOICES: dict[str, tuple[str, ...]] = {
    "format": tuple(Format),
    "schedule": ("together", "rounds"),
    "rollover": ("on", "off"),
    "signup": ("open", "approve"),
    "pairings": ("auto", "review"),
}
RANGES = {
    "table": (2, 4),
    "divisions": (1, 10),
    "promote": (0, 8),
    "knockout": (0, 64),
    "rounds": (1, 20),
    "days": (1, 365),
    "open": (1, 20),
    "gap": (0, 60),
    "minimum": (1, 50),
    "repeats": (1, 20),
}
CAN_BE_AUTO = ("rounds", "days")
LARGEST_DIVISION = 40
MOST_PLAYERS = 5000  # a late round's standings and pairing then take about four seconds


@dataclass(frozen=True)
class Setup:
    format: str = Format.ROUND_ROBIN
    table: int = 2
    schedule: str = "together"
    divisions: int = 1
    promote: int = 1  # and as many are relegated
    knockout: int = 0  # players
    rounds: int | None = None  # of a Swiss
    days: int | None = None  # of a round, or of a ladder's season
    open: int = 6  # fixtures that a player has at once
    points: tuple[int, ...] = (6, 0)
    tiebreaks: tuple[TieBreak, ...] = tuple(TieBreak)
    minimum: int = 5  # matches before a ladder ranks a player
    repeats: int = 3  # of one pairing in a ladder's week
    rollover: str = "on"
    gap: int = 3  # days of sign-up between seasons
    signup: str = "open"
    pairings: str = "auto"
    match: Options = field(default_factory=lambda: Options(timeouts=Timeouts.AUTO))

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(text: str) -> "Setup":
        return Setup().changed(text)

    def __str__(self) -> str:
        return " ".join([*(f"{key}={self.written(key)}" for key in KEYS), str(self.match)])

    def written(self, key: str) -> str:
        value = getattr(self, key)
        if isinstance(value, tuple):
            return ",".join(map(str, value))
        return "auto" if value is None else str(value)

    def changed(self, text: str) -> "Setup":
        chosen: dict[str, Any] = {}
        for_matches = []
        spaced = re.sub(r",(?=[a-z]+=)", " ", re.sub(r"\s*([=,])\s*", r"\1", text.lower()))
        for word in spaced.split():
            key, _equals, value = word.strip(",").partition("=")
            if key in match_options.CHOICES and key not in KEYS:
                for_matches.append(word)
            elif key not in KEYS:
                raise match_options.unknown_option(word, [*KEYS, *match_options.CHOICES])
            elif chosen.setdefault(key, _read(key, value)) != _read(key, value):
                raise Refusal(
                    _("You gave %s two different values. Choose one.") % key, "bad-option"
                )
        match = self.match.changed(" ".join(for_matches))
        if match.timeouts != Timeouts.AUTO:
            raise Refusal(_("A league's time-outs are always automatic."), "bad-option")
        return replace(self, **chosen, match=match)

    @property
    def ladder(self) -> bool:
        return self.format == Format.LADDER

    @property
    def format_name(self) -> str:
        return str(Format(self.format).label)

    @property
    def tie_break_names(self) -> list[str]:
        """Empty on a ladder, which goes by rating alone."""
        return [] if self.ladder else [str(each.label) for each in self.tiebreaks]

    def check(self, players: int) -> None:
        """Refuses a set-up that so many players cannot play."""
        if players < 2:
            raise Refusal(_("A season takes at least two players."), "too-few-members")
        if players > MOST_PLAYERS:
            raise Refusal(_("A league takes up to %d players.") % MOST_PLAYERS, "league-full")
        if self.divisions > 1 and self.format != Format.ROUND_ROBIN:
            raise Refusal(_("Only a round robin has divisions. Set divisions=1."), "bad-option")
        size = players // self.divisions
        if size < 2 or (self.divisions > 1 and size < 2 * self.promote):
            raise Refusal(
                _(
                    "%(players)d players are too few for %(divisions)d divisions "
                    "with promote=%(promote)d."
                )
                % {"players": players, "divisions": self.divisions, "promote": self.promote},
                "bad-option",
            )
        if self.format == Format.ROUND_ROBIN and size > LARGEST_DIVISION:
            raise Refusal(
                _("A division takes up to %d players. Add divisions, or play Swiss.")
                % LARGEST_DIVISION,
                "bad-option",
            )
        if self.knockout == 1 or self.knockout > size:
            raise Refusal(
                _("A knockout takes from 2 to %d players here, or 0 for none.") % size, "bad-option"
            )


KEYS = tuple(each.name for each in fields(Setup) if each.name != "match")


def _read(key: str, value: str) -> object:
    if key == "points":
        return _points(value)
    if key == "tiebreaks":
        return tuple(TieBreak(_choice(key, each, tuple(TieBreak))) for each in value.split(","))
    if key in CHOICES:
        return _choice(
            key, value.replace("roundrobin", "round-robin").replace("_", "-"), CHOICES[key]
        )
    if key in CAN_BE_AUTO and value == "auto":
        return None
    return match_options.number(key, value, *RANGES[key])


def _choice(key: str, value: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise match_options.not_a_choice(key, value, choices)
    return value


def _points(value: str) -> tuple[int, ...]:
    readable = re.fullmatch(r"[0-9]{1,3}([,/-][0-9]{1,3}){1,3}", value)
    points = [int(each) for each in re.findall("[0-9]+", value)] if readable else [0]
    if points != sorted(points, reverse=True) or points[0] == points[-1]:
        raise Refusal(
            _("Give two to four points, falling from first place to last: points=6,3,1,0"),
            "bad-option",
        )
    return tuple(points)
