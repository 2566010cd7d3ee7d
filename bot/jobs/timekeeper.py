"""Rings alarms and silent turns, moves the leagues on, and clears out old updates and notices."""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from bot import inbox
from bot.delivery.sitting import in_app
from bot.delivery.sitting import rows as sittings
from bot.jobs import stays
from bot.models import Panel, Update
from bot.runtime import database, faults, troubles
from bot.runtime.loop import Loop
from games.leagues.attention import following_up
from games.leagues.models import Draft
from games.leagues.services import runner
from games.matches import alarms, gathering, timekeeping
from games.notices.models import Notice
from games.talk import services as talk
from games.talk.models import Remark

# Telegram repeats an update for a day at most, and reuses ids only after an idle week.
KEEP_DONE = timedelta(days=2)
KEEP_UNDONE = timedelta(days=14)
BATCH = 2000


class Job(NamedTuple):
    name: str
    due: Callable[..., list[int]]
    run: Callable[[int], None]
    postpone: Callable[[int, timedelta], None]


JOBS = (
    Job("match", alarms.due, alarms.ring, alarms.postpone),
    Job("league", runner.due, runner.run, runner.postpone),
    Job("season", following_up.due, following_up.look, following_up.postpone),
    Job("chat", sittings.due, sittings.ring, sittings.postpone),
    Job("app", in_app.due, in_app.lapse, in_app.postpone),
    Job("meeting", gathering.meetings_due, gathering.meet, gathering.postpone_meeting),
    Job("seat", gathering.stays_due, stays.review, gathering.postpone_stay),
)


class Timekeeper(Loop):
    name = "timekeeper"
    rest = 1

    def __init__(self, sender: Loop) -> None:
        super().__init__()
        self._sender = sender
        self._next_pruning = 0.0

    async def round(self) -> float | None:
        due = await database.run(_due)
        for job, pk in due:
            await database.run(_do, job, pk)
            self._sender.wake()
        if time.monotonic() > self._next_pruning and not await database.run(prune):
            self._next_pruning = time.monotonic() + 600
        return 0 if due else None


def _due() -> list[tuple[Job, int]]:
    runner.follow_downtime()
    # A move that came in time must be played before its clock or its deadline is judged.
    waiting = inbox.unheard()
    return [(job, pk) for job in JOBS for pk in job.due(waiting)]


def _do(job: Job, pk: int) -> None:
    subject = f"{job.name} {pk}"
    try:
        with transaction.atomic():
            job.run(pk)
    except Exception as error:
        troubles.report(subject, error)
        soon = faults.of_the_database(error)
        job.postpone(pk, timedelta(seconds=1) if soon else timedelta(minutes=10))
    else:
        troubles.over(subject)


def prune() -> int:
    """Deletes a batch of what is no longer needed, and gives its size."""
    done, undone = timezone.now() - KEEP_DONE, timezone.now() - KEEP_UNDONE
    old = [
        Update.objects.filter(state=Update.State.HANDLED, received_at__lt=done),
        Update.objects.filter(state=Update.State.FAILED, received_at__lt=undone),
        Notice.objects.filter(state=Notice.State.SENT, created_at__lt=done),
        Notice.objects.filter(created_at__lt=undone).exclude(state=Notice.State.WAITING),
        Panel.objects.filter(match__ended_at__lt=done),
        Remark.objects.filter(at__lt=timezone.now() - talk.KEPT_FOR),
        Draft.objects.filter(at__lt=done),
        following_up.stale_flags(),
        timekeeping.needless_outages(done),
    ]
    return sum(rows.filter(pk__in=rows.values("pk")[:BATCH]).delete()[0] for rows in old)
