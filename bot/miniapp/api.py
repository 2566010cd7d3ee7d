"""Answers the app's requests: checks who asks, and has the work done on the database's thread."""

import json
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from bot.delivery.sitting import in_app
from bot.miniapp import launch, verbs
from bot.miniapp.flood import Flood
from bot.miniapp.stamps import Ticket
from bot.miniapp.verbs import Asked, Unreadable
from bot.miniapp.watching import Watcher
from bot.runtime import database, faults
from bot.runtime.loop import Loop
from games.common.refusal import Refusal
from games.core.reading import Json
from games.matches import news
from games.matches.models import Match
from games.players import languages
from games.players.services import find_player

PATH = "/app/api/"
LARGEST_BODY = 8000


class Reply(NamedTuple):
    status: int
    body: Json | None = None
    player: int = 0
    moved: Match | None = None


class Api:
    def __init__(self, token: str, watcher: Watcher, sender: Loop, thinker: Loop) -> None:
        self._secret, self._flood = launch.secret_of(token), Flood()
        self._watcher, self._sender, self._thinker = watcher, sender, thinker

    async def answer(self, verb: str, authorization: str, content: bytes) -> Reply:
        try:
            body = json.loads(content)
        except (ValueError, RecursionError):
            body = None
        if verb not in verbs.VERBS or not isinstance(body, dict):
            return _refused(400, "unreadable", "")
        language = str(body.get("language"))[:35]
        if (user := launch.user_of(authorization.removeprefix("tma "), self._secret)) is None:
            return _refused(401, "reopen", language)
        if self._flood.shuts_out(user, moving=verb in ("move", "leave")):
            return _refused(429, "flood", language)
        self._flood.count(user)
        known = None
        if verb == "wait" and (ticket := Ticket.read(str(body.get("ticket")), user)):
            if not await self._watcher.wait(ticket, present=bool(body.get("present"))):
                return Reply(204)
            body["match"], known = ticket.viewer.match or None, self._watcher.moved_since(ticket)
        try:
            reply = await database.run(_attend, verb, user, body, known)
        except Exception as error:
            if faults.of_the_database(error):
                return _refused(503, "busy", language)
            database.report(f"The app's {verb}", error)
            return _refused(500, "fault", language)
        self._follow_up(verb, user, reply)
        return reply

    def _follow_up(self, verb: str, user: int, reply: Reply) -> None:
        if verb not in ("wait", "choices", "seen"):
            self._watcher.release(reply.player)
        if match := reply.moved:
            self._flood.moved(user)
            self._watcher.moved(match)
        if verb not in ("open", "wait", "list", "choices") and _may_have_notices(reply):
            self._sender.wake()
        if news.thinking_wanted.is_set():
            news.thinking_wanted.clear()
            self._thinker.wake()


def _may_have_notices(reply: Reply) -> bool:
    """Not after a move among people who are all in the app. The sender looks by itself anyway."""
    match = reply.moved
    return not match or bool(match.group_id) or not all(s.player.in_app for s in match.seating)


def _attend(verb: str, user: int, body: Json, known: Match | None = None) -> Reply:
    player = find_player(user)
    if player is None:
        # Nothing is stored of someone who has only opened the app, or has been forgotten.
        return _refused(403, "stranger", str(body.get("language"))[:35])
    if player.banned:
        return _refused(403, "banned", player.speaks)
    asked = Asked(player, body, known)
    with translation.override(player.speaks):
        try:
            answer = verbs.news(asked) if verb == "wait" else _in_transaction(verb, asked)
        except Unreadable:
            return _refused(400, "unreadable", player.speaks)
        except Refusal as refusal:
            said: Json = {"refused": str(refusal), "code": refusal.code}
            with suppress(Refusal, Unreadable):
                said["state"] = verbs.news(asked)
            return Reply(409, said, player.pk)
    return Reply(200, answer, player.pk, asked.moved)


@transaction.atomic
def _in_transaction(verb: str, asked: Asked) -> Json:
    if verb != "leave":
        in_app.arrive(asked.player)
    return verbs.VERBS[verb](asked)


def _refused(status: int, code: str, language: str) -> Reply:
    with translation.override(languages.nearest(language)):
        texts = {
            "unreadable": _("I didn't understand that."),
            "reopen": _(
                "This page has expired, or did not come from the bot. "
                "Close it, and open it again from the chat."
            ),
            "stranger": _("You have no match yet. Start one in the chat."),
            "banned": _("The operator of this bot has banned you from it."),
            "flood": _("That is too much at once. For a minute I'll take only your moves."),
            "busy": _("I am busy. Try again in a moment."),
            "fault": _("Something went wrong on my side, and nothing has changed."),
        }
        return Reply(status, {"refused": texts[code], "code": code})
