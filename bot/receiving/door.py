"""A private bot's door: an update is stored only if `admission` lets its sender in."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.db import transaction
from telegram import Bot, ChatMember

from bot import inbox
from bot.receiving import callers, membership
from bot.receiving.callers import Caller
from bot.receiving.strangers import Apologiser, Recent
from bot.runtime import database
from games.accounts import admission
from games.players.services import find_group

INSIDE = ChatMember.MEMBER, ChatMember.RESTRICTED, ChatMember.ADMINISTRATOR, ChatMember.OWNER
OUTSIDE = ChatMember.LEFT, ChatMember.BANNED
# Short, since they may be joining the group. A flood costs no more questions than this allows.
ASKED_AGAIN_AFTER = timedelta(seconds=15)
# The next poll waits for the answers.
ASKING_SECONDS, ASKED_AT_ONCE = 4, 8

Place = tuple[int, int]  # a group and a person


@dataclass
class Waiting:
    """An update that is let in only if Telegram finds one of these people in that group."""

    caller: Caller
    places: list[Place] = field(default_factory=list)


class Door:
    def __init__(self, bot: Bot, apologiser: Apologiser) -> None:
        self._bot, self._apologiser = bot, apologiser
        self._outside: Recent[Place] = Recent(ASKED_AGAIN_AFTER)
        self._asking = asyncio.Semaphore(ASKED_AT_ONCE)
        self._adopted = False

    async def receive(self, updates: list[Any]) -> None:
        """Returns once all that are let in have been stored."""
        if not self._adopted:
            await database.run(admission.adopt_groups)
            self._adopted = True
        waiting = await database.run(_store_welcome, updates)
        found = await self._ask({place for each in waiting for place in each.places})
        late: list[Caller] = []
        for each in waiting:
            answers = [found.get(place) for place in each.places]
            # Where Telegram will not say, a tap in the group is proof enough.
            tapped_there = each.caller.in_group and answers and answers[0] not in OUTSIDE
            just_let_in = any(each.caller.chat == earlier.person for earlier in late)
            if tapped_there or just_let_in or any(answer in INSIDE for answer in answers):
                late.append(each.caller)
            elif each.caller.expects_answer:
                self._apologiser.turn_away(each.caller)
        if late:
            await database.run(inbox.store, [caller.raw for caller in late])

    async def _ask(self, places: set[Place]) -> dict[Place, str]:
        found: dict[Place, str] = {p: ChatMember.LEFT for p in places if p in self._outside}

        async def ask(place: Place) -> None:
            async with self._asking:
                found[place] = await membership.ask(self._bot, *place)
            if found[place] in OUTSIDE:
                self._outside.add(place)

        with suppress(TimeoutError):
            async with asyncio.timeout(ASKING_SECONDS):
                await asyncio.gather(*map(ask, places - found.keys()))
        return found


@transaction.atomic
def _store_welcome(updates: list[Any]) -> list[Waiting]:
    """One by one, since each may be the invitation that lets in the next. Gives the rest."""
    rest = []
    for caller in filter(None, map(callers.read, updates)):
        if waiting := (_in_group if caller.in_group else _in_private)(caller):
            rest.append(waiting)
        else:
            inbox.store([caller.raw])
    return rest


def _in_group(caller: Caller) -> Waiting | None:
    chat, person = caller.chat, caller.person
    if caller.adds_us or caller.names_us:
        admission.open_group(chat, by=person)
    if caller.move:
        admission.follow_group(*caller.move)
    if not admission.is_club_group(chat):
        # A group from before the bot was private is kept up with, so that its matches can end.
        news = caller.move or (caller.kind == "my_chat_member" and not caller.adds_us)
        stored = news and find_group(caller.move[0] if caller.move else chat)
        return None if stored else Waiting(caller)
    if caller.removes_us:
        admission.close_group(chat, by=person)
    # Anyone can look into a public group, and tap there.
    return Waiting(caller, [(chat, person)]) if caller.tap and not _is_in(person) else None


def _in_private(caller: Caller) -> Waiting | None:
    if _is_in(caller.person):
        return None
    if not caller.expects_answer:
        return Waiting(caller)
    newcomer = caller.newcomer
    if admission.is_invited(newcomer):
        return None
    chats, people = admission.chats_to_ask(), admission.sponsors(newcomer)
    return Waiting(caller, [(chat, person) for chat in chats for person in people])


def _is_in(person: int) -> bool:
    # In this order, since another process may be handling the update that makes them a player.
    let_in = inbox.waiting().filter(sender=person, kind__in=("message", "callback_query"))
    return let_in.exists() or admission.is_known(person)
