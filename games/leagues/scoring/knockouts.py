"""A knockout's bracket: who met whom, who went on, and how far each has got."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.core.game import AnyGame
from games.core.ranking import places
from games.leagues.models import Fixture, Outcome, Participant, Round, Season, sides_of
from games.leagues.scoring.parts import AnyPart, Part, by_fixture, opponents


@dataclass(frozen=True)
class Tie:
    """One table of a knockout, or a bye."""

    outcome: str
    parts: list[Part]  # partners side by side
    through: frozenset[int]  # entries; none until it is decided
    line: int  # in a cup its slot, and otherwise the best seed at the table

    @property
    def entries(self) -> set[int]:
        return {part.entry_id for part in self.parts}

    @property
    def bye(self) -> bool:
        return len(self.parts) == 1

    def figure(self, part: Part) -> str:
        """What stands beside their name. A ruling's places need not follow the scores."""
        if self.bye or part.forfeited:
            return str(Outcome.BYE.label if self.bye else Outcome.FORFEIT.label)
        scored = self.outcome in (Outcome.PLAYED, Outcome.DEADLINE) and part.score is not None
        return str(part.score) if scored else ""


@dataclass(frozen=True)
class Stage:
    round: Round
    ties: list[Tie]

    def leading_to(self, *later: Tie) -> list[Tie]:
        entries = {pk for tie in later for pk in tie.entries}
        return [tie for tie in self.ties if tie.entries & entries]


def going_on(game: AnyGame, table: list[AnyPart], seeds: Mapping[int, int]) -> list[AnyPart]:
    """The winner, with their partner. A tie or a void goes to the better seed."""
    standing = [part for part in table if not part.forfeited]
    if not standing:
        return []
    best = min(standing, key=lambda each: (each.place or 0, seeds[each.entry_id]))
    beaten = opponents(best, sides_of(game, table))
    return [part for part in standing if part.place == best.place and part not in beaten]


def bracket(season: Season) -> list[Stage]:
    """The published rounds. A tie stands beside the others whose winners met in the next round."""
    published = season.rounds.filter(knockout=True).exclude(status=Round.Status.DRAFT)
    if not (stages := {each.pk: Stage(each, []) for each in published.order_by("number")}):
        return []
    game, fixtures = season.setup.match.game, Fixture.objects.filter(round__in=stages)
    seeds = {pk: seed or 0 for pk, seed in season.entries.values_list("pk", "seed")}
    facts = {row[0]: row[1:] for row in fixtures.values_list("pk", "round", "outcome", "slot")}
    for table in by_fixture(Participant.objects.filter(fixture__round__in=stages)):
        of_round, outcome, slot = facts[table[0].fixture_id]
        through = frozenset(part.entry_id for part in going_on(game, table, seeds) if outcome)
        parts = [part for side in sides_of(game, table) for part in side]
        line = min(seeds[part.entry_id] for part in table) if slot is None else slot
        stages[of_round].ties.append(Tie(outcome, parts, through, line))
    later: list[Tie] = []
    for stage in reversed(stages.values()):
        _line_up(stage.ties, later)
        later = stage.ties
    return list(stages.values())


def _line_up(ties: list[Tie], later: list[Tie]) -> None:
    at = {part.entry_id: n for n, part in enumerate(part for tie in later for part in tie.parts)}
    ties.sort(key=lambda tie: (min(at.get(pk, len(at)) for pk in tie.entries), tie.line))


def placings(stages: list[Stage]) -> dict[int, int]:
    """By entry. Those still in share first place, and those who fell in one round share theirs.

    Only the last table's losers are told apart, by their places at it.
    """
    orders: dict[int, tuple[int, bool, int]] = {}
    for depth, stage in enumerate(stages):
        for tie in stage.ties:
            for part in tie.parts:
                out = bool(tie.outcome) and part.entry_id not in tie.through
                final = out and len(stage.ties) == 1
                orders[part.entry_id] = -depth, out, (part.place or 0) if final else 0
    return dict(zip(orders, places(list(orders.values())), strict=True))
