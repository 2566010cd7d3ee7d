"""Joining and leaving a league, and a ladder's tables."""

from django.utils.translation import gettext as _

from bot.handlers import lobby, teaching
from bot.handlers.leagues.cards import Handler, by_key, is_put_out, note_card
from bot.handlers.request import ChatRequest
from bot.screens.leagues import parts
from bot.ui.buttons import Button, links
from bot.ui.screen import Redirect
from games.common.refusal import Refusal
from games.leagues.models import League, Member, Season
from games.leagues.services import check_in, ladder, members
from games.players.models import Player


def signed_up(request: ChatRequest, key: str) -> None:
    """The link that signs up anyone."""
    if (league := by_key(key)) is None:
        raise Refusal(_("That link is not one of mine. Ask the organiser for it again."))
    _offer_tutorial(request, league)
    _join(request, league)


def invited(request: ChatRequest, key: str) -> None:
    """The link made for one person on a roster."""
    member = members.claim(key if key.isalnum() else "", request.player)
    if is_put_out(request, member.league):
        raise Refusal(_("You are banned from this league's group, so you cannot join it."))
    _offer_tutorial(request, member.league)
    _welcome(request, member)


def _offer_tutorial(request: ChatRequest, league: League) -> None:
    teaching.offer_tutorial(request, league.setup.match.game)


def _join(request: ChatRequest, league: League) -> None:
    if request.player.reach != Player.Reach.OPEN:
        url = links.start(f"league-{league.key}")
        text = _("Your cards come in private, so open our chat and tap Start to sign up.")
        raise Redirect(text, [[Button(_("Open the chat and join"), url=url)]], url)
    if is_put_out(request, league):
        raise Refusal(_("You are banned from this league's group, so you cannot join it."))
    note_card(request, league)
    _welcome(request, members.join(league, request.player))


def _welcome(request: ChatRequest, member: Member) -> None:
    league, entry = member.league, members.entry_of(member)
    season = league.season
    if member.status == Member.Status.ACTIVE and check_in.is_open(league):
        request.say(check_in.arrive(league, request.player))
    elif member.status == Member.Status.PENDING:
        request.say(_("I have asked the organisers of %s to admit you.") % league)
    elif entry and entry.late:
        request.say(_("You are in %s, as a late entry. /league shows what is next.") % league)
    elif season and (entry or season.status == Season.Status.SIGN_UP):
        said = {"league": league, "season": season.number}
        request.say(_("You are in %(league)s, for season %(season)d.") % said)
    else:
        request.say(_("You are in %s, from its next season on.") % league)


def _leave(request: ChatRequest, league: League, agreed: str = "") -> None:
    """`agreed` is the number of the season that they have said yes to leaving."""
    member = league.members.filter(player=request.player).first()
    entry = members.entry_of(member) if member else None
    if member and entry and agreed != str(entry.season.number):
        text = _("Leave %s? You forfeit your open fixtures, and are out of this season.") % league
        yes = _("Yes, leave"), league, "leave!", member.pk, entry.season.number
        raise Redirect(text, [[parts.league_button(*yes)]])
    if not agreed:
        note_card(request, league)
    members.leave(league, request.player)
    request.say(_("You have left %s.") % league)


def _leave_now(request: ChatRequest, league: League) -> None:
    asked, _space, season = request.text.partition(" ")
    # In a group, anyone could tap the question that was put to someone else.
    if not any(str(each.pk) == asked for each in league.members.filter(player=request.player)):
        raise Refusal(_("That question was for someone else."))
    # A button of 0.1.0 names no season, and so can only be trusted in the first.
    _leave(request, league, season or "1")


def _play(request: ChatRequest, league: League) -> None:
    if request.repeats("play", league.pk, request.player.pk):
        return
    match = ladder.open_table(league, request.player, request.group, request.topic)
    lobby.seat_opener(request, match)


VERBS: dict[str, Handler] = {"join": _join, "leave": _leave, "leave!": _leave_now, "play": _play}
