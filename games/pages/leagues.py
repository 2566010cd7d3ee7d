"""What a league's page shows."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, TypeVar

from django.http import Http404
from django.utils.safestring import SafeString

from games.common import phrases
from games.leagues.models import League, Round, Season
from games.leagues.scoring import titles
from games.leagues.scoring.reach import Reach, reachable
from games.leagues.scoring.standings import Row, standings
from games.leagues.scoring.tally import Tally
from games.leagues.services.rounds import deadline_now
from games.pages import brackets, fixtures, people
from games.pages.catalogue import DISPLAYS
from games.pages.people import People, Person

MOST_CROSSED = 20  # players in a table of who placed above whom

Numbered = TypeVar("Numbered", Season, Round)


@dataclass(frozen=True)
class Line:
    person: Person
    row: Row
    reach: Reach | None


@dataclass(frozen=True)
class Division:
    lines: list[Line]
    cross: list[tuple[Person, list[Tally]]]


def context(
    league: League, season_number: int | None, round_number: int | None, page: int | None
) -> dict[str, Any]:
    named = people.of(league)
    seasons = list(league.seasons.order_by("number"))
    played = [each for each in seasons if each.status != Season.Status.SIGN_UP]
    season = _chosen(played, season_number)
    shown: dict[str, Any] = {
        "league": league,
        "season": season,
        "signing_up": next((each for each in seasons if each not in played), None),
    }
    if season is None:
        active = league.active_members.order_by("pk")
        return shown | {"members": [named[pk] for pk in active.values_list("player", flat=True)]}
    winners: defaultdict[Season, list[SafeString]] = defaultdict(list)
    for entry in titles.of_league(league):
        winners[entry.season].append(named[entry.player_id].link)
    crowned = {each: phrases.listed(links[:5]) for each, links in winners.items()}
    rounds = list(season.rounds.exclude(status=Round.Status.DRAFT).order_by("number"))
    current = _chosen(rounds, round_number)
    is_open = current and current.status == Round.Status.OPEN
    return shown | {
        **_tables(season, named),
        **fixtures.context(fixtures.published(league).filter(round=current), named, page),
        "champions": crowned.get(season),
        "seasons": [(each, crowned.get(each)) for each in reversed(played)],
        "rounds": rounds,
        "round": current,
        "deadline": deadline_now(current) if current and is_open else None,
    }


def _chosen(among: list[Numbered], number: int | None) -> Numbered | None:
    """The one with that number, or by default the latest."""
    found = [each for each in among if number in (None, each.number)]
    if number is not None and not found:
        raise Http404
    return found[-1] if found else None


def _tables(season: Season, named: People) -> dict[str, Any]:
    setup, divisions = season.setup, []
    tables = [] if setup.cup else standings(season)
    reaches = reachable(season, tables)
    for rows in tables:
        lines = [Line(named[row.entry.player_id], row, reaches.get(row.entry.pk)) for row in rows]
        crossed = lines if len(rows) <= MOST_CROSSED and any(row.against for row in rows) else []
        cross = [(line.person, [line.row.against[other] for other in rows]) for line in crossed]
        divisions.append(Division(lines, cross))
    return {
        "setup": setup,
        "facts": [
            setup.format_name,
            *DISPLAYS[setup.match.game.name].facts(setup.match.rules, setup.table),
        ],
        "divisions": divisions,
        "reaches": bool(reaches),
        "bracket": brackets.of(season, named),
        "crossed": any(division.cross for division in divisions),
        "zones": sorted({line.row.zone for each in divisions for line in each.lines} - {""})[::-1],
    }
