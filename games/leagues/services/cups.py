"""Who takes which place in a cup's bracket."""

from games.leagues import pairing
from games.leagues.models import Entry, Participant, Round, Season
from games.leagues.scoring.standings import winners


def plan(season: Season) -> list[list[pairing.Table]]:
    setup = season.setup
    return pairing.bracket(season.entries.count(), setup.table, setup.match.game.sides)


def lines_after(season: Season, last: Round | None) -> dict[int, Entry]:
    """Who holds each line now. One that nobody won, or whose winner has left, stays empty."""
    if last is None:
        return {entry.seed or 0: entry for entry in season.entries.all()}
    tables = plan(season)[last.number - 1]
    parts = Participant.objects.filter(fixture__round=last)
    slot_of = dict(parts.values_list("entry", "fixture__slot"))
    free = [iter(table) for table in tables]
    held = {next(free[slot_of[entry.pk] or 0]): entry for entry in winners(last)}
    return {line: entry for line, entry in held.items() if not entry.withdrawn}
