"""Opening a table, taking a seat, and beginning."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from bot.handlers import naming, teaching
from bot.handlers.choosing import choose, here, last_ended, mine, require_no_words
from bot.handlers.request import ChatRequest
from bot.ui import phrases
from bot.ui.buttons import Action, Button, links
from bot.ui.screen import Redirect
from games.catalogue import GAMES
from games.common import locales
from games.common.refusal import Refusal
from games.core.game import Level
from games.leagues.services import ladder
from games.matches import challenges, computers, lobbies, news, queries, reservations
from games.matches.authority import lock_hosted
from games.matches.circle import Person
from games.matches.locking import lock_lobby
from games.matches.models import Match, Status
from games.matches.options import not_a_choice
from games.notices.models import Kind
from games.notices.services import tell
from games.players.models import Player

MEMBERS = ("creator", "administrator", "member", "restricted")
NEW_FOR = timedelta(minutes=10)


def new(request: ChatRequest) -> None:
    if request.toast and (match := _just_opened(request)):
        _point_to(request, match)
        return
    people, chosen = _people_and_options(request)
    options = lobbies.default_options(request.group).changed(chosen)
    if people:
        match = challenges.open_table(request.player, people, options, request.group, request.topic)
    else:
        match = lobbies.open_table(request.player, options, request.group, request.topic)
    seat_opener(request, match)


def _people_and_options(request: ChatRequest) -> tuple[list[Person], str]:
    try:
        return naming.people(request, lambda word: "=" in word or word.lower() in GAMES)
    except Refusal as refusal:
        if refusal.code != "unknown-person":
            raise
        hint = _("For an option, write it as in /new pace=live")
        raise Refusal(f"{refusal} {hint}") from None


def _just_opened(request: ChatRequest) -> Match | None:
    """The table that an earlier tap asked for: the sender's own, or anyone's new one."""
    tables = here(request).filter(status=Status.LOBBY, group=request.group, topic=request.topic)
    lately = Q(opened_at__gt=timezone.now() - NEW_FOR) if request.group else Q()
    return tables.filter(Q(opener=request.player) | lately, league_name="", challenges=None).last()


def _point_to(request: ChatRequest, match: Match) -> None:
    if request.player.reach != Player.Reach.OPEN and lobbies.has_room(match, request.player):
        raise _open_private_chat(match)
    if not request.repeats("lobby", match.pk):
        _redraw(request, match, fresh=timezone.now() - match.opened_at > NEW_FOR)
    request.say(_("Table %s is already open. For another, send /new.") % match)


def _redraw(request: ChatRequest, match: Match, **how: bool) -> None:
    if match.group:
        news.show_table(match, **how)
    elif seat := match.seat_of(request.player):
        news.tell_seats([seat], Kind.TABLE, **how)


def seat_opener(request: ChatRequest, match: Match) -> None:
    if request.player.reach != Player.Reach.OPEN:
        request.refuse(_open_private_chat(match))


def _open_private_chat(match: Match) -> Redirect:
    url = links.invitation(match)
    text = _("Your cards come in private, so open our chat and tap Start to take your seat.")
    return Redirect(text, [[Button(_("Open the chat and join"), url=url)]], url)


def join_command(request: ChatRequest) -> None:
    kept = reservations.awaiting(request.player)
    kept = kept.filter(group=request.group) if request.group else kept
    if match := kept.filter(pk=request.named or 0).first():
        join(request, match)
    elif not request.group:
        none = _("Join a table in its group or by its link, or open your own with /new.")
        join(request, choose(request, Action.JOIN, kept, none=none))
    else:
        # The newest table with room, so that a plain /join needs no second question.
        tables = list(here(request).filter(status=Status.LOBBY).reverse())
        free = [match for match in tables if lobbies.has_room(match, request.player)]
        none = _("No table is open here. Open one with /new.")
        join(request, choose(request, Action.JOIN, kept, free[:1], tables[:1], none=none))


def join(request: ChatRequest, match: Match) -> None:
    if _plays_in(request, match):
        _say_begun(request, match)
        return
    if request.player.reach != Player.Reach.OPEN:
        lobbies.require_room(lock_lobby(match), request.player)
        raise _open_private_chat(match)
    _require_member(request, match)
    (ladder if match.league_name else lobbies).join(match, request.player)
    dealt = Match.objects.filter(pk=match.pk).exclude(begun_at=None).exists()
    if dealt and not request.group:
        tell(request.chat, Kind.HAND, match.pk, asked=True)
    elif dealt and request.toast:
        _say_begun(request, match)
    elif match.group and (request.toast or not request.group):
        request.say(_("You have a seat at table %s. Your hand comes when it begins.") % match)


def _plays_in(request: ChatRequest, match: Match) -> bool:
    seat = match.seat_of(request.player)
    return match.status == Status.RUNNING and seat is not None and not seat.resigned


def _say_begun(request: ChatRequest, match: Match) -> None:
    if request.group:
        request.say(_("Match %s has begun. Your hand is in our private chat.") % match)
    else:
        request.say(_("Match %s has begun. /hand shows your cards.") % match)


def _require_member(request: ChatRequest, match: Match) -> None:
    """A link or a private button outlives its holder's place in the group."""
    if match.group and not request.group and request.status_in(match.group) not in MEMBERS:
        raise Refusal(
            _("That table is for its group's members. If you are one, tap Join or Rematch there.")
        )


