"""Which league a command means."""

from collections.abc import Callable
from datetime import timedelta

import telegram
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bot import repeats
from bot.handlers import reader
from bot.handlers.leagues import organising
from bot.handlers.request import ChatRequest, send
from bot.screens.leagues.parts import heading, league_button
from bot.ui.screen import Screen
from games.common.refusal import Refusal
from games.leagues import queries
from games.leagues.models import Confirmation, League, Member, Season
from games.leagues.services import check_in
from games.leagues.verbs import AlreadyDone
from games.leagues.verbs.of_leagues import in_play
from games.players.spelling import words

MOST_OFFERED = 20
STILL_NEWS = timedelta(days=14)  # then a group is no longer asked about a league that has ended
ANSWER = "which"
# These set something going, so a league that lies idle is never taken for granted.
_OPENING = ("start", "date")
_FOR_ORGANISERS = {*organising.VERBS, *_OPENING, "set", "end", "zone", "preset"} - {"members"}
_TAKE_A_NAME = (
    *("show", "standings", "fixtures", "champions", "members", "join", "leave", "play", "checkin"),
    *("manage", "end", "archive", "reopen"),
)

Test = Callable[[League], object]


def here(request: ChatRequest) -> QuerySet[League]:
    found = request.group.leagues if request.group else queries.of_player(request.player)
    return found.order_by("-pk")


def by_name(request: ChatRequest, name: str) -> League | None:
    found = _called(name, list(here(request)[:MOST_OFFERED]))
    return found[0] if len(found) == 1 else None


def _called(name: str, leagues: list[League]) -> list[League]:
    """By the whole name, or else by any words of it."""
    typed, names = words(name), {league: words(league.name) for league in leagues}
    whole = [league for league in leagues if names[league] == typed]
    partly = [league for league in leagues if {*typed} <= {*names[league]}]
    return (whole or partly) if typed else []


def choose(request: ChatRequest, verb: str) -> League | None:
    """The only one to which the verb can apply. If there are more, it asks and gives none."""
    known = here(request)
    if verb not in ("manage", "reopen"):
        known = known.filter(archived_at=None)
    everything = found = list(known[:MOST_OFFERED])[::-1]
    if not found and request.group:
        raise Refusal(_("This group has no league. An admin can found one: /league new NAME"))
    if not found:
        raise Refusal(
            _(
                "You are in no league. Join one in its group or by its link, "
                "or send /league new NAME"
            )
        )
    if verb in _TAKE_A_NAME and (named := _called(request.text, found)):
        everything = found = named
    if len(found) == 1:
        return found[0]
    for test in _tests(request, verb):
        found = [league for league in found if test(league)] or found
    idle = verb in _OPENING and not found[0].season
    if len(found) == 1 and not (idle and any(each.season for each in everything)):
        return found[0]
    _ask(request, verb, found)
    return None


def _tests(request: ChatRequest, verb: str) -> list[Test]:
    """Each narrows the choice, unless it would leave nothing."""
    player, status = request.player.pk, Member.Status

    def going(league: League) -> object:
        return league.season

    def of_interest(league: League) -> bool:
        lately = Q(ended_at=None) | Q(ended_at__gt=timezone.now() - STILL_NEWS)
        return not request.group or league.seasons.filter(lately).exists()

    def is_in(league: League, *statuses: str) -> bool:
        return league.members.filter(player=player, status__in=statuses).exists()

    def has_the_match(league: League) -> bool:
        typed = reader.MATCH_NUMBER.findall(request.text.partition(":")[0]) or [request.named or 0]
        return league.seasons.filter(rounds__fixtures__match__in=typed).exists()

    def has_a_ladder(league: League) -> bool:
        playing = league.seasons.filter(status=Season.Status.PLAYING)
        return any(season.setup.ladder for season in playing)

    by_verb: dict[str, list[Test]] = {
        "show members": [of_interest],
        "end": [going],
        "join": [going, lambda each: not is_in(each, status.ACTIVE, status.PENDING)],
        "leave": [lambda each: is_in(each, status.ACTIVE, status.PENDING, status.ASKED)],
        "play": [has_a_ladder],
        "checkin": [check_in.is_open, lambda each: each.setup.night],
        "standings fixtures": [lambda each: each.latest_played, of_interest],
        "champions": [lambda each: each.seasons.exclude(ended_at=None).exists()],
        "start date": [lambda each: not in_play(each)],
        "preset": [lambda each: not each.latest_played],
        "time pause resume": [has_the_match, in_play],
        "correct": [has_the_match, lambda each: each.latest_played],
        "extend": [in_play],
        "admit": [lambda each: each.members.filter(status=status.PENDING).exists()],
        "reopen": [lambda each: each.archived_at],
    }
    tests = next((tests for verbs, tests in by_verb.items() if verb in verbs.split()), [])
    # A group's admins can set up any of its leagues, so there it says nothing who organises.
    if verb in _FOR_ORGANISERS and (not request.group or verb in organising.VERBS):
        return [lambda each: each.organisers.filter(pk=player).exists(), *tests]
    return tests


def _ask(request: ChatRequest, verb: str, leagues: list[League]) -> None:
    """The question replies to the command, so that a tap on it brings back all that was typed."""
    typed = request.message.text if request.message and request.text else None
    then = (ANSWER, repeats.digest(typed)) if typed else (verb,)
    rows = [[league_button(str(league), league, *then)] for league in leagues]
    question = Screen(_("Which league?"), rows)
    send(request.chat, question, topic=request.topic, reply_to=request.message_id)


def answered(tap: ChatRequest, league: League) -> telegram.Message:
    """The command that the tapped question was about. If it is then refused, the buttons stay."""
    command = tap.replied_to
    if command is None or repeats.digest(command.text) != tap.text:
        raise Refusal(_("That command has been changed or deleted. Send it again."))
    if command.from_user is None or command.from_user.id != tap.player.telegram_id:
        raise Refusal(_("That question was for someone else."))
    if not Confirmation.objects.get_or_create(digest=repeats.digest(tap.chat, command.id))[1]:
        raise AlreadyDone
    send(tap.chat, Screen(heading(league)), topic=tap.topic, edit=tap.message_id)
    return command
