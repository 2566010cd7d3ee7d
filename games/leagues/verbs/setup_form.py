"""The set-up as form fields."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.catalogue import GAMES
from games.common.refusal import Refusal
from games.leagues.forecast import days
from games.leagues.models import League
from games.leagues.services import seasons
from games.leagues.services.acts import By
from games.leagues.setup import CAN_BE_AUTO, CHOICES, RANGES
from games.leagues.verbs.performing import Fields
from games.matches import options


def _explained() -> dict[str, tuple[str, str]]:
    return {
        "game": (_("Game"), _("It is fixed once the first season starts.")),
        "format": (_("Format"), ""),
        "table": (_("Players at a table"), ""),
        "target": (_("Target"), _("Empty for the full 40, 35 or 30. Lower is much quicker.")),
        "days": (
            _("Days for a round"),
            _("For a ladder, the season. Empty to have it worked out."),
        ),
        "pace": (_("Pace"), ""),
        "scoring": (_("Scoring"), ""),
        "actions": (_("Action cards"), ""),
        "ending": (_("Ending"), ""),
        "points": (_("Points by place"), _("First to last. Other table sizes keep the average.")),
        "tiebreaks": (_("Tie-breaks"), _("In order, from: head-to-head, wins, opponents, score.")),
        "open": (_("Open fixtures"), _("The most that a player has at once.")),
        "knockout": (_("Knockout"), _("How many of the top players. 0 for none.")),
        "schedule": (_("Round robin: schedule"), _("All fixtures together, or round by round.")),
        "divisions": (_("Round robin: divisions"), ""),
        "promote": (_("Round robin: promoted"), _("From each division. As many are relegated.")),
        "rounds": (_("Swiss: rounds"), _("Empty to suit the number of players.")),
        "minimum": (_("Ladder: minimum"), _("Matches before a player is ranked.")),
        "repeats": (_("Ladder: repeats"), _("Rated matches of one pair in seven days.")),
        "pairings": (_("Pairings"), _("With review, you publish and close each round.")),
        "signup": (_("Sign-up"), _("Open to all, or for you to approve.")),
        "rollover": (_("Next season by itself"), ""),
        "gap": (_("Days between seasons"), ""),
    }


def fields(league: League) -> Fields:
    now = dict(word.split("=") for word in league.setup_words.split())
    numbers = {key: each for key, each in options.CHOICES.items() if isinstance(each, range)}
    ranges = RANGES | {key: (each[0], each[-1]) for key, each in numbers.items()}
    choices = CHOICES | {key: each for key, each in options.CHOICES.items() if key not in numbers}
    made: Fields = {}
    for key, (label, help_text) in _explained().items():
        if key not in now:
            continue  # It belongs to another game.
        common: dict[str, Any] = {"label": label, "help_text": help_text, "initial": now[key]}
        if key == "game":
            titles = [(name, game.title) for name, game in GAMES.items()]
            fixed = league.begun_seasons.exists()
            made[key] = forms.ChoiceField(choices=titles, disabled=fixed, **common)
        elif key in choices:
            made[key] = forms.ChoiceField(
                choices=[(str(c), str(c)) for c in choices[key]], **common
            )
        elif key in ranges:
            least, most = ranges[key]
            required = key in RANGES and key not in CAN_BE_AUTO
            common["initial"] = now[key].replace("auto", "")
            made[key] = forms.IntegerField(
                min_value=least, max_value=most, required=required, **common
            )
        else:
            made[key] = forms.CharField(widget=forms.TextInput({"class": "vTextField"}), **common)
    return made


def save(league: League, by: By, **values: object) -> list[str]:
    # The form has the options of the league's present game, which another game may lack.
    game = GAMES[str(values["game"])]
    for key in league.setup.match.game.options.keys() - game.options.keys():
        del values[key]
    words = (f"{key}={'auto' if value is None else value}" for key, value in values.items())
    return outlook(seasons.change_setup(league, by, " ".join(words)))


def outlook(league: League) -> list[str]:
    """What the next season would be like with today's members."""
    try:
        forecast = seasons.forecast(league)
    except Refusal as refusal:
        return [_("It could not start yet. %s") % refusal]
    shorter = [
        _("%(days)s at target %(target)d") % {"days": days(each.season_days), "target": target}
        for target, each in forecast.shorter()
    ]
    offer = [_("Shorter: %s.") % ", ".join(shorter)] if shorter else []
    return [*forecast.lines(), *offer, *(f"⚠ {warning}" for warning in forecast.warnings())]
