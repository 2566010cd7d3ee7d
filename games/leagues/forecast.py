"""How long a season will take, and whether its deadlines leave room for that."""

from dataclasses import dataclass, replace
from math import ceil, log

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.leagues import pairing
from games.leagues.setup import MOST_DIVISIONS, Format, Setup
from games.players.models import Pace

# Guesses: everyone answers a few times a day, or live within half a minute.
HOURS_A_TURN = 4
MINUTES_A_TURN = 0.5
MARGIN = 1.5
LADDER_DAYS = 90
MONTH_DAYS = 27  # of play, in February
SHORTEST_ROUND = 15  # minutes. The clocks take seven to show that someone is not there.
SHORTER_TARGETS = (20, 15, 10, 5)


def days(count: int) -> str:
    return ngettext("%d day", "%d days", count) % count


def minutes(count: int) -> str:
    return ngettext("%d minute", "%d minutes", count) % count


@dataclass(frozen=True)
class Forecast:
    setup: Setup
    players: int

    @property
    def divisions(self) -> int:
        setup = self.setup
        if setup.divisions or setup.format != Format.ROUND_ROBIN:
            return setup.divisions or 1
        return min(pairing.divisions_needed(self.players, setup.table, setup.open), MOST_DIVISIONS)

    @property
    def _division(self) -> int:
        return ceil(self.players / self.divisions)

    def settled(self, smallest_division: int) -> Setup:
        """The set-up with numbers for what a season must not change its mind about."""
        setup = replace(self.setup, divisions=self.divisions)
        if self.setup.divisions is None:
            # At least a third of a division stays, and a knockout needs its players.
            promote = min(setup.promote, max(smallest_division // 3, 1))
            setup = replace(setup, promote=promote, knockout=min(setup.knockout, smallest_division))
        if setup.format == Format.SWISS:
            # Latecomers can make a club night's field large enough for all its rounds.
            setup = replace(setup, rounds=(setup.night and setup.rounds) or self.rounds)
        if setup.cup:
            setup = replace(setup, knockout=0)
        return replace(setup, minutes=self.round_minutes) if setup.night else setup

    @property
    def matches_each(self) -> int:
        if self.setup.format == Format.SWISS or self.setup.cup:
            return self.rounds
        # At larger tables a smaller division can have more matches.
        sizes = self._division, self.players // self.divisions
        return max(pairing.matches_each(size, self.setup.table) for size in sizes)

    @property
    def rounds(self) -> int:
        setup = self.setup
        if setup.cup:
            return self.rounds_for(self.players)
        if setup.format == Format.SWISS:
            rounds = setup.rounds or min(ceil(log(self.players, 2)) + 1, self.players - 1)
            # Nobody knows beforehand how few will come to a club night.
            return min(rounds, self.players - 1 + self.players % 2) if setup.night else rounds
        if setup.ladder or setup.all_at_once:
            return 1
        return len(pairing.round_robin(self._division, setup.table))

    def rounds_for(self, players: int) -> int:
        """Of a knockout."""
        return len(pairing.bracket(players, self.setup.table, self.setup.match.game.sides))

    @property
    def knockout_rounds(self) -> int:
        """Those that follow the table."""
        return 0 if self.setup.cup else self.rounds_for(self.setup.knockout)

    @property
    def turns(self) -> float:
        options = self.setup.match
        return options.game.expected_turns(options.rules, min(self.setup.table, self.players))

    @property
    def match_minutes(self) -> int:
        return ceil(self.turns * MINUTES_A_TURN)

    @property
    def round_minutes(self) -> int:
        usual = 5 * ceil(self.match_minutes * MARGIN / 5)
        return self.setup.minutes or min(max(usual, SHORTEST_ROUND), 240)

    @property
    def match_days(self) -> int:
        return 1 if self.setup.match.pace == Pace.LIVE else ceil(self.turns * HOURS_A_TURN / 24)

    @property
    def days_needed(self) -> int:
        """For one round, in which a player may have more fixtures than can be open at once."""
        waves = ceil(self.matches_each / self.setup.open) if self.setup.all_at_once else 1
        return self.match_days * waves

    @property
    def round_days(self) -> int:
        if self.setup.monthly:
            return max(MONTH_DAYS // (self.rounds + self.knockout_rounds), 1)
        default = LADDER_DAYS if self.setup.ladder else ceil(self.days_needed * MARGIN)
        return self.setup.days or default

    @property
    def knockout_days(self) -> int:
        return self.round_days if self.setup.cup else ceil(self.match_days * MARGIN)

    @property
    def season_days(self) -> int:
        each = self.round_days if self.setup.ladder else min(self.days_needed, self.round_days)
        return self.rounds * each + self.knockout_rounds * self.match_days

    @property
    def length(self) -> str:
        """Of the whole season."""
        if not self.setup.night:
            return days(self.season_days)
        each = min(self.match_minutes, self.round_minutes)
        return minutes((self.rounds + self.knockout_rounds) * each)

    @property
    def fits(self) -> bool:
        if self.setup.night:
            return self.match_minutes <= self.round_minutes
        return self.days_needed <= self.round_days

    def shorter(self) -> list[tuple[int, "Forecast"]]:
        """The same season to lower targets. A month is no shorter for them."""
        setup = self.setup
        if "target" not in setup.match.game.options or setup.ladder or setup.monthly:
            return []
        targets = SHORTER_TARGETS
        seasons = ((n, Forecast(setup.changed(f"target={n}"), self.players)) for n in targets)
        return [(target, season) for target, season in seasons if season.turns < self.turns]

    def lines(self) -> list[str]:
        setup, night = self.setup, self.setup.night
        said = {
            "match": minutes(self.match_minutes) if night else days(self.match_days),
            "season": self.length,
            "deadline": minutes(self.round_minutes) if night else days(self.round_days),
        }
        if setup.ladder:
            if setup.monthly:
                # Translators: Lengths of time come in the nominative, such as "3 days".
                return [_("Expect about %(match)s a match.") % said]
            return [_("Expect about %(match)s a match, and a season of %(season)s.") % said]
        said |= {"matches": str(self.matches_each), "divisions": str(self.divisions)}
        if setup.cup:
            matches = _("Rounds, with the final: %(matches)s. A match takes about %(match)s.")
        else:
            matches = _("Matches for each player: %(matches)s. A match takes about %(match)s.")
        if night:
            length = _("Expect a night of about %(season)s. A round may take up to %(deadline)s.")
        elif setup.monthly:
            length = _("A first season that starts late in a month runs to the end of the next.")
        else:
            length = _("Expect a season of about %(season)s. A round may take up to %(deadline)s.")
        auto = setup.divisions is None and setup.format == Format.ROUND_ROBIN
        sized = [_("Divisions, with today's members: %(divisions)s.")] if auto else []
        return [line % said for line in (*sized, matches, length)]

    def warnings(self) -> list[str]:
        found = [] if self.fits else [f"{self._tight()} {self._cure()}"]
        if self.setup.match.pace == Pace.LIVE and not (self.setup.ladder or self.setup.night):
            found.append(_("Live fixtures open by themselves: whoever is away loses in minutes."))
        return found

    def _tight(self) -> str:
        said = {"needed": days(self.days_needed), "deadline": days(self.round_days)}
        if self.setup.night:
            said = {"needed": minutes(self.match_minutes), "deadline": minutes(self.round_minutes)}
        text = _(
            "A round needs about %(needed)s but has %(deadline)s, so many matches "
            "will be decided unfinished."
        )
        return text % said

    def _cure(self) -> str:
        if self.setup.night:
            return _("Allow more minutes.")
        if self.setup.monthly:
            return _("A month needs fewer or shorter matches.")
        return (
            _("Lower the target, or allow more days.") if self.shorter() else _("Allow more days.")
        )
