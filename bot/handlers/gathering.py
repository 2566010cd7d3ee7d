"""Playing now: calling the table, and answering a call."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.handlers import sitting
from bot.handlers.choosing import choose, mine
from bot.handlers.request import ChatRequest
from bot.screens import gathering as screens
from bot.screens.talk import named
from bot.ui.buttons import Action
from games.matches import gathering
from games.matches.models import Match, Status
from games.players import times, typed_words
from games.players.spelling import fold

_NOW, _OFF = typed_words.NOW | {""}, typed_words.CANCEL | {"off"}


def now_command(request: ChatRequest) -> None:
    if fold(request.text) in _OFF:
        _withdraw_command(request)
        return
    when = ""
    if fold(request.text) not in _NOW:
        at = times.read(request.text, request.player.time_zone, timezone.now())
        when = str(int(at.timestamp()))
    running = list(mine(request).filter(status=Status.RUNNING))
    shared = [match for match in running if len(match.people) > 1]
    none = _("You are in no running match here. Open a table with /new.")
    call(request, choose(request, Action.NOW, shared, running[:1], none=none, args=[when]), when)


def _withdraw_command(request: ChatRequest) -> None:
    own = [
        match
        for match in mine(request).exclude(meet_at=None)
        if (seat := match.seat_of(request.player)) and seat.number == match.meet_by
    ]
    none = _("You have no proposed time to withdraw.")
    call(request, choose(request, Action.NOW, own, none=none, args=["off"]), "off")


def call(request: ChatRequest, match: Match, when: str) -> None:
    """`when` is empty for now, or a timestamp, or "+" and the minutes from this tap, or "off"."""
    if request.repeats("call", match.pk, when):
        return
    if not when:
        _call_now(request, match)
    elif when == "off":
        gathering.withdraw(match, request.player)
        request.say(_("I have withdrawn the time that you proposed for match %s.") % match)
        if request.hand_of:
            sitting.hand(request, match)
    else:
        _propose(request, match, _moment(when))


def _propose(request: ChatRequest, match: Match, at: datetime) -> None:
    asked = gathering.propose(match, request.player, at)
    if request.hand_of:
        _report(request, match, _("I have asked %s.") % named(match, asked))
        sitting.hand(request, match)
    else:
        request.reply(screens.proposed(match, request.player, at))


def _moment(when: str) -> datetime:
    if when.startswith("+"):
        return timezone.now() + timedelta(minutes=int(when))
    return datetime.fromtimestamp(int(when), UTC)


def _call_now(request: ChatRequest, match: Match) -> None:
    called = gathering.call_now(match, request.player)
    seat = match.seat_of(request.player)
    assert seat is not None
    absent = [other for other in match.people if other != seat and not other.here_until]
    if called:
        text = _("I have called %s.") % named(match, called)
    elif not absent:
        text = _("Everyone is here.")
    elif gathering.may_call(match, seat):
        text = _("You are shown as here.")
    else:
        # Translators: %s is a length of time in the nominative, such as "1 minute".
        text = _("You are shown as here. You called not long ago, and can call again in %s.")
        text %= gathering.wait_to_call(match, seat)
    _report(request, match, text)


def _report(request: ChatRequest, match: Match, text: str) -> None:
    request.say(f"{text} {screens.unreached(match, request.player)}".strip())


def here(request: ChatRequest, match: Match, switch: str, when: str = "") -> None:
    """It leads to the hand. With a time, it says whether they will be here then."""
    if when:
        gathering.answer(match, request.player, _moment(when), coming=switch == "yes")
        sitting.hand(request, match)
    elif switch == "no":
        gathering.stay_away(match, request.player)
        sitting.hand(request, match)
    elif len(gathering.here(gathering.arrive(match, request.player))) == 1:
        request.say(_("Nobody else is here just now. They can see that you are."))


def coming(request: ChatRequest, match: Match, answer: str, when: str = "") -> None:
    """Without a time, the answer is to a call for now."""
    if not when:
        gathering.stay_away(match, request.player)
        request.show(screens.declined(match))
        return
    at, yes = _moment(when), answer == "yes"
    gathering.answer(match, request.player, at, coming=yes)
    request.show(screens.answered(match, request.player, at, coming=yes))
