"""Playing now: calling the table, and answering a call."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.handlers import sitting
from bot.handlers.choosing import choose, mine
from bot.handlers.request import ChatRequest
from bot.screens import gathering as screens
from bot.screens.talk import named
from bot.ui import phrases
from bot.ui.buttons import Action
from bot.ui.screen import Screen
from games.matches import gathering
from games.matches.models import Match, Status
from games.players import times

_NOW = ("", "now", "maintenant", "nu")


def now_command(request: ChatRequest) -> None:
    when = ""
    if request.text.lower() not in _NOW:
        at = times.read(request.text, request.player.time_zone, timezone.now())
        when = str(int(at.timestamp()))
    running = list(mine(request).filter(status=Status.RUNNING))
    shared = [match for match in running if len(match.people) > 1]
    none = _("You are in no running match here. Open a table with /new.")
    call(request, choose(request, Action.NOW, shared, running[:1], none=none, args=[when]), when)


def call(request: ChatRequest, match: Match, when: str) -> None:
    """`when` is empty for now, or a timestamp, or "+" and the minutes from this tap."""
    if request.repeats("call", match.pk, when):
        return
    if not when:
        _call_now(request, match)
        return
    at = _moment(when)
    asked = gathering.propose(match, request.player, at)
    if request.hand_of:
        request.say(_("I have asked %s.") % named(match, asked))
        sitting.hand(request, match)
    else:
        request.reply(screens.proposed(match, request.player, at))


def _moment(when: str) -> datetime:
    if when.startswith("+"):
        return timezone.now() + timedelta(minutes=int(when))
    return datetime.fromtimestamp(int(when), UTC)


def _call_now(request: ChatRequest, match: Match) -> None:
    called = gathering.call_now(match, request.player)
    if called:
        text = _("I have called %s.")
    elif all(seat.here_until for seat in match.people if seat.player != request.player):
        text = _("Everyone is here.")
    else:
        text = _("You are shown as here. You called not long ago, so I have not called again.")
    names = named(match, called)
    if request.toast:
        request.say(text % names if called else text)
    else:
        request.reply(Screen(text % phrases.as_text(names) if called else text))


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
