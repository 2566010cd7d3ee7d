"""What can be chosen for a match, and the key=value words that choose it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from games.catalogue import DEFAULT, GAMES
from games.common.refusal import Refusal, quoted
from games.core.game import AnyGame
from games.core.reading import Json
from games.players.models import Pace


class Timeouts(StrEnum):
    CLAIM = "claim"
    AUTO = "auto"


_OF_ANY_MATCH: dict[str, Sequence[str]] = {
    "pace": Pace.values,
    "timeouts": tuple(Timeouts),
    "game": tuple(GAMES),
}
CHOICES = {key: each for game in GAMES.values() for key, each in game.options.items()}
CHOICES |= _OF_ANY_MATCH


def house_rules(game: AnyGame) -> Any:
    """A game's default rules, with the operator's corrections."""
    return game.read_rules(settings.HOUSE_RULES.get(game.name, {}))


@dataclass(frozen=True)
class Options:
    game: AnyGame = DEFAULT
    rules: Any = field(default_factory=lambda: house_rules(DEFAULT))  # in the game's own terms
    pace: Pace = Pace.DAILY
    timeouts: Timeouts = Timeouts.CLAIM

    @property
    def written_rules(self) -> Json:
        return self.game.write_rules(self.rules)

    def __str__(self) -> str:
        rules = (f"{key}={self.written_rules.get(key, 'auto')}" for key in self.game.options)
        return " ".join(
            [f"game={self.game.name}", *rules, f"pace={self.pace}", f"timeouts={self.timeouts}"]
        )

    def changed(self, text: str) -> "Options":
        """These options, with those that the text names changed."""
        chosen: Json = {}
        for word in re.sub(r"\s*=\s*", "=", text.lower()).replace(",", " ").split():
            key, _equals, value = (f"game={word}" if word in GAMES else word).partition("=")
            if key not in CHOICES:
                raise unknown_option(word, CHOICES)
            if chosen.setdefault(key, _choice(key, value)) != _choice(key, value):
                raise Refusal(
                    _("You gave %s two different values. Choose one.") % key, "bad-option"
                )
        game = GAMES[chosen.pop("game", self.game.name)]
        pace, timeouts = chosen.pop("pace", self.pace), chosen.pop("timeouts", self.timeouts)
        if strange := sorted(chosen.keys() - game.options.keys()):
            said = {"game": game.title, "key": strange[0]}
            raise Refusal(_("%(game)s has no option %(key)s. Leave it out.") % said, "bad-option")
        before = game.write_rules(self.rules if game is self.game else house_rules(game))
        return Options(game, game.read_rules(before | chosen), Pace(pace), Timeouts(timeouts))

    def require_installed(self) -> None:
        if extra := self.game.missing_extra():
            text = _(
                "%(game)s is not installed here. Whoever runs this bot can add it by installing "
                "the bot again with an extra, as in: %(command)s"
            )
            raise Refusal(
                text % {"game": self.game.title, "command": f'pip install ".[{extra}]"'},
                "not-installed",
            )


def _choice(key: str, value: str) -> object:
    choices = CHOICES[key]
    if not isinstance(choices, range):
        if value not in choices:
            raise not_a_choice(key, value, choices)
        return value
    return None if value == "auto" else number(key, value, choices[0], choices[-1])


def number(key: str, value: str, least: int, most: int) -> int:
    if not re.fullmatch("[0-9]{1,3}", value) or not least <= int(value) <= most:
        said = {"key": key, "least": least, "most": most}
        raise Refusal(_("%(key)s is a number from %(least)d to %(most)d.") % said, "bad-option")
    return int(value)


def not_a_choice(key: str, value: str, choices: Iterable[str]) -> Refusal:
    said = {"value": quoted(value), "key": key, "choices": ", ".join(choices)}
    return Refusal(
        _("%(value)s is not a choice for %(key)s. Choose from: %(choices)s.") % said, "bad-option"
    )


def unknown_option(word: str, keys: Iterable[str]) -> Refusal:
    said = {"word": quoted(word), "keys": ", ".join(keys)}
    return Refusal(
        _("I don't know the option %(word)s. Write key=value, with one of: %(keys)s.") % said,
        "bad-option",
    )
