"""The places within reach, against every way in which a small season can end."""

from collections import defaultdict
from itertools import permutations
from random import Random

import pytest
from django.db import transaction
from django.utils import timezone

from games.core.ranking import places
from games.leagues.models import Fixture, Participant
from games.leagues.scoring.reach import reachable
from games.leagues.scoring.standings import champions, standings
from games.leagues.services import draws, members, seasons
from tests.games.leagues.office import BY


def endings(size):
    """For each seat its order, whether it came, and whether it forfeited. None is a void."""
    seats = range(size)
    if size == 1:
        return [[(0, None, False)]]
    orders = [*permutations(seats), (0,) * size, *([(0, 1, 0, 1), (1, 0, 1, 0)] * (size == 4))]
    return [
        *([(order, True, False) for order in each] for each in orders),
        *([(s == away, s != away and None, s == away) for s in seats] for away in seats),
        [(0, False, True)] * size,
        None,
    ]


def end(fixture, parts, ending):
    seats = ending or [(0, None, False)] * len(parts)
    numbers = places([order for order, _came, _forfeited in seats])
    for part, place, (_order, came, forfeited) in zip(parts, numbers, seats, strict=True):
        Participant.objects.filter(pk=part.pk).update(
            place=ending and place, score=10 - place, came=came, forfeited=forfeited
        )
    Fixture.objects.filter(pk=fixture.pk).update(
        outcome="void" if ending is None else "played" if len(parts) > 1 else "bye",
        decided_at=timezone.now(),
        idle=not any(came for _order, came, _forfeited in seats),
    )


def undecided(season):
    """Draws the next round when none is left, as the league would."""
    left = Fixture.objects.filter(round__season=season, outcome="").order_by("pk")
    if not (found := list(left)):
        season.rounds.update(status="closed")
        if following := draws.next_round(season):
            season.rounds.filter(pk=following.pk).update(status="open")
            return list(left.all())
    return found


def explore(season, ranks, fates):
    if not (left := undecided(season)):
        for row in (row for rows in standings(season) for row in rows):
            ranks[row.entry.pk].add(row.rank)
            top = row.rank == 1 == row.entry.division and row.entry in champions(season)
            fates[row.entry.pk].add("title" if top else row.zone)
        return
    parts = list(left[0].participants.all())
    for ending in endings(len(parts)):
        with transaction.atomic():
            end(left[0], parts, ending)
            explore(season, ranks, fates)
            transaction.set_rollback(True)


def check(season):
    claimed, ranks, fates = reachable(season, standings(season)), defaultdict(set), defaultdict(set)
    with transaction.atomic():
        explore(season, ranks, fates)
        transaction.set_rollback(True)
    assert claimed.keys() == ranks.keys()
    for entry, reach in claimed.items():
        assert reach.best <= min(ranks[entry]) <= max(ranks[entry]) <= reach.worst
        assert not reach.sure or fates[entry] == {reach.sure}
    return claimed


def begun(office, names, options):
    """With no match dealt, since the results are written straight in."""
    return seasons.start(seasons.change_setup(office.found(names), BY, options), BY)


def play(season, chance, count):
    for _ in range(count):
        fixture = chance.choice(undecided(season))
        parts = list(fixture.participants.all())
        end(fixture, parts, chance.choice(endings(len(parts))))


@pytest.mark.parametrize(
    ("names", "options", "played", "tries"),
    [
        ("ABCD", "", 4, 1),
        ("ABCD", "points=3,1", 5, 4),
        ("ABCDEF", "divisions=2", 5, 3),
        ("ABCD", "table=3", 3, 2),
        ("ABCDE", "table=4 game=words", 4, 1),
        ("ABC", "format=swiss rounds=3", 4, 2),
        ("ABC", "format=swiss rounds=3 table=3 points=6,1,0", 2, 2),
    ],
)
def test_no_ending_puts_anyone_outside_their_range(office, names, options, played, tries):
    season, chance = begun(office, names, options), Random(options)
    for _ in range(tries):
        with transaction.atomic():
            play(season, chance, played)
            check(season)
            transaction.set_rollback(True)


def result(season, names, **seats):
    for fixture in Fixture.objects.filter(round__season=season, outcome=""):
        parts = list(fixture.participants.all())
        if sorted(map(str, parts)) == sorted(names):
            return end(fixture, parts, [seats[str(part)] for part in parts])
    raise AssertionError(names)


WON, LOST, WALKOVER, AWAY = (0, True, False), (1, True, False), (0, None, False), (1, False, True)


def by_name(season):
    claimed = check(season)
    return {str(e): (str(claimed[e.pk]), claimed[e.pk].sure) for e in season.entries.all()}


def test_a_leader_who_cannot_be_caught_is_sure_of_the_title(office):
    season = begun(office, "ABC", "")
    result(season, "AB", A=WON, B=LOST)
    result(season, "AC", A=WON, C=LOST)
    assert by_name(season) == {"A": ("1", "title"), "B": ("2–3", ""), "C": ("2–3", "")}


def test_promotion_and_relegation_can_be_sure_before_the_end(office):
    season = begun(office, "ABCDEF", "divisions=2")
    result(season, "DE", D=WON, E=LOST)
    result(season, "DF", D=WON, F=LOST)
    result(season, "AC", A=WON, C=LOST)
    result(season, "BC", B=WON, C=LOST)
    result(season, "EF", E=WON, F=LOST)
    found = by_name(season)
    assert (found["C"], found["D"], found["F"]) == (("3", "down"), ("1", "up"), ("3", ""))


def test_points_that_took_no_move_can_still_be_lost(office):
    season = begun(office, "ABCD", "points=6,3")
    result(season, "AB", A=WON, B=LOST)
    result(season, "BC", B=AWAY, C=AWAY)
    result(season, "BD", B=WON, D=AWAY)
    result(season, "CD", C=AWAY, D=AWAY)
    result(season, "AC", A=WALKOVER, C=AWAY)
    assert by_name(season)["A"] == ("1–3", "")


def test_points_held_back_can_still_be_earned(office):
    season = begun(office, "ABCD", "")
    result(season, "AB", A=WALKOVER, B=AWAY)
    result(season, "AC", A=WALKOVER, C=AWAY)
    result(season, "BD", B=LOST, D=WON)
    result(season, "CD", C=LOST, D=WON)
    result(season, "BC", B=WON, C=LOST)
    assert by_name(season)["A"][0] == "1–4"


def test_the_byes_that_even_out_a_late_entry_are_counted(office):
    season = begun(office, "ABCD", "table=3")
    members.join(office.league, office.player("E"))
    *others, last = undecided(season)
    for fixture in others:
        end(fixture, list(fixture.participants.all()), [WON] * 3)
    parts = list(last.participants.all())
    end(last, parts, [WON if str(part) == "E" else LOST for part in parts])
    assert by_name(season)["E"][0] == "1–5"


def test_a_swiss_counts_the_rounds_that_are_not_drawn_yet(office):
    season = begun(office, "AB", "format=swiss rounds=2")
    result(season, "AB", A=WON, B=LOST)
    assert by_name(season) == {"A": ("1–2", ""), "B": ("1–2", "")}
