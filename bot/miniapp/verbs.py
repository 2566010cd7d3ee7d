"""What the app can ask for. Each calls the chat's own services."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.catalogue import PRESENTERS
from bot.delivery.sitting import in_app
from bot.miniapp import lists, state
from games.common.refusal import Refusal
from games.core.reading import Json
from games.matches import play, queries
from games.matches.locking import lock_for_move
from games.matches.models import Match
from games.players.models import Player
from games.talk import services as talk
from games.talk.models import Phrase

T = TypeVar("T")
LARGEST_NUMBER, MOST_STEPS, LONGEST_STEP = 10**15, 40, 100


class Unreadable(Exception):
    """A request that our app would never send."""


@dataclass
class Asked:
    player: Player
    body: Json
    known: Match | None = None  # the match, if it has just been read
    moved: Match | None = None

    def value(self, name: str, kind: type[T]) -> T:
        value = self.body.get(name)
        if isinstance(value, int) and (isinstance(value, bool) or not 0 <= value < LARGEST_NUMBER):
            raise Unreadable
        if not isinstance(value, kind):
            raise Unreadable
        return value

    @property
    def steps(self) -> list[str]:
        steps = self.value("steps", list)
        readable = (
            isinstance(each, str) and len(each) <= LONGEST_STEP and each.isprintable()
            for each in steps
        )
        if len(steps) > MOST_STEPS or not all(readable):
            raise Unreadable
        return steps

    def match(self, *, locked: bool = False) -> Match:
        """The same refusal for a match that does not exist as for another's."""
        pk = self.value("match", int)
        if locked:
            match = next(iter(lock_for_move(pk=pk)), None)
        else:
            match = self.known or queries.with_seats([pk]).get(pk)
        if match is None or match.begun_at is None or match.seat_of(self.player) is None:
            raise Refusal(_("You are not playing in match %s.") % f"#{pk}", "not-playing")
        return match

    def state(self, match: Match | None) -> Json:
        return state.of(self.player, match, state.turns(self.player))


def open_table(asked: Asked) -> Json:
    """With no match named, the most urgent turn. With `turn`, also if the named one is over."""
    waiting = state.turns(asked.player)
    named = asked.match() if asked.body.get("match") is not None else None
    real = [each for each in waiting if not each.practice]
    if real and (named is None or (asked.body.get("turn") and named.ended_at)):
        named = queries.with_seats([real[0].pk])[real[0].pk]
    return state.of(asked.player, named, waiting)


def news(asked: Asked) -> Json:
    return asked.state(asked.match() if asked.body.get("match") is not None else None)


def listing(asked: Asked) -> Json:
    return asked.state(None) | lists.of(asked.player)


def choices(asked: Asked) -> Json:
    """More of the choices than came with the table."""
    match = asked.match()
    play.require_unchanged(match, asked.value("stepCount", int))
    table = queries.table(match, asked.player)
    return {"choices": PRESENTERS[match.game].app_choices(table, asked.steps)}


def move(asked: Asked) -> Json:
    match, step_count = asked.match(locked=True), asked.value("stepCount", int)
    play.require_unchanged(match, step_count)
    play.move(match, asked.player, asked.steps, step_count=step_count)
    asked.moved = match
    return asked.state(match)


def line_up(asked: Asked) -> Json:
    match = asked.match(locked=True)
    play.line_up(match, asked.player, asked.steps, round_number=asked.value("round", int))
    return asked.state(match)


def withdraw(asked: Asked) -> Json:
    match = asked.match(locked=True)
    play.withdraw(match, asked.player, asked.steps, round_number=asked.value("round", int))
    return asked.state(match)


def seen(asked: Asked) -> Json:
    """They have gone on from that match, having seen it that far."""
    match = asked.match(locked=True)
    play.go_on(match, asked.player, seen=min(asked.value("stepCount", int), match.step_count))
    return {}


def say(asked: Asked) -> Json:
    match = asked.match()
    if "phrase" not in asked.body:
        talk.say(
            match, asked.player, asked.value("text", str), confirmed=bool(asked.body.get("sure"))
        )
    elif (phrase := asked.value("phrase", str)) in Phrase.values:
        talk.say(match, asked.player, Phrase(phrase))
    else:
        raise Unreadable
    return asked.state(match)


def leave(asked: Asked) -> Json:
    idle = timedelta(seconds=min(asked.value("idle", int), 24 * 60 * 60))
    shown = asked.value("match", int) if asked.body.get("match") is not None else None
    own = shown if asked.player.seats.filter(match=shown or 0).exists() else None
    in_app.leave(asked.player, timezone.now() - idle, own)
    return {}


VERBS: dict[str, Callable[[Asked], Json]] = {
    "open": open_table,
    "wait": news,
    "list": listing,
    "choices": choices,
    "move": move,
    "line-up": line_up,
    "withdraw": withdraw,
    "seen": seen,
    "say": say,
    "leave": leave,
}
