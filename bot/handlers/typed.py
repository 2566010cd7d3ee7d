"""Playing by typing."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from django.db.models import Q
from django.utils.translation import gettext as _

from bot.catalogue import PRESENTERS
from bot.handlers import teaching
from bot.handlers.choosing import close_question, named
from bot.handlers.reader import Command
from bot.handlers.request import ChatRequest
from bot.handlers.turns import show_draft
from bot.models import Sitting
from bot.screens import games
from bot.ui.buttons import Action, Button
from bot.ui.composing import Doubt
from bot.ui.screen import Redirect
from games.common.refusal import Refusal
from games.core.game import Cause
from games.matches import play, queries
from games.matches.locking import lock_seat, lock_turns
from games.matches.models import Match
from games.players import typed_words
from games.players.spelling import fold
from games.talk.spoilers import only_opens_like_a_turn

VERBS = {verb for presenter in PRESENTERS.values() for verb in presenter.verbs}
OWN_WORDS = typed_words.meanings(typed_words.VERBS)
REPEAT_WITHIN = timedelta(minutes=1)
LATE_WITHIN = timedelta(minutes=5)


def without_slash(request: ChatRequest, said: Command) -> Command:
    """The command that a private message stands for, if it is a turn."""
    first, _space, rest = said.text.partition(" ")
    verb = first.lower().rstrip(",:")
    if any(verb in each.opening_verbs for each in PRESENTERS.values()) or (
        verb in VERBS and (not rest or rest.isdigit())
    ):
        if not _readable(verb, rest) and (only_opens_like_a_turn(said.text) or _idle(request)):
            return said
        request.bare = True
        return replace(said, name=verb, text=rest)
    if (own := _in_own_words(said)) and not _idle(request):
        request.guessed = True
        return own
    # A square can look like a card, so what the sender is playing decides.
    playing = queries.waiting_for(request.player) or queries.running(request.player)
    for game in [match.game for match in playing] or PRESENTERS:
        if guess := PRESENTERS[game].guess_verb(said.text):
            request.guessed = True
            return replace(said, name=guess)
    return said


def _in_own_words(said: Command) -> Command | None:
    """Such as "je passe" and "juego el 6 rojo"."""
    words = said.text.split()
    if words and fold(words[0]) in typed_words.SPEAKER:
        del words[0]
    verb, rest = OWN_WORDS.get(fold(words[0])) if words else None, " ".join(words[1:])
    return replace(said, name=verb, text=rest) if verb and _readable(verb, rest) else None


def _idle(request: ChatRequest) -> bool:
    return not request.player.exercise and not queries.running(request.player).exists()


def turn_command(request: ChatRequest, verb: str) -> None:
    _take_bare_number(request, verb)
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
    packed = _read(request, match, verb)
    _play(request, match, packed, _typed_at(request), loose=_loose(request, match, verb))


def chosen(request: ChatRequest, match: Match, typed_at: str, packed: str, loose: str = "") -> None:
    """The answer to "Which match?", which stands in for no other question."""
    match, _seat = lock_seat(match, request.player)
    close_question(request, match)
    at = datetime.fromtimestamp(int(typed_at, 16) / 1000, UTC)
    _play(request, match, packed, at, loose=bool(loose))


def _take_bare_number(request: ChatRequest, verb: str) -> None:
    """A number without its "#" names their match, if the turn can be read only without it."""
    found = re.fullmatch(r"(.*?)(?:^| )([0-9]{1,15})", request.text)
    if not found or request.named is not None:
        return
    turn, number = found[1], int(found[2])
    spare = _readable(verb, turn) and not _readable(verb, request.text)
    if spare and queries.under_way(request.player).filter(pk=number).exists():
        request.text, request.named = turn, number


def _readable(verb: str, text: str) -> bool:
    try:
        PRESENTERS[_games(verb)[0]].read(verb, text)
    except Refusal:
        return False
    return True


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
    if not rival and (match := _plainly_meant(request, verb, waiting)):
        return match
    typed_at = f"{int(_typed_at(request).timestamp() * 1000):x}"
    question = games.which(
        matches,
        f"{verb} {request.text}".strip(),
        Action.TYPED,
        lambda each: (
            typed_at,
            _read(request, each, verb),
            "?" if _loose(request, each, verb) else "",
        ),
    )
    raise Redirect(question.text, [*question.rows, [rival] if rival else []])


def _plainly_meant(request: ChatRequest, verb: str, waiting: list[Match]) -> Match | None:
    """The match on show, if the turn can be played there and in no other."""
    on_show = Sitting.objects.filter(chat=request.chat).values_list("match", flat=True).first()
    fits = []
    for match in waiting:
        with suppress(Refusal):
            table = queries.table(match, request.player)
            PRESENTERS[match.game].judge(table, _read(request, match, verb))
            fits.append(match)
    return fits[0] if [match.pk for match in fits] == [on_show] else None


def _typed_at(request: ChatRequest) -> datetime:
    """At the latest: a command can wait out an outage, and Telegram's dates are whole seconds."""
    return min(request.update.received_at, request.sent_at.replace(microsecond=999_999))


def _loose(request: ChatRequest, match: Match, verb: str) -> bool:
    return request.guessed or (request.bare and verb in PRESENTERS[match.game].costly_verbs)


def _play(
    request: ChatRequest, match: Match, packed: str, typed_at: datetime, *, loose: bool
) -> None:
    presenter = PRESENTERS[match.game]
    turn = presenter.judge(queries.table(match, request.player), packed)
    assert match.turn_began is not None
    doubt = Doubt.EARLY if typed_at < match.turn_began else Doubt.LOOSE if loose else ""
    if not doubt and packed == presenter.pack(["pass"]):
        doubt = _doubt_of_pass(request, match, typed_at)
    if doubt or not turn.sure:
        show_draft(match, match.mover_seat, turn.packed, doubt)
    else:
        request.played = True
        steps = presenter.unpack(turn.packed)
        play.move(match, request.player, steps, step_count=match.step_count)


def _doubt_of_pass(request: ChatRequest, match: Match, typed_at: datetime) -> str:
    """A pass fits any turn, so it may have been meant for one that has just gone."""
    meant = Q() if request.named is None else Q(pk=match.pk)
    last = queries.last_step(request.player)
    again = last and last.text == "pass" and typed_at - last.at < REPEAT_WITHIN
    if last and again and request.named in (None, last.round.match_id):
        return Doubt.REPEATED
    since = typed_at - LATE_WITHIN
    gone = Q(ended_at__gt=since, begun_at__isnull=False) | Q(
        seats__steps__at__gt=since, seats__steps__cause__in=(Cause.CLOCK, Cause.ORGANISER)
    )
    lately = Match.objects.filter(meant, gone, seats__player=request.player)
    return Doubt.LATE if lately.exists() else ""
