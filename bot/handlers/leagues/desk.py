"""An organiser's buttons: lists, a verb's questions, its preview and its confirmation."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.db.models import Case, F, QuerySet, When
from django.utils.translation import gettext as _

from bot.handlers.leagues.cards import author, in_zone, unless_put_out
from bot.handlers.request import ChatRequest, out_of_date
from bot.screens.leagues import attention, organising, questions
from bot.screens.leagues.questions import TIE, Question
from bot.ui.screen import Screen
from games.common.refusal import Refusal
from games.leagues import queries
from games.leagues.attention import concerns, following_up
from games.leagues.models import Fixture, League, Member, Round
from games.leagues.services import rounds
from games.leagues.services.locking import lock
from games.leagues.verbs import Verb, drafts, of_members, perform
from games.leagues.verbs.drafts import Row
from games.leagues.verbs.performing import Outdated, require_unused
from games.matches.models import Status

# There is nothing to weigh up, and an organiser may have many to admit.
AT_ONCE = ("approve",)
_LISTED = "pending", "active", "asked", "suspended", "left"


def button(request: ChatRequest) -> None:
    request.show(_screen(request, *request.text.split()[:12] or [""]))


def _screen(request: ChatRequest, name: str, code: str = "", *words: str) -> Screen:
    if name == "yes":
        return _confirm(request, code)
    if name == "todo" and code == "-":
        found = concerns(following_up.leagues_for(request.player))
        return attention.to_do(found, request.player, _number(*words[:1]))
    if (row := drafts.find_row(code)) is None:
        raise out_of_date()
    league = require_organiser(request, row)
    with in_zone(request, league):
        return _of_row(request, name, row, league, words)


def _of_row(
    request: ChatRequest, name: str, row: Row, league: League, words: tuple[str, ...]
) -> Screen:
    match name, row, words:
        case "menu", League(), ():
            return menu(league)
        case "todo", League(), _:
            found = concerns(League.objects.filter(pk=league.pk))
            return attention.to_do(found, request.player, _number(*words[:1]), league)
        case "members", League(), (slug, page):
            return members(league, slug, _number(page))
        case "fixtures", League() | Member(), (slug, note, page) if len(slug) < 12:
            return fixtures(row, slug, _number(note), _number(page))
        case "row", Member(), () if row.player:
            return organising.member(row)
        case "row", Fixture(), ():
            return organising.fixture(row)
        case "do", _, (slug, note, *answers) if verb := drafts.find_verb(row, slug):
            return step(request, verb, row, _number(note), answers)
    raise out_of_date()


def _number(word: str = "0") -> int:
    if not (word.isascii() and word.isdecimal() and len(word) < 10):
        raise out_of_date()
    return int(word)


def require_organiser(request: ChatRequest, row: Row) -> League:
    league = row if isinstance(row, League) else row.league
    return unless_put_out(request, lock(league, author(request), archived=True))


def menu(league: League) -> Screen:
    return organising.menu(league, len(concerns(League.objects.filter(pk=league.pk))))


def member_list(league: League, slug: str) -> QuerySet[Member]:
    """Those who wait for an answer come first."""
    wanted = {"approve": ("pending", "suspended"), "withdraw": ("active", "asked")}
    statuses = _LISTED if slug == "-" else wanted.get(slug, ("active",))
    order = Case(*(When(status=each, then=rank) for rank, each in enumerate(_LISTED)))
    listed = league.members.filter(status__in=statuses).select_related("player")
    return listed.order_by(order, "player__folded", "pk")


def members(league: League, slug: str, page: int = 0) -> Screen:
    verb = next((each for each in of_members.VERBS if each.slug == slug), None)
    return organising.members(league, member_list(league, slug), verb, page)


def fixtures(of: League | Member, slug: str, note: int = 0, page: int = 0) -> Screen:
    league = of if isinstance(of, League) else of.league
    listed = queries.without_lobbies(Fixture.objects.filter(round__season=league.latest_played))
    listed = listed.exclude(round__status=Round.Status.DRAFT).exclude(outcome="bye")
    if isinstance(of, Member):
        listed = listed.filter(participants__entry__player=of.player)
    if slug in ("time", "pause", "resume"):
        listed = listed.filter(match__status=Status.RUNNING)
    if slug == "pause":
        listed = listed.filter(match__held=False)
    if slug == "resume":
        listed = listed.filter(match__runs_from=None)
    decided = F("decided_at")
    newest = decided.desc(nulls_last=True) if slug == "correct" else decided.desc(nulls_first=True)
    return organising.fixtures(of, listed.order_by(newest, "pk"), slug, note, page)


def keep_reason(request: ChatRequest, reason: str) -> int:
    """A typed reason has to outlast the questions that follow, whose buttons carry its number."""
    return request.player.drafts.create(values={}, reason=reason).pk if reason else 0


def step(request: ChatRequest, verb: Verb, row: Row, note: int, answers: Sequence[str]) -> Screen:
    """The next question, or the preview once there is none."""
    league = row if isinstance(row, League) else row.league
    verb.require_applies(row)
    if not verb.has_choices(row):
        raise Refusal(_("There is nobody to choose. A substitute has to sign up first."))
    values = _fields(verb, row, answers)
    if values is None:
        return questions.how_to_type(verb, league)
    if isinstance(values, Question):
        return questions.ask(values, verb, row, league, [note, *answers])
    reason = request.player.drafts.filter(pk=note).values_list("reason", flat=True).first()
    return offer(request, verb, row, values, reason or "")


def _fields(verb: Verb, row: Row, answers: Sequence[str]) -> dict[str, str] | Question | None:
    """Answers are in the order of the fields' names. None if a field has to be typed."""
    if verb.operator_only:
        raise out_of_date()
    if isinstance(row, Fixture) and verb.slug == "correct":
        return _places(row, answers)
    fields = sorted(verb.fields(row).items())
    if len(answers) < len(fields):
        return questions.field_question(*fields[len(answers)], row)
    values = {name: str(_number(each)) for (name, _f), each in zip(fields, answers, strict=False)}
    if isinstance(row, Round) and "deadline" in values:
        later = timedelta(minutes=int(values["deadline"]))
        values["deadline"] = (rounds.deadline_now(row) + later).isoformat()
    return values


