"""How long a season will take, and whether its deadlines leave room for that."""

from collections import Counter
from dataclasses import dataclass
from math import ceil, log

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.leagues.pairing import knockout, round_robin
from games.leagues.setup import Format, Setup
from games.players.models import Pace

# A guess: everyone answers a few times a day.
HOURS_A_TURN = 4
MARGIN = 1.5
LADDER_DAYS = 90
SHORTER_TARGETS = (20, 15, 10, 5)


def days(count: int) -> str:
    return ngettext("%d day", "%d days", count) % count


@dataclass(frozen=True)
class Forecast:
    setup: Setup
    players: int

    @property
    def _schedule(self) -> list[list[tuple[int, ...]]]:
        return round_robin(ceil(self.players / self.setup.divisions), self.setup.table)

    @property
    def matches_each(self) -> int:
        if self.setup.format == Format.SWISS:
            return self.rounds
        seated = Counter(
            player for tables in self._schedule for table in tables for player in table
        )
        return max(seated.values())

    @property
    def rounds(self) -> int:
        setup = self.setup
        if setup.format == Format.SWISS:
            return setup.rounds or min(ceil(log(self.players, 2)) + 1, self.players - 1)
        return len(self._schedule) if not setup.ladder and setup.schedule == "rounds" else 1

    @property
    def turns(self) -> float:
        options = self.setup.match
        return options.game.expected_turns(options.rules, min(self.setup.table, self.players))

    @property
    def match_days(self) -> int:
        return 1 if self.setup.match.pace == Pace.LIVE else ceil(self.turns * HOURS_A_TURN / 24)

    @property
    def days_needed(self) -> int:
        """For one round, in which a player may have more fixtures than can be open at once."""
        together = self.setup.format == Format.ROUND_ROBIN and self.setup.schedule == "together"
        return self.match_days * (ceil(self.matches_each / self.setup.open) if together else 1)

    @property
    def round_days(self) -> int:
        default = LADDER_DAYS if self.setup.ladder else ceil(self.days_needed * MARGIN)
        return self.setup.days or default

    @property
    def knockout_days(self) -> int:
        return ceil(self.match_days * MARGIN)

    @property
    def knockout_rounds(self) -> int:
        game, left, rounds = self.setup.match.game, self.setup.knockout, 0
        while left > 1:
            drawn = knockout(range(left), self.setup.table)
            winning = (game.sides(len(table))[0] for table in drawn.tables)
            left, rounds = len(drawn.byes) + sum(map(len, winning)), rounds + 1
        return rounds

    @property
    def season_days(self) -> int:
        each = self.round_days if self.setup.ladder else min(self.days_needed, self.round_days)
        return self.rounds * each + self.knockout_rounds * self.match_days

    @property
    def fits(self) -> bool:
        return self.days_needed <= self.round_days

    def shorter(self) -> list[tuple[int, "Forecast"]]:
        """The same season to lower targets."""
        setup = self.setup
        targets = (
            SHORTER_TARGETS if "target" in setup.match.game.options and not setup.ladder else ()
        )
        seasons = ((n, Forecast(setup.changed(f"target={n}"), self.players)) for n in targets)
        return [(target, season) for target, season in seasons if season.turns < self.turns]

    def lines(self) -> list[str]:
        said = {"match": days(self.match_days), "season": days(self.season_days)}
        if self.setup.ladder:
            return [_("Expect about %(match)s a match, and a season of %(season)s.") % said]
        said |= {"matches": str(self.matches_each), "deadline": days(self.round_days)}
        return [
            _("Matches for each player: %(matches)s. A match takes about %(match)s.") % said,
            _("Expect a season of about %(season)s. A round may take up to %(deadline)s.") % said,
        ]

    def warnings(self) -> list[str]:
        said = {"needed": days(self.days_needed), "deadline": days(self.round_days)}
        found = []
        if not self.fits:
            tight = _(
                "A round needs about %(needed)s but has %(deadline)s, so many matches "
                "will be decided unfinished."
            )
            cure = (
                _("Lower the target, or allow more days.")
                if self.shorter()
                else _("Allow more days.")
            )
            found.append(f"{tight % said} {cure}")
        if self.setup.match.pace == Pace.LIVE and not self.setup.ladder:
            found.append(_("Live fixtures open by themselves: whoever is away loses in minutes."))
        return found
