"""How a season is run, and the key=value words in which that is typed and stored."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any

from django import forms
from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.common.refusal import Refusal
from games.matches import options
from games.matches.options import Options, Timeouts
from games.players.models import Pace


class Format(TextChoices):
    ROUND_ROBIN = "round-robin", gettext_lazy("Round robin")
    # Translators: The Swiss system of pairing.
    SWISS = "swiss", gettext_lazy("Swiss")
    LADDER = "ladder", gettext_lazy("Ladder")
    KNOCKOUT = "knockout", gettext_lazy("Knockout cup")


class TieBreak(TextChoices):
    HEAD_TO_HEAD = "head-to-head", gettext_lazy("head to head")
    WINS = "wins", gettext_lazy("wins")
    OPPONENTS = "opponents", gettext_lazy("opponents' points")
    SCORE = "score", gettext_lazy("total score")


MOST_DIVISIONS = 999
CHOICES: dict[str, tuple[str, ...] | range] = {
    "format": tuple(Format),
    "table": range(2, 5),
    "schedule": ("together", "rounds"),
    "calendar": ("free", "monthly", "nights"),
    "divisions": range(1, MOST_DIVISIONS + 1),
    "promote": range(9),
    "knockout": range(65),
    "rounds": range(1, 21),
    "days": range(1, 366),
    "minutes": range(10, 241),
    "open": range(1, 21),
    "minimum": range(1, 51),
    "repeats": range(1, 21),
    "rollover": ("on", "off"),
    "gap": range(61),
    "signup": ("open", "approve"),
    "pairings": ("auto", "review"),
    "talk": ("on", "off"),
}
LARGEST_DIVISION = 40
MOST_PLAYERS = 5000  # a late round's standings and pairing then take about four seconds


@dataclass(frozen=True)
class Setup:
    format: str = Format.ROUND_ROBIN
    table: int = 2
    schedule: str = "together"
    calendar: str = "free"
    divisions: int | None = 1  # a season that has begun has a number
    promote: int = 1  # and as many are relegated
    knockout: int = 0  # players
    rounds: int | None = None  # of a Swiss
    days: int | None = None  # of a round, or of a ladder's season
    minutes: int | None = None  # of a club night's round
    open: int = 6  # fixtures that a player has at once
    points: tuple[int, ...] = (6, 0)
    tiebreaks: tuple[TieBreak, ...] = tuple(TieBreak)
    minimum: int = 5  # matches before a ladder ranks a player
    repeats: int = 3  # of one pairing in a ladder's week
    rollover: str = "on"
    gap: int = 3  # days of sign-up between seasons
    signup: str = "open"
    pairings: str = "auto"
    talk: str = "on"
    match: Options = field(default_factory=lambda: Options(timeouts=Timeouts.AUTO))

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(text: str) -> "Setup":
        return Setup().changed(text)

    def __str__(self) -> str:
        return f"{written({key: getattr(self, key) for key in KEYS})} {self.match}"

    def changed(self, text: str) -> "Setup":
        for_matches = options.read(text, form_fields())
        chosen = {key: for_matches.pop(key) for key in KEYS if key in for_matches}
        match = self.match.with_values(for_matches)
        if match.timeouts != Timeouts.AUTO:
            raise Refusal(_("A league's time-outs are always automatic."), "bad-option")
        return replace(self, **chosen, match=match)

    @property
    def ladder(self) -> bool:
        return self.format == Format.LADDER

    @property
    def cup(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def monthly(self) -> bool:
        return self.calendar == "monthly"

    @property
    def night(self) -> bool:
        return self.calendar == "nights"

    @property
    def all_at_once(self) -> bool:
        return self.format == Format.ROUND_ROBIN and self.schedule == "together"

    @property
    def format_name(self) -> str:
        return str(Format(self.format).label)

    @property
    def tie_break_names(self) -> list[str]:
        """Empty where there are no points."""
        return [] if self.ladder or self.cup else [str(each.label) for each in self.tiebreaks]

    def check(self, players: int) -> None:
        """Refuses a set-up that so many players cannot play."""
        if players < 2:
            raise Refusal(_("A season takes at least two players."), "too-few-members")
        if players > MOST_PLAYERS:
            raise Refusal(
                ngettext(
                    "A league takes up to %d player.",
                    "A league takes up to %d players.",
                    MOST_PLAYERS,
                )
                % MOST_PLAYERS,
                "league-full",
            )
        self.check_calendar()
        if self.divisions is not None:
            self._check_divisions(players, self.divisions)
        elif self.knockout == 1:
            self._check_divisions(min(players, LARGEST_DIVISION), 1)

    def check_calendar(self) -> None:
        if self.night and self.match.pace != Pace.LIVE:
            raise Refusal(_("A club night is played live. Set pace=live."), "bad-option")
        if self.night and (self.ladder or self.all_at_once):
            raise Refusal(_("A club night is played in rounds. Set format=swiss."), "bad-option")

    def _check_divisions(self, players: int, divisions: int) -> None:
        if divisions > 1 and self.format != Format.ROUND_ROBIN:
            raise Refusal(_("Only a round robin has divisions. Set divisions=1."), "bad-option")
        size = players // divisions
        if size < 2 or (divisions > 1 and size < 2 * self.promote):
            raise Refusal(
                _(
                    "There are too few players (%(players)d) for divisions=%(divisions)d "
                    "with promote=%(promote)d."
                )
                % {"players": players, "divisions": divisions, "promote": self.promote},
                "bad-option",
            )
        if self.format == Format.ROUND_ROBIN and size > LARGEST_DIVISION:
            raise Refusal(
                ngettext(
                    "A division takes up to %d player. Add divisions, or play Swiss.",
                    "A division takes up to %d players. Add divisions, or play Swiss.",
                    LARGEST_DIVISION,
                )
                % LARGEST_DIVISION,
                "bad-option",
            )
        if not self.cup and (self.knockout == 1 or self.knockout > size):
            raise Refusal(
                ngettext(
                    "A knockout takes from 2 to %d player here, or 0 for none.",
                    "A knockout takes from 2 to %d players here, or 0 for none.",
                    size,
                )
                % size,
                "bad-option",
            )


KEYS = tuple(each.name for each in fields(Setup) if each.name != "match")


def written(values: Mapping[str, object]) -> str:
    def word(value: object) -> object:
        return ",".join(map(str, value)) if isinstance(value, tuple) else value

    return " ".join(f"{k}={'auto' if each is None else word(each)}" for k, each in values.items())


class Points(forms.CharField):
    def clean(self, value: Any) -> tuple[int, ...]:
        readable = re.fullmatch(r" *[0-9]{1,3}( *[,/-] *[0-9]{1,3}){1,3} *", value or "")
        points = [int(each) for each in re.findall("[0-9]+", value)] if readable else [0]
        if points != sorted(points, reverse=True) or points[0] == points[-1]:
            raise forms.ValidationError(
                _("Give two to four points, falling from first place to last: points=6,3,1,0")
            )
        return tuple(points)


class TieBreaks(forms.CharField):
    def clean(self, value: Any) -> tuple[TieBreak, ...]:
        one = options.Choice("tiebreaks", TieBreak)
        return tuple(TieBreak(one.clean(each.strip())) for each in (value or "").lower().split(","))


def form_fields() -> options.Fields:
    """Of a league and of every game's matches."""
    fixed = CHOICES.keys() - {"rounds", "days", "minutes", "divisions"}
    lists = {"points": Points(), "tiebreaks": TieBreaks()}
    return options.fields(options.CHOICES | CHOICES, fixed) | lists
