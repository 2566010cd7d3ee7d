"""Finds the queries that read a whole table, by what each costs before and after the tables grow.

A plan alone can mislead: a search by an index reads every row if they all have the value sought,
and a scan that a LIMIT stops reads few.
"""

import re
from datetime import timedelta
from itertools import count
from typing import NamedTuple

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from bot import inbox
from bot.delivery import outbox
from bot.jobs import thinker, timekeeper
from bot.models import Sitting, Update
from bot.receiving import decider
from games.leagues.models import League, Login, Season
from games.leagues.scoring.standings import standings
from games.matches import alarms
from games.matches.models import Heartbeat, Match
from games.players.models import Player
from tests.benchmarks.load import api, history


def clocks_ring(match):
    Match.objects.filter(pk=match.pk).update(wake_at=timezone.now())
    League.objects.filter(group=match.group).update(wake_at=timezone.now())
    Season.objects.filter(league__group=match.group).update(watch_at=timezone.now())
    due = {"player": match.mover, "ring_at": timezone.now()}
    Sitting.objects.update_or_create(chat=match.mover.telegram_id, defaults=due)
    Match.objects.filter(pk=match.pk).update(meet_at=timezone.now())
    Player.objects.filter(pk=match.mover_id).update(in_app_until=timezone.now())
    match.seats.update(here_until=timezone.now())
    for job in timekeeper.JOBS:
        job.run(job.due()[0])
    alarms.postpone(match.pk, timedelta(seconds=1))
    thinker.owed()


def queues_move(match):
    mover, turn = match.mover.telegram_id, " ".join(history.any_turn(match))
    said = (
        api.command(mover, mover, number, text)
        for number, text in enumerate([f"/{turn} {match}", "/games"])
    )
    inbox.store([{"update_id": 1, "message": message} for message in said])
    while ready := inbox.ready():
        decider.decide_or_defer(ready)
    assert not Update.objects.filter(state="failed").exists()
    while chats := outbox.chats_waiting():
        written = outbox.next_messages([chat for chat, _priority in chats])
        outbox.delivered([(each, each.edit or 10) for each in written])
    outbox.calls_since(timezone.now() - timedelta(minutes=1), unrecorded=1)


def standings_are_read(match):
    assert standings(match.group.leagues.get().season)[0]


def operators_lists(match):
    user = User.objects.create(username="operator", is_staff=True, is_superuser=True)
    league = match.group.leagues.get()
    _open_lists(
        user,
        [model for model in apps.get_models() if model.__module__.startswith(("bot.", "games."))],
        "bot/update/?state__exact=failed",
        "notices/notice/?state__exact=held",
        "matches/match/?status__exact=running",
        f"matches/match/?group={match.group_id}",
        f"matches/match/?seats__player={match.mover_id}",
        *(f"leagues/{rows}/?league={league.pk}" for rows in ("member", "round", "fixture", "act")),
    )


def organisers_lists(match):
    user = User.objects.create(username="organiser", is_staff=True)
    Login.objects.create(player=match.mover, user=user)
    match.group.leagues.get().organisers.add(match.mover)
    _open_lists(user, apps.get_app_config("leagues").get_models(), "")


def _open_lists(user, models, *others):
    client = Client(SERVER_NAME="localhost")
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    lists = [model._meta for model in models if admin.site.is_registered(model)]
    for page in (*(f"{each.app_label}/{each.model_name}/" for each in lists), *others):
        assert client.get(reverse("admin:index") + page).status_code == 200, page


WORK = [clocks_ring, queues_move, standings_are_read, operators_lists, organisers_lists]


class Cost(NamedTuple):
    effort: float  # rows read on PostgreSQL; on SQLite, tens of steps of its virtual machine
    plan: str


def costs(works=WORK):
    """Of each statement that the works make. It leaves the database as it was."""
    found, cost = {}, _on_sqlite if connection.vendor == "sqlite" else _on_postgresql
    for work in works:
        with transaction.atomic():
            for sql, params in _statements(work):
                statement, new = (work.__name__, _shape(sql)), cost(sql, params)
                found[statement] = max(new, found.get(statement, new))
            transaction.set_rollback(True)
    return found


def scanning(before, after, growth):
    """The statements whose cost has grown half as much as the tables, with their plans."""
    return {
        statement: cost.plan
        for statement, cost in after.items()
        if cost.effort > max(before.get(statement, Cost(0, "")).effort, 10) * growth / 2
    }


def _statements(work):
    # The first of the copies, which nobody else plays in: the same one whatever the tables' size.
    match, made = Match.objects.filter(status="running").order_by("pk")[1], []

    # No outage, however long the tables took to grow: one rightly touches every running match.
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now() + timedelta(hours=1)})

    def note(execute, sql, params, many, context):
        if sql.startswith(("SELECT", "UPDATE", "DELETE")):
            made.append((sql, params))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        work(match)
    return made


def _shape(sql):
    return re.sub(r"%s(, %s)+", "%s", sql)


def _on_sqlite(sql, params):
    plan = "; ".join(step for *_, step in _rows(f"EXPLAIN QUERY PLAN {sql}", params))
    # Without a condition, the machine counts a whole table in one step.
    if re.fullmatch(r'SELECT COUNT\S+ AS \S+ FROM "\w+"', sql):
        sql += " WHERE id"
    steps = count()
    connection.connection.set_progress_handler(lambda: next(steps) < 0, 10)
    _rows(sql, params)
    connection.connection.set_progress_handler(None, 0)
    return Cost(next(steps), plan)


def _on_postgresql(sql, params):
    [([explained],)] = _rows(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}", params)
    nodes = [explained["Plan"]]
    for node in nodes:
        nodes.extend(node.get("Plans", []))
    reads = [node for node in nodes if "Relation Name" in node]
    rows = sum(
        (node["Actual Rows"] + node.get("Rows Removed by Filter", 0)) * node["Actual Loops"]
        for node in reads
    )
    return Cost(
        rows, "; ".join(f"{node['Node Type']} on {node['Relation Name']}" for node in reads)
    )


def _rows(sql, params):
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall()
