"""The sender with many chats to serve at once."""

import pytest

from bot.delivery import outbox, sender
from games.notices.models import Kind, Notice, Priority
from games.notices.services import tell

pytestmark = pytest.mark.django_db


def test_a_bug_with_one_letter_sets_only_that_one_aside(monkeypatch):
    for chat in (1, 2, 3):
        tell(chat, Kind.REPLY, screen={"text": "Hello", "rows": []})
    tell(4, Kind.REPLY)
    delivered = outbox.delivered

    def faulty(accepted):
        delivered(accepted)
        assert 2 not in [outgoing.notice.address for outgoing, _message_id in accepted]

    monkeypatch.setattr(outbox, "delivered", faulty)
    sender._record([(outgoing, 10) for outgoing in outbox.next_messages([1, 2, 3, 4])])
    states = Notice.objects.order_by("address").values_list("state", flat=True)
    assert list(states) == ["sent", "failed", "sent", "failed"]


def test_chats_go_by_urgency_and_then_by_how_long_that_notice_has_waited():
    tell(-1, Kind.TIDY, priority=Priority.CHATTER)
    tell(-2, Kind.TABLE, priority=Priority.REFRESH)
    tell(-1, Kind.TABLE, priority=Priority.REFRESH)
    tell(3, Kind.HAND)
    assert [chat for chat, _priority in outbox.chats_waiting()] == [3, -2, -1]
