"""A knockout as a tree: the latest round's tables, each with those that led to it."""

from dataclasses import dataclass

from games.leagues.models import Round, Season
from games.leagues.scoring import knockouts
from games.leagues.scoring.knockouts import Stage, Tie
from games.pages.people import People, Person

# Tables. What does not fit is among the fixtures, round by round.
WIDEST_EARLIER, MOST_LATEST = 16, 128


@dataclass(frozen=True)
class Branch:
    seats: list[tuple[Person, str, bool]]  # with their figure, and whether they went on
    decided: bool
    feeders: list["Branch"]


@dataclass(frozen=True)
class Bracket:
    rounds: list[Round]
    branches: list[Branch]
    more: int


def of(season: Season, named: People) -> Bracket | None:
    if not (stages := knockouts.bracket(season)):
        return None
    *earlier, latest = stages
    earlier = [stage for stage in earlier if len(stage.ties) <= WIDEST_EARLIER]
    branches = [_branch(tie, earlier, named) for tie in latest.ties[:MOST_LATEST]]
    rounds = [stage.round for stage in (*earlier, latest)]
    return Bracket(rounds, branches, len(latest.ties) - len(branches))


def _branch(tie: Tie, earlier: list[Stage], named: People) -> Branch:
    seats = [(named[p.player_id], tie.figure(p), p.entry_id in tie.through) for p in tie.parts]
    feeders = earlier[-1].leading_to(tie) if earlier else []
    return Branch(seats, bool(tie.outcome), [_branch(f, earlier[:-1], named) for f in feeders])
