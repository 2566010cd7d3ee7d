"""Has the workers think out computers' turns, hints and reviews, as the database lists them."""

import asyncio
import secrets
from concurrent.futures.process import BrokenProcessPool
from dataclasses import asdict

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from bot.catalogue import PRESENTERS
from bot.handlers.request import send
from bot.runtime import database, faults, troubles, workers
from bot.runtime.loop import Loop
from bot.runtime.roles import SENDING, Roles
from bot.ui.composing import Composing, Doubt
from bot.ui.screen import Screen
from games.catalogue import GAMES
from games.core.game import Level
from games.core.reading import Json
from games.matches import computers, news, queries
from games.matches.locking import lock
from games.matches.models import Match, Request, Seat
from games.matches.queries import AnyTable
from games.notices.models import Kind

Job = tuple[str, int]  # "turn" and a match, or a request and a seat


class Thinker(Loop):
    """One process thinks, the one that sends, so that no turn is thought out twice."""

    name = "thinker"
    rest = 1

    def __init__(self, roles: Roles, sender: Loop) -> None:
        super().__init__()
        self._roles, self._sender = roles, sender
        self._workers = workers.Workers()
        self._under_way: set[Job] = set()

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            self._workers.close()

    async def round(self) -> float | None:
        if not self._roles.holds(SENDING):
            return None
        were_under_way = set(self._under_way)
        for job in await database.run(owed):
            # Reviews are long, and go one at a time, so that they never keep a turn waiting.
            alike = sum(kind == job[0] for kind, _ in self._under_way)
            if job not in were_under_way and alike < (1 if job[0] == Request.REVIEW else 8):
                self._under_way.add(job)
                self.errand(self._do(job))
        return None

    async def _do(self, job: Job) -> None:
        kind, pk = job
        subject = f"thinking out a {kind}"
        work = {"turn": self._turn, Request.HINT: self._hint, Request.REVIEW: self._review}
        try:
            await work[kind](pk)
            troubles.over(subject)
        except BrokenProcessPool:
            troubles.report(subject, "A worker process died, perhaps for want of memory")
            await asyncio.sleep(1)
        except Exception as error:
            troubles.report(subject, error)
            # The machine's faults are no reason to give up a computer's turn.
            if faults.of_the_database(error) or isinstance(error, OSError | MemoryError):
                await asyncio.sleep(1)
            else:
                await database.retry(_give_up, job)
        finally:
            self._under_way.discard(job)
            self.wake()
            self._sender.wake()

    async def _choose(self, table: AnyTable, level: Level) -> list[str]:
        return await self._workers.run(
            GAMES[table.match.game].choose, table.view, table.history, level, secrets.randbits(32)
        )

    async def _turn(self, pk: int) -> None:
        if table := await database.run(_movers_table, pk):
            steps = await self._choose(table, Level(table.match.mover_seat.player.level))
            await database.run(_take_turn, pk, table.match.step_count, steps)

    async def _hint(self, pk: int) -> None:
        table, steps = await database.run(_own_table, pk), None
        if table.match.mover_id and table.match.mover_seat.number == table.seat:
            steps = await self._choose(table, Level.HARD)
        await database.run(_give_hint, pk, table.match.step_count, steps)

    async def _review(self, pk: int) -> None:
        found = []
        game, decisions = await database.run(_decisions, pk)
        for each in decisions:
            if self._stopping:
                return
            asked = each.view, each.history, each.played, each.number
            if advice := await self._workers.run(GAMES[game].advise, *asked):
                found.append(advice | {"round": each.round, "step": each.number})
        await database.run(_give_review, pk, found)


def owed() -> list[Job]:
    turns = computers.to_move().order_by("turn_began").values_list("pk", flat=True)[:50]
    requests = computers.requests().order_by("request", "pk").values_list("request", "pk")[:50]
    return [*(("turn", pk) for pk in turns), *requests]


_take_turn = transaction.atomic(computers.take_turn)


def _movers_table(pk: int) -> AnyTable | None:
    match = computers.to_move().filter(pk=pk).first()
    return queries.table(match, match.mover) if match else None


def _own_table(pk: int) -> AnyTable:
    seat = Seat.objects.get(pk=pk)
    return queries.table(seat.match, seat.player)


def _decisions(pk: int) -> tuple[str, list[computers.Decision]]:
    seat = Seat.objects.get(pk=pk)
    return seat.match.game, list(computers.decisions(seat))


def _answered(pk: int, **answer: object) -> tuple[Match, Seat]:
    match = lock(Seat.objects.get(pk=pk).match_id)
    Seat.objects.filter(pk=pk).update(request="", **answer)
    return match, Seat.objects.get(pk=pk)


@transaction.atomic
def _give_hint(pk: int, step_count: int, steps: list[str] | None) -> None:
    match, seat = _answered(pk)
    if steps and match.step_count == step_count:
        hint = Composing(step_count, PRESENTERS[match.game].pack(steps), Doubt.HINT)
        news.show_hand(seat, asked=True, composing=asdict(hint))


@transaction.atomic
def _give_review(pk: int, found: list[Json]) -> None:
    news.tell_seats([_answered(pk, review=found)[1]], Kind.REVIEW)


@transaction.atomic
def _give_up(job: Job) -> None:
    kind, pk = job
    if kind == "turn":
        computers.give_up_turn(pk)
        return
    player = _answered(pk)[1].player
    if player.telegram_id:
        with translation.override(player.speaks):
            send(player.telegram_id, Screen(_("Sorry, I could not work that out. Ask me again.")))
