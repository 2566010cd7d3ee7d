"""Words that are no command: table talk, or an offer to make them so."""

from contextlib import suppress

import telegram
from django.utils import timezone
from django.utils.translation import gettext as _

from bot import repeats
from bot.delivery.sitting import asides
from bot.handlers import sitting
from bot.handlers.choosing import named
from bot.handlers.request import ChatRequest, out_of_date
from bot.models import Sitting
from bot.screens import talk as screens
from bot.ui import phrases
from bot.ui.buttons import Action
from bot.ui.screen import Screen
from games.common.refusal import Refusal
from games.matches import gathering, news
from games.matches.models import Match, Seat, Status
from games.talk import queries, services
from games.talk.models import Phrase

MOST_OFFERED = 3
# A reply to anything else that names a match, such as "Resign?", is not meant for its table.
_OF_A_HAND_OR_RESULT = {
    *(Action.DETAILS, Action.SHOW, Action.DRAFT, Action.MOVE, Action.PLAN),
    *(Action.RESULT, Action.REVIEW),
}


def words(request: ChatRequest) -> None:
    """`request.named` is the match in the message that they replied to."""
    assert request.message is not None
    text, match = request.message.text or "", named(request)
    tables = _tables(request, match)
    if not tables:
        raise Refusal(
            _("That is no command, and you have no table to say it to. /help shows what I can do.")
        )
    text, doubtful = services.sayable(text, request.player)
    if match and not doubtful and is_hand_or_result(request.message.reply_to_message):
        request.reply(_sent(match, services.say(match, request.player, text)))
        _after_talking(request, match)
        return
    Sitting.objects.filter(chat=request.chat).update(unsent=text)
    request.reply(screens.offer(text, repeats.digest(text), tables, doubtful=doubtful))


def is_hand_or_result(message: telegram.Message | None) -> bool:
    rows = message.reply_markup.inline_keyboard if message and message.reply_markup else ()
    actions = {str(each.callback_data).partition(":")[0] for row in rows for each in row}
    return bool(actions & _OF_A_HAND_OR_RESULT)


def _tables(request: ChatRequest, meant: Match | None) -> list[tuple[Match, list[Seat]]]:
    """Where they can talk: the match on show first, then the latest to end or to move."""
    if meant:
        return [(meant, services.audience(meant, request.player))]
    theirs = Match.objects.filter(seats__player=request.player, practice=False)
    lately = timezone.now() - services.OPEN_AFTER_THE_END
    on_show = Sitting.objects.filter(chat=request.chat).values("match")
    likely = [
        *theirs.filter(pk__in=on_show),
        *theirs.filter(status=Status.FINISHED, ended_at__gt=lately).order_by("-ended_at")[:1],
        *theirs.filter(status=Status.RUNNING).order_by("-turn_began")[: 2 * MOST_OFFERED],
    ]
    tables = []
    for match in dict.fromkeys(likely):
        with suppress(Refusal):
            tables.append((match, services.audience(match, request.player)))
    return tables[:MOST_OFFERED]


def _sent(match: Match, seats: list[Seat]) -> Screen:
    return Screen(screens.sent(match, seats, phrases.as_text))


def _after_talking(request: ChatRequest, match: Match) -> None:
    """Whoever is playing now wants the table, and the answer, under what they have typed."""
    if match.ended_at:
        asides.note_read(request.chat, match)
    for seat in gathering.here(match):
        if seat.player == request.player:
            news.show_hand(seat, asked=True)


def say(request: ChatRequest, match: Match, phrase: str) -> None:
    """A ready phrase, from the page behind a hand or a result, to which it leads back."""
    seats = services.say(match, request.player, Phrase(phrase))
    request.say(screens.sent(match, seats))
    if not request.hand_of:
        sitting.result(request, match)
    elif match.status == Status.RUNNING:
        sitting.hand(request, match)


def send(request: ChatRequest, match: Match, phrase: str, mark: str = "") -> None:
    if phrase:
        say(request, match, phrase)
        return
    row = Sitting.objects.filter(chat=request.chat)
    text = row.values_list("unsent", flat=True).first()
    if not text or repeats.digest(text) != mark:
        raise Refusal(_("I have sent that already, or you have written something since."))
    row.update(unsent="")
    request.show(_sent(match, services.say(match, request.player, text, confirmed=True)))
    _after_talking(request, match)


def mute(request: ChatRequest) -> None:
    """From a hand or a result, the list is a new message."""
    whom, _space, switch = request.text.partition(" ")
    if not request.toast or not whom:
        request.reply(screens.mutes(request.player))
        return
    if switch:
        known = {str(each.pk): each for each in queries.speakers(request.player)}
        if whom not in ("all", *known):
            raise out_of_date()
        services.mute(request.player, known.get(whom), muted=switch == "on")
    request.show(screens.mutes(request.player))