def invited(request: ChatRequest, invitation: str) -> None:
    match = Match.objects.filter(invitation=invitation).first() if invitation.isalnum() else None
    if match is None:
        raise Refusal(_("That invitation is not one of mine. Ask for it again, or send /new."))
    teaching.offer_tutorial(request, match.options.game)
    join(request, match)


def leave_command(request: ChatRequest) -> None:
    require_no_words(request)
    tables, none = mine(request).filter(status=Status.LOBBY), _("You have no seat to give up here.")
    leave(request, choose(request, Action.LEAVE, tables, mine(request)[:1], none=none))


def leave(request: ChatRequest, match: Match) -> None:
    lobbies.leave(match, request.player)
    if request.toast or (match.group and not request.group):
        request.say(_("You have left table %s.") % match)


def _hosted(
    request: ChatRequest, action: Action, *args: object, or_else: Iterable[Match] = ()
) -> Match:
    tables = here(request).filter(status=Status.LOBBY)
    none = _("No table is waiting to begin. Open one with /new.")
    own = tables.filter(opener=request.player)
    return choose(request, action, own, or_else, tables, none=none, args=args)


def begin_command(request: ChatRequest) -> None:
    # Their table may have dealt by itself while they were typing.
    dealt = mine(request).filter(begun_at__gt=timezone.now() - NEW_FOR).order_by("-begun_at")
    begin(request, _hosted(request, Action.BEGIN, or_else=dealt[:1]))


def begin(request: ChatRequest, match: Match) -> None:
    if _plays_in(request, match):
        _say_begun(request, match)
        return
    (ladder if match.league_name else lobbies).begin(match, request.actor)
    if not request.group:
        tell(request.chat, Kind.HAND, match.pk, asked=True)


def options(request: ChatRequest, match: Match, wanted: str) -> None:
    match = lock_hosted(match, request.actor)
    _redraw(request, match, choosing=wanted == "show", tapped=True)


def option(request: ChatRequest, match: Match, word: str) -> None:
    lobbies.change_options(match, request.actor, word)


def add_computer_command(request: ChatRequest) -> None:
    level = request.text.lower().removeprefix("level=") or Level.MEDIUM
    if level not in tuple(Level):
        raise not_a_choice("/addbot", level, Level)
    add_computer(request, _hosted(request, Action.ADD_COMPUTER, level), level)


def add_computer(request: ChatRequest, match: Match, level: str, seated: str = "") -> None:
    """A lobby's button counts the computers of its level, so that a double tap adds one."""
    match = lock_hosted(match, request.actor)
    if seated and computers.levels(match).count(Level(level)) > int(seated):
        raise Refusal(_("I have just done that."))
    computers.add(match, request.actor, Level(level))


def no_computers(request: ChatRequest, match: Match) -> None:
    computers.remove_all(match, request.actor)


def rematch_command(request: ChatRequest) -> None:
    rematch(request, last_ended(request))


def rematch(request: ChatRequest, old: Match) -> None:
    if match := lobbies.rematch_of(old, request.player):
        join(request, match)
        return
    if old.practice:
        if not request.repeats("rematch", old.pk):
            computers.practise(request.player, old.options, computers.levels(old))
        return
    _require_member(request, old)
    match, absent = challenges.open_rematch(old, request.player)
    notes = []
    if old.league_name:
        notes.append(_("Table %s is a friendly. It does not count for the league.") % match)
    elif match.group and not request.group:
        notes.append(_("Table %s is open in the group, and I have invited the others.") % match)
    if absent:
        names = locales.listed([queries.cut(str(each), phrases.NAME_WIDTH) for each in absent])
        notes.append(_("I had to leave out %s.") % names)
    if notes:
        request.say(" ".join(notes))
    seat_opener(request, match)
