"""What runs all day, and what an organiser opens, must not slow down as the tables grow."""

import pytest
from django.db import connection

from games.common import admin
from games.matches.models import Match
from games.players.models import Player
from tests.benchmarks.load import scans
from tests.benchmarks.load.history import History


def scanning_on_purpose(match):
    Match.objects.count()
    Match.objects.filter(pace="live").first()
    Match.objects.order_by("opened_at").first()
    Player.objects.filter(level="").count()


@pytest.mark.skipif(
    connection.vendor != "sqlite",
    reason="PostgreSQL rightly scans small tables; the load benchmark checks it at full size",
)
def test_clocks_queues_standings_and_admin_lists_read_no_whole_table(db, monkeypatch):
    # Even the smaller tables must hold more rows than a list shows or counts.
    monkeypatch.setattr(admin, "COUNTED_AHEAD", 101)
    history, works = History("scoring=basic"), [*scans.WORK, scanning_on_purpose]
    history.add(105)
    before = scans.costs(works)
    history.add(4 * 105)
    found = scans.scanning(before, scans.costs(works), growth=5)
    assert [work for work, _sql in found] == ["scanning_on_purpose"] * 4, found


def test_a_long_list_says_that_it_has_counted_only_so_far_and_can_be_paged_on(
    admin_client, monkeypatch
):
    monkeypatch.setattr(admin, "COUNTED_AHEAD", 300)
    Player.objects.bulk_create(Player(name=f"No. {number}.") for number in range(450))
    assert "300+ players" in admin_client.get("/admin/players/player/").text
    last = admin_client.get("/admin/players/player/?p=5").text
    assert "450 players" in last
    assert "No. 0." in last
