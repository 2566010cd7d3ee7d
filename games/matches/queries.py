"""Reads. Nothing here gives out a card that its reader may not see."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Generic

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.core.game import Cause, Turn, View
from games.matches.models import UNDER_WAY, Match, Seat, Status, Step
from games.matches.replay import replay
from games.players.models import Pace, Player
from games.players.spelling import told_apart


@dataclass(frozen=True)
class Table(Generic[View, Turn]):
    """A round as one player, or a spectator, sees it."""

    match: Match
    seat: int | None
    round: int
    view: View
    turns: list[tuple[Turn, Cause]]
    until: int  # the step number that shows the round this far
    seal: str

    def closing_step(self, turn: Turn) -> int:
        """The number of that turn's last step."""
        return self.until - 1 - (self.turns[-1][0].last - turn.last)

    def latest(self, least: int) -> list[tuple[Turn, Cause]]:
        """The last so many turns, or more: back to the one that set off those played unasked."""
        unasked = (Cause.LINED_UP, Cause.ONLY_TURN, Cause.FORCED)
        live = (index for index, (_turn, cause) in enumerate(self.turns) if cause not in unasked)
        return self.turns[-max(least, len(self.turns) - max(live, default=0)) :]

    @property
    def unseen(self) -> list[tuple[Turn, Cause]]:
        """The turns from the viewer's own last move on, or since they last left this match."""
        seen = 0 if self.seat is None else self.match.seating[self.seat].seen
        return [(turn, cause) for turn, cause in self.turns if self.closing_step(turn) >= seen]

    @property
    def history(self) -> list[Turn]:
        return [turn for turn, _cause in self.turns]


AnyTable = Table[Any, Any]


def table(
    match: Match,
    player: Player | None = None,
    round_number: int | None = None,
    until: int | None = None,
) -> AnyTable:
    played = replay(match, round_number, until)
    seat = match.seat_of(player)
    number, state = seat.number if seat else None, played.state
    view = state.view(number)
    return Table(match, number, state.round, view, played.turns, played.until, played.round.seal)


def missed(now: AnyTable) -> list[AnyTable]:
    """The earlier rounds whose end is news to the viewer, as they ended, the oldest first."""
    assert now.seat is not None
    seat, rounds = now.match.seating[now.seat], [now]
    while rounds[0].round > 1 and seat.seen < _first_step(rounds[0]):
        rounds.insert(0, table(now.match, seat.player, rounds[0].round - 1))
    return rounds[:-1]


def _first_step(table: AnyTable) -> int:
    return table.until - 1 - table.turns[-1][0].last if table.turns else table.match.step_count


def names(match: Match, width: int | None = None) -> list[str]:
    """A name for each seat, cut to the width. Namesakes are numbered in order of arrival."""
    shown = {seat.pk: cut(str(seat.player), width) for seat in match.seating}
    return list(told_apart(shown).values())


def departure(seat: Seat) -> str:
    """How a seat came to leave its match, in a word or two. Empty while it stays."""
    if not seat.resigned:
        return ""
    cause = seat.steps.order_by("number").values_list("cause", flat=True).last()
    labels: dict[str | None, str] = {Cause.CLOCK: _("timed out"), Cause.ORGANISER: _("removed")}
    return labels.get(cause, _("resigned"))


def cut(name: str, width: int | None) -> str:
    return name if width is None or len(name) <= width else name[: width - 1].rstrip() + "…"


def under_way(player: Player) -> QuerySet[Match]:
    """The player's lobbies and running matches."""
    mine = Match.objects.filter(status__in=UNDER_WAY, seats__player=player, seats__resigned=False)
    return mine.select_related("group").order_by("pk")


def running(player: Player) -> QuerySet[Match]:
    return under_way(player).filter(status=Status.RUNNING)


def waiting_for(player: Player | int) -> QuerySet[Match]:
    return Match.objects.filter(mover=player).select_related("group").order_by("turn_began")


def urgency(match: Match) -> tuple[object, ...]:
    """Live clocks first, then by when the time runs out. Those with no running clock come last."""
    timed = match.runs_from is not None and match.pace != Pace.OPEN
    # An alarm is set until the time has run out.
    deadline = match.wake_at + match.alarm if match.wake_at and match.alarm is not None else None
    return not timed, match.pace != Pace.LIVE, deadline or match.turn_began, match.pk


def find(pk: int) -> Match | None:
    return Match.objects.filter(pk=pk).select_related("group").first()


def with_seats(pks: Collection[int]) -> dict[int, Match]:
    """Matches with their groups, seats and players, in one statement if all have a seat."""
    found: dict[int, Match] = {}
    seats = Seat.objects.filter(match__in=pks).select_related("player", "match__group")
    for seat in sorted(seats, key=lambda seat: (seat.number or 0, seat.pk)):
        if seat.match_id not in found:
            found[seat.match_id], seat.match.seating = seat.match, []
        seat.match = found[seat.match_id]
        seat.match.seating.append(seat)
    return found | Match.objects.in_bulk(set(pks) - found.keys())


def last_step(player: Player) -> Step | None:
    """The latest step that the player made themselves, in any match."""
    steps = Step.objects.filter(seat__player=player, cause=Cause.PLAYER)
    return steps.select_related("round").order_by("-pk").first()
