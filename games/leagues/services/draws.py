"""Who plays whom: making a season's rounds and fixtures. The caller holds the league's lock."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import cycle, groupby, islice, zip_longest

from django.db.models import Count, Max
from django.utils import timezone

from games.leagues import pairing
from games.leagues.forecast import Forecast
from games.leagues.models import Entry, Fixture, Outcome, Participant, Round, Season
from games.leagues.scoring.standings import standings, winners
from games.leagues.services import acts, cups, results
from games.leagues.setup import Format

# Rows to a statement. While Django writes one, PostgreSQL counts the transaction as idle.
BATCH = 1000


def add_fixtures(
    to_round: Round, tables: Iterable[Sequence[Entry]], slots: Iterable[int] = ()
) -> list[Fixture]:
    """A table of one is a bye."""
    tables = list(tables)
    made = (Fixture(round=to_round, slot=slot) for _, slot in zip_longest(tables, slots))
    fixtures = Fixture.objects.bulk_create(made, BATCH)
    parts = (
        Participant(fixture=fixture, entry=entry, player_id=entry.player_id, seat=seat)
        for fixture, table in zip(fixtures, tables, strict=True)
        for seat, entry in enumerate(table)
    )
    Participant.objects.bulk_create(parts, BATCH)
    return fixtures


def _new_round(season: Season, days: int, *, to_go: int | None = None) -> Round:
    last = season.rounds.aggregate(last=Max("number", default=0))["last"]
    return season.rounds.create(number=last + 1, days=days, knockout=bool(to_go), to_go=to_go)


def _forecast(season: Season) -> Forecast:
    return Forecast(season.setup, season.entries.count())


def first_rounds(season: Season, divisions: list[list[Entry]]) -> None:
    """All the rounds of a round robin, a ladder's one, or the first of a Swiss or a cup."""
    setup, days = season.setup, _forecast(season).round_days
    if setup.cup:
        _cup(season, None)
        return
    if setup.format == Format.SWISS:
        swiss(_new_round(season, days))
        return
    rounds = [_new_round(season, days)]
    for entries in () if setup.ladder else divisions:
        schedule = pairing.round_robin(len(entries), setup.table, setup.match.game.sides)
        for index, tables in enumerate(schedule):
            if setup.schedule == "rounds" and index == len(rounds):
                rounds.append(_new_round(season, days))
            seated = [[entries[player] for player in table] for table in tables]
            add_fixtures(rounds[index if setup.schedule == "rounds" else 0], seated)


def swiss(draft: Round) -> None:
    """Pairs the round, or pairs it again."""
    draft.fixtures.all().delete()
    season = draft.season
    rows = [row for row in standings(season)[0] if not row.entry.withdrawn]
    tables = _tables(season)
    paired = pairing.swiss(
        ranked=[row.entry.pk for row in rows],
        points={row.entry.pk: float(row.points) for row in rows},
        table=season.setup.table,
        played=[table for table in tables if len(table) > 1],
        byes=Counter(table[0] for table in tables if len(table) == 1),
        rounds_after=max((season.setup.rounds or 0) - draft.number, 0),
        sides=season.setup.match.game.sides,
    )
    _add_pairing(draft, paired, [row.entry for row in rows])


def _tables(season: Season) -> list[list[int]]:
    """The entries of each fixture so far, in seat order."""
    parts = Participant.objects.filter(fixture__round__season=season).order_by("fixture", "seat")
    seated = groupby(parts.values_list("fixture", "entry"), lambda each: each[0])
    return [[entry for _, entry in table] for _, table in seated]


def _with_new_partners(season: Season, tables: list[pairing.Table]) -> list[pairing.Table]:
    return pairing.new_partners(tables, _tables(season), season.setup.match.game.sides)


def pair_again(season: Season) -> None:
    """After the field of a Swiss has changed. Adjustments are lost, so the organisers are told."""
    drafts = season.rounds.filter(status=Round.Status.DRAFT, knockout=False)
    for draft in drafts if season.setup.format == Format.SWISS else ():
        swiss(draft)
        told = season.league.organisers.all()
        acts.record(season.league, "paired-again", acts.ITSELF, told, round=draft.number)


def _add_pairing(draft: Round, paired: pairing.Pairing, entries: list[Entry]) -> None:
    entry = {each.pk: each for each in entries}
    tables = [*paired.tables, *([bye] for bye in paired.byes)]
    add_fixtures(draft, ([entry[pk] for pk in table] for table in tables))


