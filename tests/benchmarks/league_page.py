"""The CPU time of the admin's page for a league of 1,000 members in mid-season.

pytest -s tests/benchmarks/league_page.py
"""

import time
from random import Random
from statistics import median

import pytest
from django.utils import timezone

from games.leagues.models import Fixture, Member, Participant
from games.leagues.services import runner, seasons
from games.players.models import Player
from tests.games.leagues.office import BY, signed_in

MEMBERS, SWISS_ROUNDS_PLAYED = 1000, 5


def decide(fixtures, random):
    """Stores results as played, without the matches behind them."""
    parts = list(Participant.objects.filter(fixture__in=fixtures).order_by("fixture", "seat"))
    for pair in zip(parts[::2], parts[1::2], strict=True):
        for place, part in enumerate(random.sample(pair, 2), 1):
            part.place, part.score, part.came = place, random.randrange(40), True
            part.mu, part.sigma = random.uniform(20, 30), 6
    Participant.objects.bulk_update(parts, ["place", "score", "came", "mu", "sigma"], 200)
    Fixture.objects.filter(pk__in=fixtures).update(outcome="played", decided_at=timezone.now())


@pytest.mark.parametrize("options", ["format=swiss", "calendar=monthly divisions=auto"])
def test_league_page(office, options):
    league, random = office.found([]), Random(1)
    players = Player.objects.bulk_create(
        Player(name=f"Player {n}", telegram_id=100 + n, reach="open") for n in range(MEMBERS)
    )
    Member.objects.bulk_create(Member(league=league, player=p, status="active") for p in players)
    season = seasons.start(seasons.change_setup(league, BY, options), BY)
    undecided = Fixture.objects.filter(outcome="").order_by("pk").values_list("pk", flat=True)
    if "swiss" in options:
        for _ in range(SWISS_ROUNDS_PLAYED):
            decide(list(undecided.all()), random)
            runner.close_round(season.current_round, BY)
    else:
        decide(list(undecided)[::2], random)
    office.run()
    client, times = signed_in(office.organiser), []
    for _ in range(9):
        began = time.process_time()
        assert client.get(f"/admin/leagues/league/{league.pk}/change/").status_code == 200
        times.append(1000 * (time.process_time() - began))
    results = Fixture.objects.exclude(outcome="").count()
    running = undecided.exclude(match=None).count()
    print(f"\n{options}: {results} results, {running} running: {median(times):.0f} ms")
