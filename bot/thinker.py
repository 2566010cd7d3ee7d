"""Has the workers think out computers' turns, hints and reviews, as the database lists them."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from concurrent.futures.process import BrokenProcessPool
from dataclasses import asdict

from django.db import transaction

from bot import database, workers
from bot.buttons import pack
from bot.loop import Loop
from bot.roles import SENDING, Roles
from bot.screens.hand import Composing, Doubt
from games.matches import computers, news, queries
from games.matches.locking import lock
from games.matches.models import Match, Request, Seat
from games.matches.queries import Table
from games.notices.kinds import Kind
from games.red7 import Draft
from games.red7.computer import Level, better_turn, choose
from games.red7.record import Json
from games.red7.steps import Steps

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
        work: dict[str, Callable[[int], Awaitable[None]]] = {
            "turn": self._turn,
            Request.HINT: self._hint,
            Request.REVIEW: self._review,
        }
        were_under_way = set(self._under_way)
        for job in await database.run(owed):
            # Reviews are long, and go one at a time, so that they never keep a turn waiting.
            alike = sum(kind == job[0] for kind, _ in self._under_way)
            if job not in were_under_way and alike < (1 if job[0] == Request.REVIEW else 8):
                self._under_way.add(job)
                self.errand(self._do(job, work[job[0]]))
        return None

    async def _do(self, job: Job, work: Callable[[int], Awaitable[None]]) -> None:
        try:
            await work(job[1])
        except (*database.PASSING_FAULTS, BrokenProcessPool):
            await asyncio.sleep(1)
        except Exception as error:
            database.report(f"Thinking about {job}", error)
            await database.insist(_give_up, job)
        finally:
            self._under_way.discard(job)
            self.wake()
            self._sender.wake()

    async def _choose(self, table: Table, level: Level) -> Steps:
        return await self._workers.run(
            choose, table.view, table.history, level, secrets.randbits(32)
        )

    async def _turn(self, pk: int) -> None:
        if table := await database.run(_movers_table, pk):
            steps = await self._choose(table, Level(table.match.mover_seat.player.level))
            await database.run(_take_turn, pk, table.match.step_count, steps)

    async def _hint(self, pk: int) -> None:
        table, steps = await database.run(_own_table, pk), None
        if table.view.turn == table.view.seat:
            steps = await self._choose(table, Level.HARD)
        await database.run(_give_hint, pk, table.match.step_count, steps)

    async def _review(self, pk: int) -> None:
        found = []
        decisions = await database.run(lambda: list(computers.decisions(Seat.objects.get(pk=pk))))
        for number, view, history, played in decisions:
            if self._stopping:
                return
            if advice := await self._workers.run(better_turn, view, history, played, number):
                turn = Draft.of(view)
                while not turn.ready:
                    turn = turn.then(played[len(turn.steps)])
                where = {"round": view.round, "step": number, "played": pack(turn.steps)}
                chances = [advice.chance_played, advice.chance_better]
                found.append(where | {"better": pack(advice.steps), "chances": chances})
        await database.run(_give_review, pk, found)


def owed(limit: int = 50) -> list[Job]:
    turns = computers.to_move().order_by("turn_began").values_list("pk", flat=True)[:limit]
    asked = computers.requests().order_by("request", "pk").values_list("request", "pk")[:limit]
    return [*(("turn", pk) for pk in turns), *asked]


_take_turn = transaction.atomic(computers.take_turn)


def _movers_table(pk: int) -> Table | None:
    match = computers.to_move().filter(pk=pk).first()
    return queries.table(match, match.mover) if match else None


def _own_table(pk: int) -> Table:
    seat = Seat.objects.get(pk=pk)
    return queries.table(seat.match, seat.player)


def _answered(pk: int, **answer: object) -> tuple[Match, Seat]:
    match = lock(Seat.objects.get(pk=pk).match_id)
    Seat.objects.filter(pk=pk).update(request="", **answer)
    return match, Seat.objects.get(pk=pk)


@transaction.atomic
def _give_hint(pk: int, step_count: int, steps: Steps | None) -> None:
    match, seat = _answered(pk)
    if steps and match.step_count == step_count:
        news.show_hand(seat, composing=asdict(Composing(step_count, pack(steps), Doubt.HINT)))


@transaction.atomic
def _give_review(pk: int, found: list[Json]) -> None:
    news.tell_seats([_answered(pk, review=found)[1]], Kind.REVIEW)


@transaction.atomic
def _give_up(job: Job) -> None:
    """A fault in the search must not stall a match: the computer plays the first turn it has."""
    kind, pk = job
    if kind != "turn":
        _answered(pk)
    elif table := _movers_table(pk):
        turn = Draft.of(table.view)
        while not turn.ready:
            turn = turn.choices()[0]
        computers.take_turn(pk, table.match.step_count, turn.steps)
