from random import Random

import pytest

from bot.delivery.pacing import Pacer
from games.notices.models import Priority


def most_within(times, seconds):
    return max(sum(start <= time < start + seconds for time in times) for start in times)


@pytest.mark.parametrize("chats", [[1], [-1], [*range(-20, 0), *range(1, 60)]])
def test_sending_as_fast_as_allowed_keeps_to_every_allowance(chats):
    pacer, random, now, sent = Pacer(enabled=True), Random(1), 0, []
    for _ in range(600):
        priority = random.choice(list(Priority))
        free, chat = min((pacer.free_at(chat, priority, 0), chat) for chat in chats)
        now = max(now, free)
        pacer.note(chat, now)
        sent.append((chat, now))
    assert most_within([at for _, at in sent], 1) == (30 if len(chats) > 1 else 3)
    for chat in chats:
        times = [at for to, at in sent if to == chat] or [0]
        assert most_within(times, 3) <= 3
        assert chat > 0 or most_within(times, 60) <= 20


def test_a_busy_table_leaves_a_group_room_for_news():
    pacer, now = Pacer(enabled=True), 0
    for _ in range(40):
        now = max(now, pacer.free_at(-1, Priority.REFRESH, 0))
        pacer.note(-1, now)
        assert pacer.free_at(-1, Priority.NEWS, 0) <= now + 3


def test_calls_under_way_count_against_the_overall_allowance():
    pacer = Pacer(enabled=True)
    for chat in range(20):
        pacer.note(chat, 0)
    assert pacer.free_at(99, Priority.NEWS, in_flight=9) < 0
    assert pacer.free_at(99, Priority.NEWS, in_flight=10) == 1
