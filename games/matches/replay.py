"""From stored deals and steps to positions and records. All that is here holds hidden cards."""

from dataclasses import dataclass

from django.db.models import Prefetch

from games import red7
from games.matches.models import Cause, Match, Round, Step
from games.red7.cards import ALL_CARDS
from games.red7.history import Turn, play_through
from games.red7.record import Json, read_deal


@dataclass(frozen=True)
class Replay:
    round: Round
    state: red7.Match
    turns: list[tuple[Turn, Cause]]
    until: int


def replay(match: Match, round_number: int | None = None, until: int | None = None) -> Replay:
    """A round, by default the latest, as it stood before step number `until`."""
    *earlier, current = match.rounds.order_by("number")[:round_number]
    deal = read_deal(current.deal)
    seats = range(len(deal.hands))
    # A real deal holds every card still in play, and a palette for every player.
    standing = red7.Standing(
        scores=tuple(sum(each.points for each in earlier if each.winner == seat) for seat in seats),
        resigned=frozenset(seat for seat in seats if not deal.palettes[seat]),
        scored=ALL_CARDS.difference(deal.cards),
    )
    # Stopping at the step count that came with the match row keeps a reader's picture whole.
    rows = current.steps.filter(number__lt=match.step_count if until is None else until)
    steps = list(rows.order_by("number").values_list("text", "cause", "number"))
    state, turns = play_through(
        red7.Match.at_round(current.number, match.options.rules, standing, deal),
        (red7.Step.parse(text) for text, *_ in steps),
    )
    caused = [(turn, Cause(steps[turn.last][1])) for turn in turns]
    return Replay(current, state, caused, steps[-1][2] + 1 if steps else 0)


def record(match: Match) -> Json:
    steps = Prefetch("steps", Step.objects.order_by("number"))
    rounds = tuple(
        red7.Round(
            read_deal(each.deal),
            tuple(red7.Step.parse(s.text) for s in each.steps.all()),
            each.seal,
        )
        for each in match.rounds.order_by("number").prefetch_related(steps)
    )
    players = tuple(str(seat.player) for seat in match.seating)
    chat = match.group.telegram_id if match.group else None
    written = red7.Record(
        match.options.rules, players, rounds, match.salt if match.ended_at else ""
    ).to_json()
    return written | {"id": match.pk, "chat": chat}
