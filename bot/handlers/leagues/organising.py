"""An organiser's verbs as they are typed: `/league withdraw Ann: moved away`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.handlers import naming, reader
from bot.handlers.leagues import desk
from bot.handlers.leagues.cards import Handler, author, show
from bot.handlers.request import ChatRequest, send
from bot.screens.leagues import organising, parts, questions
from bot.ui.buttons import Button, links
from bot.ui.screen import Redirect, Screen, grid, lines
from games.common.refusal import Refusal, quoted
from games.leagues.models import Fixture, League, Member, Round
from games.leagues.services import keeping
from games.leagues.verbs import Verb, drafts, of_keeping
from games.leagues.verbs.drafts import Row
from games.players import typed_words
from games.players.models import Player
from games.players.services import on_one_line
from games.players.spelling import fold

LONGEST_REASON, MOST_NAMESAKES = 300, 12
_UNITS = typed_words.meanings({1: typed_words.HOURS, 24: typed_words.DAYS})
_LENGTH = re.compile(r"(?:^| )\+?([0-9]{1,4})(?: ?([^\W\d]+))?(?!\S)")
Answer = Callable[[ChatRequest, League], Screen]


@dataclass(frozen=True)
class Typed:
    name: str
    match: int | None
    hours: int | None
    note: int  # the number under which a reason is kept


def _in_private(answer: Answer, request: ChatRequest, league: League) -> None:
    """Previews tell of who is absent or unreachable, which is not for the group."""
    league, player = desk.require_organiser(request, league), request.player
    if not request.group:
        request.show(answer(request, league))
        return
    if player.reach != Player.Reach.OPEN or player.telegram_id is None:
        url = links.start("hello")
        text = _("Open our private chat first: I answer organisers there.")
        raise Redirect(text, [[Button(_("Open the chat"), url=url)]], url)
    if not request.repeats("organise", league.pk, player.pk):
        with translation.override(player.speaks):
            send(player.telegram_id, answer(request, league))
        request.say(_("I have answered in our private chat."))


def _read(request: ChatRequest, *, with_hours: bool = False) -> Typed:
    words, _colon, reason = request.text.lstrip(" :").partition(":")
    if len(reason := on_one_line(reason)) > LONGEST_REASON:
        raise Refusal(
            ngettext(
                "A reason takes up to %d character.",
                "A reason takes up to %d characters.",
                LONGEST_REASON,
            )
            % LONGEST_REASON
        )
    words = reader.clean(words)
    numbers = {int(each) for each in reader.MATCH_NUMBER.findall(words)}
    if len(numbers) > 1:
        raise Refusal(_("Name one match at a time."))
    words, hours = reader.clean(reader.MATCH_NUMBER.sub(" ", words)), None
    if with_hours:
        words, hours = _without_length(words)
    match = min(numbers, default=None) or request.named
    return Typed(words.strip(" ,"), match, hours, desk.keep_reason(request, reason))


def _without_length(words: str) -> tuple[str, int | None]:
    """The other words, and the hours that "12h" or "2 days" come to."""
    for found in _LENGTH.finditer(words):
        if unit := _UNITS.get(fold(found[2] or "")):
            return words[: found.start()] + words[found.end() :], int(found[1]) * unit
    if re.search(r"(?<!\S)\+?[0-9]{1,4}(?!\S)", words):
        raise Refusal(_("Say whether that is hours or days, like 12h or 2d."))
    return words, None


def _named(request: ChatRequest, league: League, name: str) -> list[Member]:
    members = list(desk.member_list(league, "-"))
    people = {member.player: member for member in members if member.player}
    found = naming.among(request, name, {each: league.name_of(each) for each in people})
    if not found:
        raise Refusal(_("No member is called %s. /league members lists them.") % quoted(name))
    return [people[each] for each in found]


def _verb(row: Row, slug: str) -> Verb:
    verb = drafts.find_verb(row, slug)
    assert verb is not None
    return verb


def _which_member(league: League, found: list[Member], *leads_to: object) -> Screen:
    screen, *words = leads_to
    buttons = [
        organising.go(_known_by(each), str(screen), drafts.code(each), *words)
        for each in found[:MOST_NAMESAKES]
    ]
    return Screen(lines(parts.heading(league), _("Who?")), grid(buttons, 1))


def _known_by(member: Member) -> str:
    username = member.player.username if member.player else ""
    return organising.member_label(member) + (f" @{username}" if username else "")


def _of_member(
    slug: str, request: ChatRequest, league: League, typed: Typed | None = None
) -> Screen:
    typed = typed or _read(request)
    if not typed.name:
        return desk.members(league, slug)
    found = _named(request, league, typed.name)
    found = [each for each in found if _verb(each, slug).fits(each)] or found
    answers = [str(typed.hours)] if typed.hours is not None else []
    if len(found) > 1:
        return _which_member(league, found, "do", slug, typed.note, *answers)
    return desk.step(request, _verb(found[0], slug), found[0], typed.note, answers)


def _fixture(league: League, match: int) -> Fixture:
    fixture = Fixture.objects.filter(round__season__league=league, match=match).first()
    if fixture is None:
        raise Refusal(
            _("Match #%(match)d is not one of %(league)s.") % {"match": match, "league": league}
        )
    return fixture


def _of_clocks(slug: str, request: ChatRequest, league: League) -> Screen:
    """For one match, or for all of one player's."""
    typed = _read(request, with_hours=slug == "time")
    if typed.match is None:
        if typed.name:
            return _of_member(slug, request, league, typed)
        return desk.fixtures(league, slug, typed.note)
    fixture, answers = _fixture(league, typed.match), []
    if typed.hours is not None:
        named = [each.player for each in _named(request, league, typed.name)] if typed.name else []
        seats = fixture.participants.filter(player__in=named).values_list("pk", flat=True)
        answers = [str(each) for each in (typed.hours, *(seats if len(seats) == 1 else ()))]
    return desk.step(request, _verb(fixture, slug), fixture, typed.note, answers)


