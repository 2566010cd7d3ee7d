"""Players who open the Mini App when the chat tells them of a turn, and play there."""

import asyncio
import time
from collections import Counter

import aiohttp

from tests.bot.miniapp.client import signed
from tests.faults.players import Plan, Player

# The chances that an answer is lost on its way, and that a player goes after a move.
LOST, LEAVES, VANISHES = 0.05, 0.05, 0.04


class Site:
    """The app's requests, each to any of the processes, as a load balancer would send them."""

    def __init__(self, session, visits, serving, random):
        self._session, self._serving, self._random = session, serving, random
        self.visits, self.counts = visits, Counter()

    async def post(self, launch, verb, body):
        """The status and the answer, or None for no answer."""
        if not self._serving:
            return None
        url = f"{self._random.choice(self._serving).address}/app/api/{verb}"
        try:
            async with self._session.post(url, json=body, headers=launch) as answer:
                assert answer.status in (200, 204, 409, 429, 503), await answer.text()
                said = None if answer.status == 204 else await answer.json()
        except (aiohttp.ClientError, TimeoutError):
            return None
        return (answer.status, said) if answer.status < 429 else None

    async def ask(self, launch, verb, **body):
        """Asks until it is answered. Gives whether it was accepted, and the answer."""
        doubtful = False
        while True:
            answer = await self.post(launch, verb, body)
            if answer and verb in ("move", "line-up") and self._random.random() < LOST:
                answer = None
            if answer:
                break
            doubtful = True
            await asyncio.sleep(self._random.uniform(0.3, 1.5))
        status, said = answer
        if status == 409 and verb != "line-up":
            assert (verb, doubtful, said["code"]) == ("move", True, "stale"), (verb, body, said)
            self.counts["sent again after it was played"] += 1
        return status != 409, said


class AppPlayer(Player):
    def __init__(self, site, telegram, random, name, **habits):
        super().__init__(telegram, random, name, **habits)
        self._site, self._inside, self._vanished = site, False, False
        self._launch = {"Authorization": f"tma {signed(telegram.token, self.user.id)}"}

    def look(self):
        return not self._inside and super().look()

    def _line_up(self, message):
        return False  # only in the app

    def _take_turn(self, message, button, match, turn, packed):
        self._site.counts["told of a turn after vanishing"] += self._vanished
        self._inside, self._vanished = True, False
        self._site.visits.create_task(self._visit(match))

    async def _ask(self, verb, **body):
        return await self._site.ask(self._launch, verb, **body)

    async def _visit(self, match):
        _accepted, state = await self._ask("open", match=match)
        while True:
            table = state["table"]
            if table["mover"] == table["seat"]:
                state = await self._move(table)
                # The first of them always does, so that even a short run has one.
                if self._random.random() < VANISHES or not self._site.counts["vanished"]:
                    self._site.counts["vanished"] += 1
                    self._inside, self._vanished = False, True
                    self.asked_again.append(time.monotonic())
                    return
                if self._random.random() < LEAVES:
                    break
            elif state["waiting"]:
                _accepted, state = await self._ask("open", match=state["waiting"][0]["match"])
            elif table["result"]:
                break
            elif table["mayLineUp"] and self.may_plan(table["match"], table["round"]):
                state = await self._plan(table) or state
            else:
                _accepted, news = await self._ask("wait", ticket=state["ticket"], present=True)
                state = news or state
        self.asked_again.append(time.monotonic())
        # Sent once, as a page that is closing sends it.
        await self._site.post(self._launch, "leave", {"idle": 0, "match": table["match"]})
        self._inside = False
        with self._telegram.lock:
            self.look()

    async def _move(self, table):
        match, turn = table["match"], table["stepCount"]
        assert turn > self.last_move(match), f"#{match}: asked again for step {turn}"
        self.moves[match][turn] = steps = await self._choose(table)
        self.active = time.monotonic()
        self._site.counts["moves"] += 1
        accepted, said = await self._ask("move", match=match, stepCount=turn, steps=steps)
        return said if accepted else said["state"]

    async def _plan(self, table):
        match, choices = table["match"], table["board"]["choices"]
        plan = Plan(table["round"], self.last_move(match), [])
        self.plans[match].append(plan)
        if not (choices and (whole := self._endings(table, choices, choices["nodes"][0]))):
            whole = [[step, "end"] for step in _simple_plays(choices)] if choices else []
        if not whole:
            return None
        plan.turns = [steps := self._random.choice(whole)]
        plan.accepted, said = await self._ask("line-up", match=match, round=plan.round, steps=steps)
        self.asked_again.append(time.monotonic())
        return said if plan.accepted else said["state"]

    async def _choose(self, table):
        """Any turn that keeps them in, or else may."""
        steps, choices, at = [], table["board"]["choices"], 0
        while True:
            node = choices["nodes"][at]
            endings, moves = self._endings(table, choices, node), node["moves"]
            safe = [step for step, (outlook, _to) in moves.items() if outlook == "safe"]
            if endings and not (safe and self._random.random() < 0.9):
                return steps + self._random.choice(endings)
            if not (onward := safe or list(moves)):
                return steps + ([] if node["phase"] == "draw" else ["end"])
            steps.append(self._random.choice(onward))
            if (at := moves[steps[-1]][1]) is None:
                where = {"match": table["match"], "stepCount": table["stepCount"]}
                _accepted, more = await self._ask("choices", steps=steps, **where)
                choices, at = more["choices"], 0

    @staticmethod
    def _endings(table, choices, node):
        leads = choices["layouts"][node["layout"]]["leads"]
        good = [card for card in node["discards"] if leads[card[0]][0] == table["seat"]]
        return [["end"]] * (node["ending"] == "stay") + [[f"discard {card}"] for card in good]


def _simple_plays(choices):
    nodes = choices["nodes"]
    return [step for step, (_, to) in nodes[0]["moves"].items() if nodes[to]["ending"] == "stay"]
