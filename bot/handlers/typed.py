"""Playing by typing."""

from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext as _

from bot.catalogue import PRESENTERS
from bot.handlers import teaching
from bot.handlers.choosing import named
from bot.handlers.reader import Command
from bot.handlers.request import ChatRequest
from bot.handlers.turns import show_draft
from bot.screens import games
from bot.ui.buttons import Action, Button
from bot.ui.composing import Doubt
from bot.ui.screen import Redirect
from games.common.refusal import Refusal
from games.matches import play, queries
from games.matches.locking import lock_seat, lock_turns
from games.matches.models import Match

VERBS = {verb for presenter in PRESENTERS.values() for verb in presenter.verbs}
REPEAT_WITHIN = timedelta(minutes=1)


def without_slash(request: ChatRequest, said: Command) -> Command:
    """The command that a private message stands for, if it is a turn."""
    first, _space, rest = said.text.partition(" ")
    verb = first.lower().rstrip(",:")
    if any(verb in each.opening_verbs for each in PRESENTERS.values()) or (
        verb in VERBS and not rest
    ):
        request.bare = True
        return replace(said, name=verb, text=rest)
    # A square can look like a card, so what the sender is playing decides.
    playing = queries.waiting_for(request.player) or queries.running(request.player)
    for game in [match.game for match in playing] or PRESENTERS:
        if guess := PRESENTERS[game].guess_verb(said.text):
            request.guessed = True
            return replace(said, name=guess)
    return said


def turn_command(request: ChatRequest, verb: str) -> None:
    match = named(request, for_move=True)
    if match is None:
        waiting = [each for each in lock_turns(request.player) if each.game in _games(verb)]
        exercise = teaching.in_front(request, verb)
        if exercise and not waiting:
            teaching.play_typed(request, exercise, verb)
            return
        rival = teaching.offer(exercise, f"{verb} {request.text}") if exercise else None
        match = _waiting_match(request, verb, waiting, rival)
    match, _seat = lock_seat(match, request.player)
    _play(request, match, _read(request, match, verb), _doubt(request, match, verb))


def chosen(request: ChatRequest, match: Match, asked_at: str, packed: str) -> None:
    """The answer to "Which match?"."""
    match, _seat = lock_seat(match, request.player)
    assert match.turn_began is not None
    early = match.turn_began.timestamp() > int(asked_at, 16) / 1000
    _play(request, match, packed, Doubt.EARLY if early else "")


def _read(request: ChatRequest, match: Match, verb: str) -> str:
    presenter = PRESENTERS[match.game]
    if verb not in presenter.verbs:
        said = {"verb": verb, "match": match.title}
        raise Refusal(_("%(match)s has no /%(verb)s. /hand shows what you can do.") % said)
    return presenter.read(verb, request.text)


def _games(verb: str) -> list[str]:
    return [name for name, presenter in PRESENTERS.items() if verb in presenter.verbs]


def _waiting_match(
    request: ChatRequest, verb: str, waiting: list[Match], rival: Button | None
) -> Match:
    """`rival` plays the turn in a lesson or the puzzle, where it could be meant as well."""
    matches = (
        waiting
        or list(queries.running(request.player).filter(game__in=_games(verb)))
        or list(queries.running(request.player)[:1])
    )
    if not matches:
        raise Refusal(_("You are in no running match. Open a table with /new."))
    if len(matches) == 1 and not rival:
        return matches[0]
    if not waiting:
        raise Refusal(_("It is not your turn in any match. /games lists them."))
    # A command can have waited out an outage. Telegram's dates are whole seconds.
    typed_at = min(request.update.received_at, request.sent_at + timedelta(seconds=1))
    asked_at = f"{int(typed_at.timestamp() * 1000):x}"
    question = games.which(
        matches, Action.TYPED, lambda each: (asked_at, _read(request, each, verb))
    )
    raise Redirect(question.text, [*question.rows, [rival] if rival else []])


def _doubt(request: ChatRequest, match: Match, verb: str) -> str:
    began = match.turn_began
    assert began is not None
    # Telegram's dates are whole seconds, so within one only our own clock can tell.
    if request.sent_at < began.replace(microsecond=0) or request.update.received_at < began:
        return Doubt.EARLY
    if request.guessed or (request.bare and verb in PRESENTERS[match.game].costly_verbs):
        return Doubt.LOOSE
    last = queries.last_step(request.player) if verb == "pass" else None
    if last and last.text == verb and request.sent_at - last.at < REPEAT_WITHIN:
        meant_another = request.named is not None and last.round.match_id != match.pk
        return "" if meant_another else Doubt.REPEATED
    return ""


def _play(request: ChatRequest, match: Match, packed: str, doubt: str) -> None:
    presenter = PRESENTERS[match.game]
    turn = presenter.judge(queries.table(match, request.player), packed)
    if doubt or not turn.sure:
        show_draft(match, match.mover_seat, turn.packed, doubt, fresh=True)
    else:
        request.played = True
        steps = presenter.unpack(turn.packed)
        play.move(match, request.player, steps, step_count=match.step_count)
