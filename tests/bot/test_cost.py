"""What a turn asks of the database. The load benchmark times it; this keeps it from creeping up."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bot import inbox
from bot.delivery import outbox
from bot.receiving import decider
from games.matches.models import Step


@pytest.fixture
def statements(club, duel):
    """Counts those that take the last update from Telegram to its last message."""
    duel()

    def count():
        with CaptureQueriesContext(connection) as made:
            inbox.store(club.telegram.updates[-1:])
            decider.decide_or_defer(inbox.ready())
            while chats := outbox.chats_waiting():
                for outgoing in outbox.next_messages([chat for chat, _priority in chats]):
                    outbox.delivered(outgoing, outgoing.edit or 99)
        return sum(
            each["sql"].startswith(("SELECT", "INSERT", "UPDATE", "DELETE")) for each in made
        )

    return count


def test_a_typed_turn_makes_few_statements(club, statements):
    club.stop()
    club.telegram.say(club.ann, club.ann.chat, "/play R5")
    assert statements() <= 43
    assert Step.objects.count() == 2


def test_two_taps_make_few_statements(club, statements):
    club.tap(club.ann, "R5")
    club.stop()
    counts = []
    for label in ("Back", "End turn"):
        message, button = club.find(label, club.ann.chat)
        club.telegram.tap(club.ann, message, button.data)
        counts.append(statements())
    assert sum(counts) <= 65
    assert Step.objects.count() == 2
