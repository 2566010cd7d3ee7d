"""Statements that are compiled once do what the ORM does."""

from datetime import datetime, timedelta

import pytest
from django.db.models import F
from django.forms import model_to_dict
from django.utils import timezone

from games import prepared
from games.matches.models import Match, Seat
from games.notices.models import Notice
from games.players.models import Group, Player

pytestmark = pytest.mark.django_db


@prepared.select
def opened_by(name: str, before: datetime):
    matches = Match.objects.filter(opened_at__lt=before, opener__name=name)
    return matches.select_related("group", "opener").order_by("pk")


@prepared.update
def give_points(match: int, points: int):
    return Seat.objects.filter(match=match), {"score": F("score") + points, "votes": []}


def open_match(name, **fields):
    opener = Player.objects.create(name=name)
    return Match.objects.create(opener=opener, rules={"target": 7}, **fields)


def test_each_call_has_its_own_arguments_and_gives_whole_models(django_assert_num_queries):
    now, hour, name = timezone.now(), timedelta(hours=1), "100% '%s"
    group = Group.objects.create(telegram_id=-(2**52), title="Club")
    made = [open_match(name, group=group, alarm=hour), open_match(name), open_match("Bob")]
    assert opened_by(name, now - hour) == []
    assert opened_by("Bob", now + hour) == made[2:]
    with django_assert_num_queries(1):
        found = opened_by(name, now + hour)
        assert [(each.group, each.opener.name) for each in found] == [(group, name), (None, name)]
    assert list(map(model_to_dict, found)) == list(map(model_to_dict, made[:2]))


def test_an_update_changes_and_counts_only_its_rows():
    matches = open_match("Ann"), open_match("Bob")
    for match in matches:
        match.seats.create(player=match.opener, score=1, votes=["pause"])
    assert (give_points(matches[1].pk, 5), give_points(0, 5)) == (1, 0)
    assert list(Seat.objects.order_by("pk").values_list("score", "votes")) == [
        (1, ["pause"]),
        (6, []),
    ]


def test_rows_are_inserted_and_saved_whole_or_in_part():
    made = [Notice(address=number, data={"text": "é%s"}) for number in (1, 2)]
    prepared.insert(made)
    first, second = Notice.objects.order_by("address")
    assert model_to_dict(first, exclude="id") == model_to_dict(made[0], exclude="id")
    for notice in (first, second):
        notice.error, notice.attempts = "late", 3
    prepared.save(first)
    prepared.save(second, "error")
    saved = Notice.objects.order_by("address").values_list("error", "attempts")
    assert list(saved) == [("late", 3), ("late", 0)]
