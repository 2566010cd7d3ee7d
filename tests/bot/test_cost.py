"""What a turn asks of the database. The load benchmark times it; this keeps it from creeping up."""

from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bot import inbox
from bot.delivery import outbox
from bot.receiving import decider
from games.matches.models import Heartbeat, Step


@pytest.fixture
def statements(club, duel):
    """All but BEGIN and COMMIT, from storing an update to finding nothing more to send.

    Time stands still, a few seconds after the last message, so that every run counts the same.
    """
    duel()

    def count(act):
        club.stop()
        with time_machine.travel(timezone.now() + timedelta(seconds=5), tick=False):
            Heartbeat.objects.update(at=timezone.now())
            act()
            with CaptureQueriesContext(connection) as made:
                inbox.store(club.telegram.updates[-1:])
                decider.decide_or_defer(inbox.ready())
                while chats := outbox.chats_waiting():
                    written = outbox.next_messages([chat for chat, _priority in chats])
                    for each in written:
                        each.outdates = []  # The sender deletes them at once.
                    outbox.delivered([(each, each.edit or 99) for each in written])
        return [
            each["sql"]
            for each in made
            if each["sql"] not in ("BEGIN", "BEGIN IMMEDIATE", "COMMIT")
        ]

    return count


def test_a_typed_turn_makes_few_statements(club, statements):
    made = statements(lambda: club.telegram.say(club.ann, club.ann.chat, "/play R5"))
    assert len(made) == 20, "\n".join(each[:90] for each in made)
    assert Step.objects.count() == 2


def test_two_taps_make_few_statements(club, statements):
    club.tap(club.ann, "R5")
    made = []
    for label in ("Back", "End turn"):
        message, button = club.find(label, club.ann.chat)
        made += statements(partial(club.telegram.tap, club.ann, message, button.data))
    assert len(made) == 36, "\n".join(each[:90] for each in made)
    assert Step.objects.count() == 2