def _correct(request: ChatRequest, league: League) -> Screen:
    typed = _read(request)
    if typed.match is not None:
        fixture = _fixture(league, typed.match)
        return desk.step(request, _verb(fixture, "correct"), fixture, typed.note, [])
    found = _named(request, league, typed.name) if typed.name else []
    if len(found) > 1:
        return _which_member(league, found, "fixtures", "correct", typed.note, 0)
    return desk.fixtures(found[0] if found else league, "correct", typed.note)


def _extend(request: ChatRequest, league: League) -> Screen:
    typed = _read(request, with_hours=True)
    current = Round.objects.filter(season__league=league, status=Round.Status.OPEN).first()
    if current is None:
        raise Refusal(_("The round is not open."))
    minutes = [] if typed.hours is None else [str(typed.hours * 60)]
    return desk.step(request, _verb(current, "extend"), current, typed.note, minutes)


def _of_league(verb: Verb, request: ChatRequest, league: League) -> Screen:
    """What follows the verb fills its field, if it has one."""
    fields = verb.fields(league)
    if fields and not request.text.strip():
        return questions.how_to_type(verb, league)
    return desk.offer(request, verb, league, dict.fromkeys(fields, request.text))


def _members(request: ChatRequest, league: League) -> None:
    if request.group or not league.organisers.contains(request.player):
        request.reply(organising.roll(league))
    else:
        request.show(desk.members(desk.require_organiser(request, league), "-"))


def link(request: ChatRequest) -> None:
    """In a group: brings one of the sender's leagues into it."""
    if request.group is None:
        raise Refusal(_("Add me to the group, and send /league link there."))
    own = request.player.organises.filter(archived_at=None).order_by("pk")
    free = [each for each in own if keeping.can_be_linked(each)]
    wanted = request.text.strip().casefold()
    named = [each for each in free if wanted in ("", each.name.casefold())]
    if not free:
        raise Refusal(_("You organise no league that is without a group."))
    if len(named) != 1:
        # Their other leagues' names are not for this group.
        raise Refusal(_("Say which of your leagues, by its whole name: /league link NAME"))
    keeping.link(named[0], author(request), request.group, request.topic)
    show(request, League.objects.get(pk=named[0].pk))


_ANSWERS: dict[str, Answer] = {
    "manage": lambda _request, league: desk.menu(league),
    "admit": partial(_of_member, "approve"),
    "withdraw": partial(_of_member, "withdraw"),
    "substitute": partial(_of_member, "substitute"),
    "handover": partial(_of_member, "hand-over"),
    "time": partial(_of_clocks, "time"),
    "pause": partial(_of_clocks, "pause"),
    "resume": partial(_of_clocks, "resume"),
    "correct": _correct,
    "extend": _extend,
    "announce": partial(_of_league, of_keeping.ANNOUNCE),
    "rename": partial(_of_league, of_keeping.RENAME),
    "archive": partial(_of_league, of_keeping.ARCHIVE),
    "reopen": partial(_of_league, of_keeping.REOPEN),
}
VERBS: dict[str, Handler] = {
    "members": _members,
    **{verb: partial(_in_private, answer) for verb, answer in _ANSWERS.items()},
}
