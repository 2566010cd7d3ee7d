"""Hands each stored update to its handler, in one transaction with marking it handled."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

import telegram
from django.db import DatabaseError, connection, transaction
from django.utils import timezone
from telegram.error import TelegramError

from bot import inbox
from bot.handlers.request import MembershipNeeded, Toast
from bot.handlers.router import apologise, route
from bot.models import Update
from bot.receiving import membership
from bot.runtime import database, faults, troubles
from bot.runtime.loop import Loop
from games import prepared

# Longer than the tries at one question take, so that two processes do not both ask it.
ASKING_TIME = timedelta(seconds=50)
# Updates of a backlog that share a commit, which waits for the disk. On PostgreSQL they would
# hold their matches' locks in no order, and two processes could wait for each other.
TOGETHER = 8 if connection.vendor == "sqlite" else 1


@dataclass(frozen=True)
class Question:
    """What a handler must know from Telegram, which cannot be asked inside a transaction."""

    update: Update
    chat: int


class Decider(Loop):
    name = "decider"

    def __init__(self, bot: telegram.Bot, sender: Loop, thinker: Loop) -> None:
        super().__init__()
        self._bot, self._sender, self._thinker = bot, sender, thinker

    async def round(self) -> float | None:
        ready = await database.run(inbox.ready)
        for start in range(0, len(ready), TOGETHER):
            for outcome in await database.run(decide_or_defer, ready[start : start + TOGETHER]):
                match outcome:
                    case Toast():
                        self.errand(self._answer(outcome))
                    case Question():
                        self.errand(self._ask(outcome))
            self._sender.wake()
        if not ready:
            return None
        self._thinker.wake()
        return 0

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


def decide_or_defer(pks: list[int]) -> list[Toast | Question | None]:
    try:
        with transaction.atomic():
            outcomes = [_decide(pk) for pk in pks]
    except DatabaseError as error:
        if len(pks) > 1:
            return [outcome for pk in pks for outcome in decide_or_defer([pk])]
        troubles.report("handling updates", error)
        # If the database is there at all, this update's trouble must not keep the others waiting.
        later = timezone.now() + timedelta(seconds=1)
        inbox.waiting().filter(pk=pks[0]).update(due_at=later, error=faults.describe(error))
        return []
    troubles.over("handling updates")
    return outcomes


def _decide(pk: int) -> Toast | Question | None:
    row = inbox.claim(pk)
    if row is None:
        return None
    outcome: Toast | Question | None = None
    try:
        with transaction.atomic():
            outcome = route(_parse(row.payload), row)
        row.state, row.payload = Update.State.HANDLED, ""
    except MembershipNeeded as needed:
        outcome, row.due_at = Question(row, needed.chat), timezone.now() + ASKING_TIME
    except Exception as error:
        if faults.of_the_database(error):
            raise
        row.state, row.error = Update.State.FAILED, database.report(row, error)
        apologise(row)
    prepared.save(row, "state", "payload", "due_at", "error", "counted")
    return outcome


def _parse(payload: str) -> telegram.Update:
    raw = json.loads(payload)
    # A tap quotes its message whole. No handler reads these parts, which take longest to parse.
    match raw:
        case {"callback_query": {"message": dict(tapped)}}:
            for part in ("reply_markup", "entities", "caption_entities"):
                tapped.pop(part, None)
    return telegram.Update.de_json(raw)
