"""Playing by typing."""

from datetime import timedelta

from django.utils.translation import gettext as _

from bot.buttons import Action
from bot.handlers.choosing import named
from bot.handlers.turns import show_draft
from bot.handlers.visit import Redirect, Visit
from bot.presenters import PRESENTERS
from bot.screens import games
from bot.screens.composing import Doubt
from games.matches import play, queries
from games.matches.locking import lock_seat
from games.matches.models import Match
from games.refusal import Refusal

VERBS = {verb for presenter in PRESENTERS.values() for verb in presenter.verbs}
REPEAT_WITHIN = timedelta(minutes=1)


def with_slash(text: str) -> str:
    """The command that a turn typed without one stands for. Empty for any other text."""
    return next(filter(None, (each.command_for(text) for each in PRESENTERS.values())), "")


def turn_command(visit: Visit, verb: str) -> None:
    match, _seat = lock_seat(named(visit) or _waiting_match(visit, verb), visit.player)
    _play(visit, match, _read(visit, match, verb), _doubt(visit, match, verb))


def chosen(visit: Visit, match: Match, asked_at: str, packed: str) -> None:
    """The answer to "Which match?"."""
    match, _seat = lock_seat(match, visit.player)
    assert match.turn_began is not None
    early = match.turn_began.timestamp() > int(asked_at, 16) / 1000
    _play(visit, match, packed, Doubt.EARLY if early else "")


def _read(visit: Visit, match: Match, verb: str) -> str:
    presenter = PRESENTERS[match.game]
    if verb not in presenter.verbs:
        said = {"verb": verb, "match": match.title}
        raise Refusal(_("%(match)s has no /%(verb)s. /hand shows what you can do.") % said)
    return presenter.read(verb, visit.text)


def _waiting_match(visit: Visit, verb: str) -> Match:
    fitting = [name for name, presenter in PRESENTERS.items() if verb in presenter.verbs]
    waiting = [match for match in queries.turns_of(visit.player.pk) if match.game in fitting]
    matches = (
        waiting
        or list(queries.running(visit.player).filter(game__in=fitting))
        or list(queries.running(visit.player)[:1])
    )
    if not matches:
        raise Refusal(_("You are in no running match. Open a table with /new."))
    if len(matches) == 1:
        return matches[0]
    if matches[0].mover_id != visit.player.pk:
        raise Refusal(_("It is not your turn in any match. /games lists them."))
    asked_at = f"{int(visit.received_at.timestamp() * 1000):x}"
    question = games.which(matches, Action.TYPED, lambda each: (asked_at, _read(visit, each, verb)))
    raise Redirect(question.text, question.rows)


def _doubt(visit: Visit, match: Match, verb: str) -> str:
    began = match.turn_began
    assert began is not None
    # Telegram's dates are whole seconds, so within one only our own clock can tell.
    if visit.sent_at < began.replace(microsecond=0) or visit.received_at < began:
        return Doubt.EARLY
    last = queries.last_step(visit.player) if verb == "pass" else None
    if last and last.text == verb and visit.sent_at - last.at < REPEAT_WITHIN:
        meant_another = visit.named is not None and last.round.match_id != match.pk
        return "" if meant_another else Doubt.REPEATED
    return ""


def _play(visit: Visit, match: Match, packed: str, doubt: str) -> None:
    presenter = PRESENTERS[match.game]
    turn = presenter.judge(queries.table(match, visit.player), packed)
    if doubt or not turn.sure:
        show_draft(match, match.mover_seat, turn.packed, doubt, fresh=True)
    else:
        visit.played = True
        steps = presenter.unpack(turn.packed)
        play.move_locked(match, visit.player, steps, step_count=match.step_count)
