"""Opening a table, taking a seat, and beginning."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from bot.handlers.choosing import choose, here, last_ended, mine, require_no_words
from bot.handlers.visit import Visit
from bot.ui.buttons import Action, Button, links
from bot.ui.screen import Redirect
from games.common.refusal import Refusal
from games.core.game import Level
from games.leagues.services import ladder
from games.matches import computers, lobbies, news
from games.matches.authority import lock_hosted
from games.matches.locking import lock_lobby
from games.matches.models import Match, Status
from games.matches.options import not_a_choice
from games.notices.kinds import Kind
from games.players.models import Player

MEMBERS = ("creator", "administrator", "member", "restricted")
NEW_FOR = timedelta(minutes=10)


def new(visit: Visit) -> None:
    if visit.toast and (match := _just_opened(visit)):
        _point_to(visit, match)
        return
    options = lobbies.default_options(visit.group).changed(visit.text)
    seat_opener(visit, lobbies.open_table(visit.player, options, visit.group, visit.topic))


def _just_opened(visit: Visit) -> Match | None:
    """The table that an earlier tap asked for: the sender's own, or anyone's new one."""
    tables = here(visit).filter(status=Status.LOBBY, group=visit.group, topic=visit.topic)
    lately = Q(opened_at__gt=timezone.now() - NEW_FOR) if visit.group else Q()
    return tables.filter(Q(opener=visit.player) | lately, league_name="").last()


def _point_to(visit: Visit, match: Match) -> None:
    if visit.player.reach != Player.Reach.OPEN and lobbies.has_room(match, visit.player):
        raise _open_private_chat(match)
    if not visit.repeats("lobby", match.pk):
        _redraw(visit, match)
    visit.say(_("Table %s is already open. For another, send /new.") % match)


def _redraw(visit: Visit, match: Match, **how: bool) -> None:
    if match.group:
        news.show_table(match, **how)
    elif seat := match.seat_of(visit.player):
        news.tell_seats([seat], Kind.TABLE, **how)


def seat_opener(visit: Visit, match: Match) -> None:
    if visit.player.reach != Player.Reach.OPEN:
        visit.refuse(_open_private_chat(match))


def _open_private_chat(match: Match) -> Redirect:
    url = links.invitation(match)
    text = _("Your cards come in private, so open our chat and tap Start to take your seat.")
    return Redirect(text, [[Button(_("Open the chat and join"), url=url)]], url)


def join_command(visit: Visit) -> None:
    # The newest table with room, so that a plain /join needs no second question.
    tables = list(here(visit).filter(status=Status.LOBBY).reverse())
    free = [match for match in tables if lobbies.has_room(match, visit.player)]
    none = _("No table is open here. Open one with /new.")
    join(visit, choose(visit, Action.JOIN, free[:1], tables[:1], none=none))


def join(visit: Visit, match: Match) -> None:
    if visit.player.reach != Player.Reach.OPEN:
        lobbies.require_room(lock_lobby(match), visit.player)
        raise _open_private_chat(match)
    _require_member(visit, match)
    (ladder if match.league_name else lobbies).join(match, visit.player)
    if match.group and (visit.toast or not visit.group):
        visit.say(_("You have a seat at table %s. Your hand comes when it begins.") % match)


def _require_member(visit: Visit, match: Match) -> None:
    """A link or a private button outlives its holder's place in the group."""
    if match.group and not visit.group and visit.status_in(match.group) not in MEMBERS:
        raise Refusal(
            _("That table is for its group's members. If you are one, tap Join or Rematch there.")
        )


def invited(visit: Visit, invitation: str) -> None:
    match = Match.objects.filter(invitation=invitation).first() if invitation.isalnum() else None
    if match is None:
        raise Refusal(_("That invitation is not one of mine. Ask for it again, or send /new."))
    join(visit, match)


def leave_command(visit: Visit) -> None:
    require_no_words(visit)
    tables, none = mine(visit).filter(status=Status.LOBBY), _("You have no seat to give up here.")
    leave(visit, choose(visit, Action.LEAVE, tables, mine(visit)[:1], none=none))


def leave(visit: Visit, match: Match) -> None:
    lobbies.leave(match, visit.player)
    if visit.toast or (match.group and not visit.group):
        visit.say(_("You have left table %s.") % match)


def _hosted(visit: Visit, action: Action, *args: object) -> Match:
    tables = here(visit).filter(status=Status.LOBBY)
    none = _("No table is waiting to begin. Open one with /new.")
    return choose(visit, action, tables.filter(opener=visit.player), tables, none=none, args=args)


def begin_command(visit: Visit) -> None:
    begin(visit, _hosted(visit, Action.BEGIN))


def begin(visit: Visit, match: Match) -> None:
    (ladder if match.league_name else lobbies).begin(match, visit.actor)


def options(visit: Visit, match: Match, wanted: str) -> None:
    match = lock_hosted(match, visit.actor)
    _redraw(visit, match, choosing=wanted == "show", tapped=True)


def option(visit: Visit, match: Match, word: str) -> None:
    lobbies.change_options(match, visit.actor, word)


def add_computer_command(visit: Visit) -> None:
    level = visit.text.lower().removeprefix("level=") or Level.MEDIUM
    if level not in tuple(Level):
        raise not_a_choice("/addbot", level, Level)
    add_computer(visit, _hosted(visit, Action.ADD_COMPUTER, level), level)


def add_computer(visit: Visit, match: Match, level: str, seated: str = "") -> None:
    """A lobby's button counts the computers of its level, so that a double tap adds one."""
    match = lock_hosted(match, visit.actor)
    if seated and computers.levels(match).count(Level(level)) > int(seated):
        raise Refusal(_("I have just done that."))
    computers.add(match, visit.actor, Level(level))


def no_computers(visit: Visit, match: Match) -> None:
    computers.remove_all(match, visit.actor)


def rematch_command(visit: Visit) -> None:
    rematch(visit, last_ended(visit))


def rematch(visit: Visit, old: Match) -> None:
    if match := lobbies.rematch_of(old, visit.player):
        join(visit, match)
        return
    if old.practice:
        if not visit.repeats("rematch", old.pk):
            computers.practise(visit.player, old.options, computers.levels(old))
        return
    _require_member(visit, old)
    match = lobbies.open_rematch(old, visit.player)
    for level in computers.levels(old):
        computers.add(match, visit.actor, level)
    if old.league_name:
        visit.say(_("Table %s is a friendly. It does not count for the league.") % match)
    elif match.group and not visit.group:
        visit.say(_("Table %s is open in the group, and I have invited the others.") % match)
    seat_opener(visit, match)
