"""What can be chosen for a match, and the key=value words that choose it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from django.utils.translation import gettext as _

from games.players.models import Pace
from games.red7 import Actions, Ending, Rules, Scoring
from games.refusal import Refusal, quoted

HIGHEST_TARGET = 200


class Timeouts(StrEnum):
    CLAIM = "claim"
    AUTO = "auto"


class _Game(StrEnum):
    RED7 = "red7"


_CHOICES: dict[str, type[StrEnum] | type[Pace]] = {
    "scoring": Scoring,
    "actions": Actions,
    "ending": Ending,
    "pace": Pace,
    "timeouts": Timeouts,
    "game": _Game,
}
KEYS = ("target", *_CHOICES)


@dataclass(frozen=True)
class Options:
    rules: Rules = field(default_factory=Rules)
    pace: Pace = Pace.DAILY
    timeouts: Timeouts = Timeouts.CLAIM

    def __str__(self) -> str:
        rules = self.rules
        return (
            f"scoring={rules.scoring} actions={rules.actions} ending={rules.ending} "
            f"target={rules.target or 'auto'} pace={self.pace} timeouts={self.timeouts}"
        )

    def changed(self, text: str) -> "Options":
        """These options, with those that the text names changed."""
        chosen: dict[str, object] = {}
        for word in re.sub(r"\s*=\s*", "=", text.lower()).replace(",", " ").split():
            key, _equals, value = word.partition("=")
            if key not in KEYS:
                raise unknown_option(word, KEYS)
            choice = _target(value) if key == "target" else _choice(key, value)
            if chosen.setdefault(key, choice) != choice:
                raise Refusal(_("You gave %s two different values. Choose one.") % key)
        of_rules = {key: chosen[key] for key in chosen if hasattr(self.rules, key)}
        of_match = {key: chosen[key] for key in chosen if hasattr(self, key)}
        return replace(self, rules=replace(self.rules, **of_rules), **of_match)  # type: ignore[arg-type]


def _choice(key: str, value: str) -> object:
    try:
        return _CHOICES[key](value)
    except ValueError:
        choices = [*_CHOICES[key], "on"] if key == "actions" else [*_CHOICES[key]]
        raise not_a_choice(key, value, choices) from None


def not_a_choice(key: str, value: str, choices: Iterable[str]) -> Refusal:
    said = {"value": quoted(value), "key": key, "choices": ", ".join(choices)}
    return Refusal(_("%(value)s is not a choice for %(key)s. Choose from: %(choices)s.") % said)


def unknown_option(word: str, keys: Iterable[str]) -> Refusal:
    said = {"word": quoted(word), "keys": ", ".join(keys)}
    return Refusal(
        _("I don't know the option %(word)s. Write key=value, with one of: %(keys)s.") % said
    )


def _target(value: str) -> int | None:
    if value == "auto":
        return None
    if not re.fullmatch(r"[0-9]{1,3}", value) or not 1 <= int(value) <= HIGHEST_TARGET:
        raise Refusal(_("The target is a number from 1 to %d, like target=20.") % HIGHEST_TARGET)
    return int(value)
