"""Hands each stored update to its handler, in one transaction with marking it handled."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

import telegram
from django.db import transaction
from django.utils import timezone
from telegram.error import TelegramError

from bot import inbox
from bot.handlers.request import MembershipNeeded, Toast
from bot.handlers.router import apologise, route
from bot.models import Update
from bot.receiving import membership
from bot.runtime import database, faults, troubles
from bot.runtime.loop import Loop
from games.matches import news

# Longer than the tries at one question take, so that two processes do not both ask it.
ASKING_TIME = timedelta(seconds=50)
# Updates of a backlog that share a commit, which waits for the disk. If two processes' batches
# wait for each other's matches, PostgreSQL ends one, and its updates are taken singly.
TOGETHER = 8
SUBJECT = "handling updates"


@dataclass(frozen=True)
class Question:
    """What a handler must know from Telegram, which cannot be asked inside a transaction."""

    update: Update
    chat: int


Outcome = Toast | Question | None


class Decider(Loop):
    name = "decider"

    def __init__(self, bot: telegram.Bot, sender: Loop, thinker: Loop) -> None:
        super().__init__()
        self._bot, self._sender, self._thinker = bot, sender, thinker
        self._ready: list[Update] = []  # all have their turn before any chat has a second

    async def round(self) -> float | None:
        outcomes = await database.run(self._decide_some)
        for outcome in filter(None, outcomes):
            self.errand(self._answer(outcome) if isinstance(outcome, Toast) else self._ask(outcome))
        if outcomes:
            self._sender.wake()
        if news.thinking_wanted.is_set():
            news.thinking_wanted.clear()
            self._thinker.wake()
        return 0 if outcomes else None

    def _decide_some(self) -> list[Outcome]:
        ready = self._ready or inbox.ready()
        self._ready = ready[TOGETHER:]
        return decide_or_defer(ready[:TOGETHER]) if ready else []

    async def _answer(self, toast: Toast) -> None:
        # A late or lost answer only leaves a spinner: the move stands.
        with suppress(TelegramError):
            await self._bot.answer_callback_query(
                toast.tap, toast.text[:200] or None, toast.alert, toast.url
            )

    async def _ask(self, question: Question) -> None:
        assert question.update.sender is not None
        status = await membership.ask(self._bot, question.chat, question.update.sender)
        await database.retry(membership.record, question.update, question.chat, status)
        self.wake()


def decide_or_defer(rows: list[Update]) -> list[Outcome]:
    """Moves take no savepoints, as nearly all succeed. If one does not, all are taken singly."""
    try:
        with transaction.atomic():
            outcomes = [_decide(row, hasty=True) for row in rows]
    except Exception:
        return [_decide_alone(row) for row in rows]
    troubles.over(SUBJECT)
    return outcomes


def _decide_alone(row: Update) -> Outcome:
    same = inbox.waiting().filter(pk=row.pk, due_at=row.due_at)
    try:
        with transaction.atomic():
            # Read again, as the try that was undone may have changed our copy.
            return _decide(fresh, hasty=False) if (fresh := same.first()) else None
    except Exception as error:
        if faults.of_the_database(error):
            troubles.report(SUBJECT, error)
            # If the database is there at all, this update must not keep the others waiting.
            same.update(due_at=timezone.now() + timedelta(seconds=1), error=faults.describe(error))
        else:
            with transaction.atomic():
                if same.update(state=Update.State.FAILED, error=database.report(row, error)):
                    apologise(row)
        return None


def _decide(row: Update, *, hasty: bool) -> Outcome:
    if not inbox.claim(row):
        return None
    try:
        return route(_parse(row.payload), row, hasty=hasty)
    except MembershipNeeded as needed:
        again = {"state": row.state, "payload": row.payload, "due_at": timezone.now() + ASKING_TIME}
        Update.objects.filter(pk=row.pk).update(**again)
        return Question(row, needed.chat)


def _parse(payload: str) -> telegram.Update:
    raw = json.loads(payload)
    # A tap quotes its message whole. No handler reads these parts, which take longest to parse.
    match raw:
        case {"callback_query": {"message": dict(tapped)}}:
            for part in ("reply_markup", "entities", "caption_entities"):
                tapped.pop(part, None)
    return telegram.Update.de_json(raw)