def next_round(season: Season) -> Round | None:
    """Draws what follows the season's last round, unless the season is played out."""
    last, setup = season.rounds.latest("number"), season.setup
    if setup.cup:
        return _cup(season, last)
    if last.knockout:
        return _knockout(season, winners(last))
    all_met = setup.night and last.number >= _forecast(season).rounds
    enough = season.entries.filter(withdrawn=False).count() > 1 and not all_met
    if setup.format == Format.SWISS and enough and last.number < (setup.rounds or 0):
        draft = _new_round(season, last.days)
        swiss(draft)
        return draft
    if setup.format == Format.ROUND_ROBIN:
        _even_out(season, last)
    seeds = [row.entry for row in standings(season)[0][: setup.knockout] if row.rank]
    for seed, entry in enumerate(seeds, 1):
        entry.seed = seed
        entry.save()
    return _knockout(season, seeds)


def _knockout(season: Season, seeds: list[Entry]) -> Round | None:
    seeds = [entry for entry in seeds if not entry.withdrawn]
    if len(seeds) < 2:
        return None
    forecast = _forecast(season)
    draft = _new_round(season, forecast.knockout_days, to_go=forecast.rounds_for(len(seeds)))
    drawn = pairing.knockout([entry.pk for entry in seeds], season.setup.table)
    tables = _with_new_partners(season, drawn.tables)
    _add_pairing(draft, pairing.Pairing(tables, drawn.byes), seeds)
    return draft


def _cup(season: Season, last: Round | None) -> Round | None:
    held = cups.lines_after(season, last)
    if len(held) < 2:
        return None
    ahead = cups.plan(season)[last.number if last else 0 :]
    draft = _new_round(season, _forecast(season).knockout_days, to_go=len(ahead))
    reached = {
        slot: seated
        for slot, table in enumerate(ahead[0])
        if (seated := tuple(held[line].pk for line in table if line in held))
    }
    entry = {each.pk: each for each in held.values()}
    tables = _with_new_partners(season, list(reached.values()))
    add_fixtures(draft, ([entry[pk] for pk in table] for table in tables), reached)
    return draft


def _even_out(season: Season, last: Round) -> None:
    """Whoever had fewer fixtures than others in their division gets a bye for each."""
    entries = season.entries.filter(withdrawn=False).annotate(fixtures=Count("participants"))
    for _, division in groupby(entries.order_by("division"), lambda entry: entry.division):
        counted = list(division)
        most = max(entry.fixtures for entry in counted)
        short = [[entry] for entry in counted for _ in range(most - entry.fixtures)]
        for bye in add_fixtures(last, short):
            results.decide(season.league, bye, Outcome.BYE, list(bye.participants.all()))


def rounds_with_time(season: Season) -> list[Round]:
    """The rounds in which a late entry could still play a match to its end."""
    rounds = season.rounds.filter(knockout=False).exclude(status=Round.Status.CLOSED)
    needed = timedelta(days=_forecast(season).match_days)
    return [
        each
        for each in rounds.order_by("number")
        if each.deadline is None
        or each.deadline - timezone.now() >= min(needed, timedelta(days=each.days) / 2)
    ]


def takes_newcomers(season: Season) -> bool:
    """A club night's latecomers check in instead."""
    current, setup = season.current_round, season.setup
    if current is None or current.knockout or setup.night:
        return False
    if setup.format == Format.ROUND_ROBIN:
        return bool(rounds_with_time(season)) and not (setup.monthly and _lowest_is_full(season))
    last_of_swiss = setup.format == Format.SWISS and current.number == setup.rounds
    return not last_of_swiss or current.status == Round.Status.DRAFT


def _lowest_is_full(season: Season) -> bool:
    """Whether one more would give someone more fixtures than can be open at once."""
    lowest = season.entries.filter(division=season.setup.divisions or 1, withdrawn=False)
    fixtures = lowest.annotate(fixtures=Count("participants")).values_list("fixtures", flat=True)
    return max(fixtures, default=0) >= season.setup.open


def admit(entry: Entry) -> None:
    """Fits a late entry into the rounds that are still to be played."""
    season, setup = entry.season, entry.season.setup
    rounds = rounds_with_time(season)
    pair_again(season)
    if setup.format == Format.ROUND_ROBIN:
        division = season.entries.filter(division=entry.division, withdrawn=False)
        others = list(division.exclude(pk=entry.pk).order_by("pk"))
        size, opponents = min(setup.table - 1, len(others)), cycle(other.pk for other in others)
        tables = []
        for index in range(-(-len(others) // size) if others else 0):
            table = list(islice(opponents, size))
            table.insert(index % (size + 1), entry.pk)
            tables.append(tuple(table))
        entries = {each.pk: each for each in (entry, *others)}
        for seated, each_round in zip(_with_new_partners(season, tables), cycle(rounds)):
            add_fixtures(each_round, [[entries[pk] for pk in seated]])
