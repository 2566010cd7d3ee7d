"""Long polls. One look at the database serves them all, whichever process took a move."""

import asyncio
import time
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field

from bot.delivery.sitting import in_app
from bot.miniapp import stamps
from bot.miniapp.stamps import Ticket
from bot.runtime import database
from bot.runtime.loop import Loop
from games.matches.models import Match

# In seconds. Proxies commonly end a request that is silent for 30 or 60.
LONGEST_WAIT, BETWEEN_LOOKS = 28, 0.7
MOST_EACH, MOVES_REMEMBERED = 4, 200


@dataclass(eq=False)
class _Poll:
    ticket: Ticket
    present: bool
    news: "asyncio.Future[bool]" = field(default_factory=asyncio.Future)

    def answer(self, *, news: bool) -> None:
        if not self.news.done():
            self.news.set_result(news)


class Watcher(Loop):
    name = "watcher of the app's tables"
    rest = BETWEEN_LOOKS

    def __init__(self) -> None:
        super().__init__()
        self._polls: dict[int, list[_Poll]] = {}  # by player
        self._moves: OrderedDict[int, Match] = OrderedDict()  # as the last move left each
        self._renewed = 0.0

    async def wait(self, ticket: Ticket, *, present: bool) -> bool:
        """Whether there is news, as soon as there is."""
        if self._stopping or self.moved_since(ticket):
            return not self._stopping
        poll, own = _Poll(ticket, present), self._polls.setdefault(ticket.viewer.player, [])
        own.append(poll)
        for oldest in own[:-MOST_EACH]:
            oldest.answer(news=False)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_WAIT):
                    return await poll.news
            return False
        finally:
            own.remove(poll)
            if not own:
                del self._polls[ticket.viewer.player]

    def release(self, player: int) -> None:
        """Their app has dropped its poll, which would otherwise be answered to nobody."""
        for poll in self._polls.get(player, ()):
            poll.answer(news=False)

    def moved_since(self, ticket: Ticket) -> Match | None:
        """It may be behind in other things, which the next look then brings."""
        match = self._moves.get(ticket.viewer.match)
        return match if match and match.step_count > ticket.step_count else None

    def moved(self, match: Match) -> None:
        """A move that this process took needs no look, and its match need not be read again."""
        self._moves[match.pk] = match
        self._moves.move_to_end(match.pk)
        if len(self._moves) > MOVES_REMEMBERED:
            self._moves.popitem(last=False)
        for poll in (
            each for seat in match.seating for each in self._polls.get(seat.player_id, ())
        ):
            if poll.ticket.viewer.match == match.pk:
                poll.answer(news=True)

    async def round(self) -> float | None:
        if not (polls := [poll for own in self._polls.values() for poll in own]):
            return None
        now = await database.run(stamps.of_all, {poll.ticket.viewer for poll in polls})
        for poll in polls:
            if now[poll.ticket.viewer] != poll.ticket.stamp:
                poll.answer(news=True)
        if time.monotonic() - self._renewed > in_app.RENEWED_AFTER.total_seconds():
            self._renewed = time.monotonic()
            if present := {poll.ticket.viewer.player for poll in polls if poll.present}:
                await database.run(in_app.renew, present)
        return None

    def stop(self) -> None:
        super().stop()
        for player in self._polls:
            self.release(player)
