"""What can be chosen for a match, and the form that reads the choice, typed or in the admin."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _

from games.catalogue import DEFAULT, GAMES
from games.common.refusal import Refusal, quoted
from games.core.game import AnyGame
from games.core.reading import Json
from games.players.models import Pace

Fields = dict[str, forms.Field]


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
        return self.with_values(read(text, fields(CHOICES)))

    def with_values(self, chosen: Json) -> "Options":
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


class Choice(forms.ChoiceField):
    def __init__(self, key: str, names: Iterable[str]) -> None:
        self.key, self.names = key, [str(name) for name in names]
        super().__init__(choices=[(name, name) for name in self.names])

    def clean(self, value: Any) -> Any:
        for name in self.names:
            if value in (name, name.replace("-", ""), name.replace("-", "_")):
                return name
        raise forms.ValidationError(str(not_a_choice(self.key, value or "", self.names)))


class Number(forms.IntegerField):
    def __init__(self, key: str, span: range, *, auto: bool) -> None:
        super().__init__(min_value=span[0], max_value=span[-1], required=not auto)
        self.key, self.span, self.auto = key, span, auto

    def clean(self, value: Any) -> int | None:
        if (self.auto and value == "auto") or not (value or self.required):
            return None
        if re.fullmatch("[0-9]{1,3}", str(value)) and int(value) in self.span:
            return int(value)
        said = {"key": self.key, "least": self.min_value, "most": self.max_value}
        raise forms.ValidationError(_("%(key)s is a number from %(least)d to %(most)d.") % said)


def fields(choices: Mapping[str, Sequence[str] | range], fixed: Iterable[str] = ()) -> Fields:
    """A form's fields, for the admin and typed words. A number not `fixed` can be auto."""
    return {
        key: Number(key, each, auto=key not in fixed)
        if isinstance(each, range)
        else Choice(key, each)
        for key, each in choices.items()
    }


def read(text: str, known: Fields) -> Json:
    """Binds key=value words to a form of the fields they name. A text field keeps its commas."""
    typed: dict[str, str] = {}
    for run in re.split(r"\s+|,(?=[a-z]+=)", re.sub(r"\s*([=,])\s*", r"\1", text.lower())):
        listing = isinstance(known.get(run.partition("=")[0]), forms.CharField)
        for word in filter(None, [run.strip(",")] if listing else run.split(",")):
            key, _equals, value = (f"game={word}" if word in GAMES else word).partition("=")
            if key not in known:
                said = {"word": quoted(word), "keys": ", ".join(known)}
                text = _(
                    "I don't know the option %(word)s. Write key=value, with one of: %(keys)s."
                )
                raise Refusal(text % said, "bad-option")
            if typed.setdefault(key, value) != value:
                raise Refusal(
                    _("You gave %s two different values. Choose one.") % key, "bad-option"
                )
            known[key].required = True
    form = forms.Form(typed)
    form.fields.update({key: known[key] for key in typed})
    for errors in form.errors.values():
        raise Refusal(str(errors[0]), "bad-option")
    return form.cleaned_data


def not_a_choice(key: str, value: str, choices: Iterable[str]) -> Refusal:
    said = {"value": quoted(value), "key": key, "choices": ", ".join(choices)}
    return Refusal(
        _("%(value)s is not a choice for %(key)s. Choose from: %(choices)s.") % said, "bad-option"
    )
