"""The usual kinds of league, and the little that each needs to be told."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.common.refusal import Refusal, quoted
from games.leagues import dates
from games.leagues.setup import KEYS, Setup, form_fields, written
from games.matches.options import Fields


@dataclass(frozen=True)
class Question:
    key: str  # of an option
    label: str | Promise
    offered: tuple[int | str, ...]  # where it is answered by a button

    def fits(self, setup: Setup) -> bool:
        """Red Seven has no target."""
        return self.key in KEYS or self.key in setup.match.game.options


@dataclass(frozen=True)
class Preset:
    slug: str
    label: str | Promise
    explains: str | Promise
    words: str
    asks: Question
    undated: str | Promise  # what happens if no start is given

    @property
    def setup(self) -> Setup:
        return Setup.parse(self.words)

    def answered(self, values: Mapping[str, object]) -> Setup:
        key = self.asks.key
        return self.setup.changed(written({key: values[key]}) if key in values else "")

    def fields(self) -> Fields:
        """Their cleaned values are what `founding.found` takes."""
        asked = form_fields()[self.asks.key]
        usual = dict(word.split("=") for word in str(self.setup).split())[self.asks.key]
        asked.label, asked.initial = str(self.asks.label), None if usual == "auto" else usual
        if self.asks.key == "target":
            asked.help_text = _("Empty for the full 40, 35 or 30. Lower is much quicker.")
        elif not asked.required:
            asked.help_text = _("Empty to have it worked out.")
        start = dates.WallClockField(label=_("Start"), required=False, help_text=str(self.undated))
        zone = dates.ZoneField(required=False, initial=timezone.get_current_timezone_name())
        return {"starts_at": start, "zone": zone, self.asks.key: asked}


_BY_HAND = _("In the league's time zone. Empty to start it yourself.")
PRESETS = {
    preset.slug: preset
    for preset in (
        Preset(
            "monthly",
            _("Monthly league"),
            _("A season each month, in small divisions with promotion and relegation."),
            "calendar=monthly divisions=auto promote=2",
            Question("table", _("Players at a table"), (2, 3, 4)),
            _("In the league's time zone. Empty for noon on the next 1st."),
        ),
        Preset(
            "cup",
            _("Cup"),
            _("A seeded knockout: whoever wins goes on, up to the final."),
            "format=knockout rollover=off",
            Question("target", _("Points to win a match"), (10, 20, "auto")),
            _BY_HAND,
        ),
        Preset(
            "night",
            _("Club night"),
            _("An hour or so of live rounds each week, for whoever checks in."),
            "calendar=nights format=swiss pace=live target=15 rounds=4 gap=7",
            Question("rounds", _("Rounds in a night"), (3, 4, 5)),
            _BY_HAND,
        ),
        Preset(
            "ladder",
            # Translators: A league whose members play when they like, and are ranked by rating.
            _("Ladder"),
            _("Members play when they like, and are ranked by rating."),
            "format=ladder days=90",
            Question("days", _("Days in a season"), (30, 90, 180)),
            _BY_HAND,
        ),
    )
}


def named(slug: str) -> Preset:
    if slug not in PRESETS:
        said = {"name": quoted(slug), "presets": ", ".join(PRESETS)}
        raise Refusal(
            _("%(name)s is not a kind of league. Choose from: %(presets)s.") % said, "bad-preset"
        )
    return PRESETS[slug]
