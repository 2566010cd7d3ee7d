"""The database's counts, against counts made here from the results as they were made up."""

from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bot.screens import group_standings
from games.core.ranking import places
from games.leagues.scoring import counts
from games.leagues.scoring.stats import stats
from games.players.models import Group, Player
from tests.games.leagues.scoring.history import finished, people

pytestmark = pytest.mark.django_db


class Past:
    """Both games at every table size, with shared places, computers and cancellations."""

    def __init__(self):
        self.people, self.random = people(*"ABCDE"), Random(5)
        self.computer = Player.objects.create(level="easy")
        self.here, self.there = (Group.objects.create(telegram_id=-n) for n in (1, 2))
        self.results, self.days = [], 100

    def add(self, count, group, game):
        results = [self._result() for _ in range(count)]
        self.days -= 1
        matches = finished(results, group, game, timedelta(days=self.days))
        self.results += zip(matches, results, strict=True)

    def _result(self):
        table = self.random.sample([*self.people, self.computer], self.random.randint(2, 4))
        ranked = places([self.random.randrange(3) for _ in table])
        cancelled = self.random.random() < 0.1
        return dict.fromkeys(table) if cancelled else dict(zip(table, ranked, strict=True))

    def leads(self, group=None, until=None):
        """For each seat that counts: its player, the table, and their lead over each opponent."""
        for match, result in self.results[:until]:
            if self.computer in result or None in result.values():
                continue
            if group and match.group != group:
                continue
            table = list(result)
            for seat, player in enumerate(table):
                pairs = match.game == "words" and len(table) == 4
                rivals = table[1 - seat % 2 :: 2] if pairs else set(table) - {player}
                yield player, table, {rival: result[rival] - result[player] for rival in rivals}

    def scores(self, group):
        played, wins = Counter(), Counter()
        for player, _table, leads in self.leads(group):
            played[player.pk] += 1
            wins[player.pk] += min(leads.values()) > 0
        return {pk: (wins[pk], played[pk]) for pk in played}


@pytest.fixture
def past():
    past = Past()
    for group in past.here, past.there, None, past.here:
        for game in "red7", "words":
            past.add(25, group, game)
    return past


def test_a_groups_scores_match_an_independent_count(past):
    assert counts.of_group(past.here) == past.scores(past.here)


@pytest.mark.parametrize("in_group", [True, False])
def test_a_players_record_matches_an_independent_count(past, in_group):
    group = past.here if in_group else None
    for player in past.people:
        found = stats(player, group)
        assert (found.wins, found.played) == past.scores(group)[player.pk]
        own = [leads for who, _table, leads in past.leads(group) if who == player]
        for rival in set(past.people) - {player}:
            met, tally = [leads[rival] for leads in own if rival in leads], found.against[rival]
            expected = sum(n > 0 for n in met), met.count(0), sum(n < 0 for n in met)
            assert (tally.above, tally.level, tally.below) == expected


def test_the_running_score_is_as_it_stood_after_each_match(past):
    for until, (match, result) in list(enumerate(past.results, 1))[::2]:
        found, players = counts.after(match, match.group), list(result)
        if past.computer in result or None in result.values():
            assert found is None
            continue
        played, wins = Counter(), Counter()
        for player, table, leads in past.leads(match.group, until):
            if len(players) == 2:
                leads = {rival: lead for rival, lead in leads.items() if rival in players}
            if leads and (len(players) == 2 or set(table) == set(players)):
                played[player] += 1
                wins[player] += min(leads.values()) > 0
        assert (found.matches, found.wins) == (played[players[0]], tuple(map(wins.get, players)))


def test_ten_thousand_matches_take_as_many_queries_as_ten():
    past = Past()
    ann, bob, cat = past.people[:3]

    def queries():
        last = finished([{ann: 1, bob: 2}, {ann: 1, bob: 2, cat: 3}], past.here)
        past.results += [(match, {s.player: s.place for s in match.seating}) for match in last]
        with CaptureQueriesContext(connection) as made:
            group_standings.screen(past.here, ann.pk)
            stats(bob, None, ann)
            for match in last:
                counts.after(match, past.here)
        return len(made)

    past.add(8, past.here, "words")
    few = queries()
    past.add(9988, past.here, "words")
    # PostgreSQL cannot see by itself that an open transaction has filled the tables.
    connection.cursor().execute("ANALYZE")
    assert queries() == few
    assert counts.of_group(past.here) == past.scores(past.here)
