"""Whom a command names: by @username, by a mention, by a plain name, or by replying to them.

Only people whom the sender knows are looked up, so no answer tells who else uses the bot.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from itertools import chain, islice

import telegram
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from bot.handlers import reader
from bot.handlers.request import ChatRequest
from bot.ui.buttons import links
from games.common.refusal import Refusal, quoted
from games.matches import circle
from games.matches.circle import Person
from games.players import spelling, typed_words
from games.players.models import Player
from games.players.services import find_player, tidy
from games.players.spelling import fold

_USERNAME = re.compile("@([A-Za-z][A-Za-z0-9_]{1,31})")
_AND = typed_words.AND | {"&", "+"}
_MOST_NAMES, _LONGEST_NAME = 12, 8  # the second in words
_STILL_HERE = timedelta(days=1)


def one_player(request: ChatRequest) -> Player | None:
    """The one player named, who may be the sender. None if nobody is named."""
    named, _rest = people(request)
    if len(named) > 1:
        raise Refusal(_("Name one person at a time."))
    if named and named[0].player is None:
        raise _unknown(request, str(named[0]))
    return named[0].player if named else None


def people(
    request: ChatRequest, is_option: Callable[[str], bool] = lambda _word: False
) -> tuple[list[Person], str]:
    """Those named, each once, and the options beside them. A reply counts if no name is typed."""
    mentioned, text = _mentions(request)
    words = re.findall(r",|@?[^\s,@]+|@", text)
    options = " ".join(filter(is_option, words))
    names = ["," if is_option(word) else word for word in words]
    found = chain((_mentioned(request, user) for user in mentioned), _typed(request, names))
    named = list(islice(found, _MOST_NAMES))
    return list(dict.fromkeys(named or _replied_to(request))), options


def among(request: ChatRequest, name: str, shown: Mapping[Player, str]) -> list[Player]:
    """Those of some people, each with the name that we show, whom the text may mean."""
    mentioned = {user.id for user in _mentions(request)[0]}
    typed = spelling.words(name)
    tests: list[Callable[[Player], bool]] = [
        lambda each: each.telegram_id in mentioned,
        lambda each: f"@{each.username}".lower() == name.lower(),
        lambda each: "@" not in name and bool(typed) and spelling.words(shown[each]) == typed,
        lambda each: "@" not in name and _answers_to(each, name),
    ]
    return next(filter(None, (list(filter(test, shown)) for test in tests)), [])


def _mentions(request: ChatRequest) -> tuple[list[telegram.User], str]:
    """Telegram's mentions of people without a username, and the command's text without them."""
    message = request.message
    found = [each for each in message.entities if each.user] if message else []
    if not (message and message.text and found):
        return [], request.text
    units = message.text.encode("utf-16-le", "surrogatepass")
    for each in reversed(found):
        start, end = 2 * each.offset, 2 * (each.offset + each.length)
        units = units[:start].removesuffix(b"@\0") + b",\0" + units[end:]
    rest = reader.read(units.decode("utf-16-le", "ignore")).text
    return [each.user for each in found if each.user], rest


def _known(request: ChatRequest) -> QuerySet[Player]:
    known = circle.acquaintances(request.player) | Player.objects.filter(pk=request.player.pk)
    return known | circle.known_in(request.group) if request.group else known


def _mentioned(request: ChatRequest, user: telegram.User) -> Person:
    return _person(user, _known(request).filter(telegram_id=user.id).first())


def _replied_to(request: ChatRequest) -> list[Person]:
    replied = request.message.reply_to_message if request.message and request.group else None
    # In a topic, a message that replies to nothing comes as a reply to the topic's first.
    if replied is None or replied.forum_topic_created or replied.from_user is None:
        return []
    user = replied.from_user
    if user.username == links.username:
        return []
    if replied.sender_chat:
        raise Refusal(_("I can't tell who wrote that message. Give their @username instead."))
    player = find_player(user.id)
    if player and request.group and replied.text and request.sent_at - replied.date < _STILL_HERE:
        circle.note_member(request.group, player)
    return [_person(user, player)]


def _person(user: telegram.User, player: Player | None) -> Person:
    if user.is_bot:
        raise _a_bot()
    return Person(player) if player else Person(telegram_id=user.id, name=tidy(user.full_name))


def _typed(request: ChatRequest, words: list[str]) -> Iterator[Person]:
    circles: list[list[Player]] = []
    while words:
        length = 1
        if username := _USERNAME.fullmatch(words[0]):
            yield _holder(request, username[1])
        elif words[0] != "," and fold(words[0]) not in _AND:
            circles = circles or _circles(request)
            player, length = _longest_name(request, words, circles)
            yield Person(player)
        words = words[length:]


def _holder(request: ChatRequest, username: str) -> Person:
    holder = Player.objects.filter(username__iexact=username).order_by("last_seen", "pk").last()
    if holder and _known(request).filter(pk=holder.pk).exists():
        return Person(holder)
    if username.lower().endswith("bot"):
        raise _a_bot()
    return Person(username=username.lower())


def _circles(request: ChatRequest) -> list[list[Player]]:
    """Where a plain name is looked for, the likeliest place first."""
    here = circle.known_in(request.group).exclude(pk=request.player.pk) if request.group else ()
    return [list(here), list(circle.opponents(request.player)), [request.player]]


def _longest_name(
    request: ChatRequest, words: list[str], circles: list[list[Player]]
) -> tuple[Player, int]:
    """The person whose name the words begin with, and how many of them it takes."""
    ends = (n for n, word in enumerate(words) if n and word[0] in ",@")
    run = words[: next(ends, None)][:_LONGEST_NAME]
    for length in range(len(run), 0, -1):
        name = " ".join(run[:length])
        for players in circles:
            found = [player for player in players if _answers_to(player, name)]
            if len(found) > 1:
                raise _ambiguous(request, name)
            if found:
                return found[0], length
    raise _unknown(request, run[0])


def _answers_to(player: Player, name: str) -> bool:
    typed = spelling.words(name)
    if not typed:
        return name == reader.clean(player.name)
    return spelling.words(player.name)[: len(typed)] == typed or (
        name.lower() == player.username.lower()
    )


def _unknown(request: ChatRequest, name: str) -> Refusal:
    text = (
        _("I don't know %s here. Check the @username, or send this in reply to their message.")
        if request.group
        else _("I don't know %s among those you have played. Check their @username.")
    )
    return Refusal(text % quoted(name), "unknown-person")


def _ambiguous(request: ChatRequest, name: str) -> Refusal:
    text = (
        _("Several people here are called %s. Type @ and pick one, or reply to their message.")
        if request.group
        else _("You have played several people called %s. Give a full name or an @username.")
    )
    return Refusal(text % quoted(name), "ambiguous-person")


def _a_bot() -> Refusal:
    return Refusal(_("That is a bot. Name a person, or play a computer with /practice in private."))
