"""What a player's page shows. It knows only the matches of one league."""

from dataclasses import dataclass
from itertools import chain, groupby
from math import ceil, floor
from typing import Any

from games.leagues.models import League, Member, Outcome, Participant, sides_of
from games.leagues.scoring import ratings, titles
from games.leagues.scoring.parts import opponents
from games.leagues.scoring.standings import rating_of
from games.leagues.scoring.tally import Record
from games.pages import fixtures, people

MOST_DOTS = 30
MOST_PLOTTED = 100


@dataclass(frozen=True)
class Plot:
    # As text, since a template would write numbers with the reader's decimal comma.
    points: list[tuple[str, str]]
    levels: list[tuple[int, str]]

    @property
    def line(self) -> str:
        return " ".join(map(",".join, self.points))

    @property
    def dots(self) -> list[tuple[str, str]]:
        return self.points if len(self.points) <= MOST_DOTS else self.points[-1:]


def plot(values: list[int]) -> Plot:
    """Of two values or more, on a scale of round numbers."""
    spread = max(values) - min(values)
    step = next((each for each in (10, 20, 50, 100, 200, 500) if spread <= 4 * each), 1000)
    low = floor(min(values) / step) * step
    high = max(ceil(max(values) / step) * step, low + step)

    def height(value: int) -> str:
        return f"{100 * (high - value) / (high - low):.1f}"

    return Plot(
        [(f"{100 * n / (len(values) - 1):.1f}", height(value)) for n, value in enumerate(values)],
        [(level, height(level)) for level in range(low, high + 1, step)],
    )


def context(league: League, member: Member, page: int | None) -> dict[str, Any]:
    named = people.of(league)
    own = fixtures.published(league).filter(participants__player=member.player)
    decided = own.exclude(outcome__in=("", Outcome.VOID, Outcome.BYE))
    parts = Participant.objects.filter(fixture__in=decided).select_related("fixture")
    record, results = Record[int](), []
    parts = parts.order_by("fixture__decided_at", "fixture")
    for _fixture, table in groupby(parts, lambda part: part.fixture_id):
        teams = sides_of(league.setup.match.game, table)
        mine = next(each for each in chain(*teams) if each.player_id == member.player_id)
        met = {other.player_id: other.place for other in opponents(mine, teams)}
        record.add(mine.place, met, present=mine.present)
        results.append(mine)
    rivals = sorted(record.against.items(), key=lambda pair: -pair[1].matches)
    return {
        "league": league,
        "person": named[member.player_id or 0],
        "rated": None if member.mu is None else rating_of(member),
        "deducted": league.rating_deductions.get(member.player_id or 0),
        "titles": titles.of_league(league).filter(player=member.player),
        "played": record.played,
        "won": record.wins,
        "score": sum(part.score or 0 for part in results),
        "rivals": [(named[rival], tally) for rival, tally in rivals],
        "rating": _rating([part for part in results if part.mu is not None]),
    } | fixtures.context(own, named, page)


def _rating(rated: list[Participant]) -> dict[str, Any] | None:
    if not rated:
        return None
    values = [ratings.NEWCOMER, *map(ratings.shown, rated)][-MOST_PLOTTED - 1 :]
    history = [
        (part.fixture.decided_at, after, f"{after - before:+}".replace("-", "−"))
        for part, before, after in zip(rated[-MOST_PLOTTED:], values, values[1:], strict=False)
    ]
    return {
        "plot": plot(values),
        "history": history[::-1],
        "first": values[0],
        "now": values[-1],
        "low": min(values),
        "high": max(values),
    }
