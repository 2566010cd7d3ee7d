"""The set-up's form as the admin shows it."""

from django.utils.translation import gettext as _

from games.catalogue import GAMES
from games.common import locales
from games.common.refusal import Refusal
from games.leagues import setup
from games.leagues.models import League
from games.leagues.services import seasons
from games.leagues.services.acts import By
from games.matches.options import Fields
from games.players.models import Pace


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
        "calendar": (
            _("Calendar"),
            _("Seasons of any length, calendar months, or club nights with a check-in."),
        ),
        "minutes": (_("Club night: minutes for a round"), _("Empty to have it worked out.")),
        "pace": (_("Pace"), ""),
        "scoring": (_("Scoring"), ""),
        "actions": (_("Action cards"), ""),
        "ending": (_("Ending"), ""),
        "points": (_("Points by place"), _("First to last. Other table sizes keep the average.")),
        "tiebreaks": (_("Tie-breaks"), _("In order, from: head-to-head, wins, opponents, score.")),
        "open": (_("Open fixtures"), _("The most that a player has at once.")),
        "knockout": (_("Knockout"), _("How many of the top players. 0 for none.")),
        "schedule": (_("Round robin: schedule"), _("All fixtures together, or round by round.")),
        "divisions": (_("Round robin: divisions"), _("Empty to suit the number of players.")),
        "promote": (_("Round robin: promoted"), _("From each division. As many are relegated.")),
        "rounds": (_("Swiss: rounds"), _("Empty to suit the number of players.")),
        "minimum": (_("Ladder: minimum"), _("Matches before a player is ranked.")),
        "repeats": (_("Ladder: repeats"), _("Rated matches of one pair in seven days.")),
        "pairings": (_("Pairings"), _("With review, you publish and close each round.")),
        "signup": (_("Sign-up"), _("Open to all, or for you to approve.")),
        "talk": (_("Table talk"), _("Whether players can write to each other through the bot.")),
        "rollover": (_("Next season by itself"), ""),
        "gap": (_("Days between seasons"), ""),
    }


def _choices() -> dict[str, dict[str, object]]:
    switch: dict[str, object] = {"on": _("Yes"), "off": _("No")}
    return {
        "game": {name: game.title for name, game in GAMES.items()},
        "format": dict(setup.Format.choices),
        "calendar": {
            "free": _("Any length"),
            "monthly": _("Monthly league"),
            "nights": _("Club night"),
        },
        "pace": {name: locales.capitalised(label) for name, label in Pace.choices},
        "scoring": {"advanced": _("Advanced"), "basic": _("Basic: one round")},
        "actions": {
            "off": _("No"),
            "v1.3": _("Edition %s") % "1.3",
            "v1.1": _("Edition %s") % "1.1",
            "booklet": _("As in the booklet"),
        },
        "ending": {
            "standard": _("Standard"),
            "deck": _("Play out the deck"),
            "reshuffle": _("Reshuffle"),
        },
        "schedule": {"together": _("All at once"), "rounds": _("Round by round")},
        "pairings": {"auto": _("Automatic"), "review": _("With review")},
        "signup": {"open": _("Open to all"), "approve": _("With approval")},
        "talk": switch,
        "rollover": switch,
    }


def fields_of(shown: setup.Setup) -> Fields:
    now = dict(word.split("=") for word in str(shown).split())
    known, made = setup.form_fields(), {}
    for key, (label, help_text) in _explained().items():
        if key in now:  # The others belong to another game.
            field = made[key] = known[key]
            field.label, field.help_text = label, help_text
            field.initial = None if now[key] == "auto" and not field.required else now[key]
    for key in ("points", "tiebreaks"):
        made[key].widget.attrs["class"] = "vTextField"
    for key, names in _choices().items():
        if key in made:
            made[key].widget.choices = list(names.items())
    return made


def fields(league: League) -> Fields:
    made = fields_of(league.setup)
    made["game"].disabled = league.begun_seasons.exists()
    return made


def save(league: League, by: By, **values: object) -> list[str]:
    # The form has the options of the league's present game, which another game may lack.
    game = GAMES[str(values["game"])]
    for key in league.setup.match.game.options.keys() - game.options.keys():
        del values[key]
    return outlook(seasons.change_setup(league, by, setup.written(values)))


def outlook(league: League) -> list[str]:
    """What the next season would be like with today's members."""
    try:
        forecast = seasons.forecast(league)
    except Refusal as refusal:
        return [_("It could not start yet. %s") % refusal]
    shorter = [
        _("%(days)s at target %(target)d") % {"days": each.length, "target": target}
        for target, each in forecast.shorter()
    ]
    offer = [_("Shorter: %s.") % ", ".join(shorter)] if shorter else []
    return [*forecast.lines(), *offer, *(f"⚠ {warning}" for warning in forecast.warnings())]