def _places(fixture: Fixture, answers: Sequence[str]) -> dict[str, str] | Question:
    left, placed = fixture.sides, []
    for answer in answers:
        placed += [side for side in left if str(side[0].seat) == answer]
        left = [side for side in left if side not in placed]
    if len(left) > 1 and TIE not in answers:
        return questions.places_question(left, first=not placed)
    places = [*enumerate(placed, 1), *((len(placed) + 1, side) for side in left)]
    return {f"seat{part.seat}": str(place) for place, side in places for part in side}


def offer(
    request: ChatRequest, verb: Verb, row: Row, values: dict[str, str], reason: str = ""
) -> Screen:
    by, league = replace(author(request), reason=reason), require_organiser(request, row)
    if verb.slug in AT_ONCE:
        return _done(request, league, perform(verb, row, by, values))
    kept, said = drafts.draft(verb, row, by, values)
    return questions.preview(kept, said, verb, row, league)


def _confirm(request: ChatRequest, key: str) -> Screen:
    kept = request.player.drafts.filter(key=key).first() if key.isalnum() else None
    if kept:
        require_unused(drafts.confirmation(kept))
    row = drafts.find_row(kept.row) if kept else None
    verb = drafts.find_verb(row, kept.verb) if kept and row else None
    if kept is None or row is None or verb is None:
        raise Refusal(_("That question has lapsed. Start again from /league manage."))
    league = require_organiser(request, row)
    with in_zone(request, league):
        try:
            said = drafts.confirm(kept, verb, row, replace(author(request), reason=kept.reason))
        except Outdated as outdated:
            request.say(str(outdated))
            return offer(request, verb, row, kept.values, kept.reason)
    return _done(request, League.objects.get(pk=league.pk), said)


def _done(request: ChatRequest, league: League, said: list[str]) -> Screen:
    to_do = len(concerns(following_up.leagues_for(request.player)))
    still = league.organisers.contains(request.player)
    return questions.done(said, league, still_organiser=still, to_do=to_do)
