"""The updates that gather during a long outage."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bot import inbox
from bot.models import Update
from tests.benchmarks.load import scans


@pytest.mark.skipif(connection.vendor != "postgresql", reason="It is its planner that is misled")
def test_a_backlog_is_not_read_again_for_each_update_in_it(db):
    Update.objects.bulk_create(Update(key=n, chat=n // 2, sender=n // 2) for n in range(600))
    with CaptureQueriesContext(connection) as made:
        assert [row.sender for row in inbox.ready()] == list(range(50))
    assert scans._on_postgresql(made[0]["sql"], None).effort < 10 * 600
