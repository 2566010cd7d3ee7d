"""Leagues in the chat."""

import re
from collections.abc import Callable

from django.utils.translation import gettext as _

from bot.handlers import lobby, naming, teaching
from bot.handlers.request import ChatRequest, out_of_date, send
from bot.screens import league as screens
from bot.screens import league_stats, league_tables
from bot.ui.buttons import Button, links
from bot.ui.screen import Redirect, Screen, lines
from games.accounts import signing_in
from games.common.refusal import Refusal, quoted
from games.leagues import queries
from games.leagues.models import League, Member, Season
from games.leagues.services import ladder, members, seasons
from games.leagues.services.acts import By
from games.leagues.services.locking import lock
from games.leagues.verbs import of_leagues, perform
from games.notices.models import Kind, Priority
from games.notices.services import tell
from games.players.models import Player
from games.players.services import change

MOST_OFFERED = 20


def league_command(request: ChatRequest, verb: str = "") -> None:
    if not verb:
        verb, _space, request.text = request.text.partition(" ")
    verb = verb.lower() or "show"
    if verb == "new":
        _show(request, seasons.found(_by(request), request.text, request.group, request.topic))
    elif verb == "standings" and request.group and not queries.of_group(request.group):
        _group_standings(request)
    elif verb in VERBS and verb.isalpha():
        VERBS[verb](request, _which(request, verb))
    else:
        raise Refusal(
            _("I don't know %s. After /league come new, join, leave, play, start or end.")
            % quoted(verb)
        )


def league_button(request: ChatRequest) -> None:
    verb, key, request.text = (*request.text.split(" ", 2), "", "")[:3]
    league = _by_key(key)
    if verb not in VERBS or league is None or (request.group and request.group != league.group):
        raise out_of_date()
    VERBS[verb](request, league)


def _by_key(key: str) -> League | None:
    return League.objects.filter(key=key).first() if re.fullmatch("[0-9a-f]+", key) else None


def _which(request: ChatRequest, verb: str) -> League:
    if request.group:
        found = list(filter(None, [queries.of_group(request.group)]))
        none = _("This group has no league. An admin can found one: /league new NAME")
    else:
        found = list(queries.of_player(request.player)[:MOST_OFFERED])
        none = _(
            "You are in no league. Join one in its group or by its link, or send /league new NAME"
        )
    if not found:
        raise Refusal(none)
    if len(found) > 1:
        rows = [[screens.league_button(str(league), league, verb)] for league in found]
        dropped = (
            _("Then set its options with the buttons, or in the /admin.") if request.text else None
        )
        raise Redirect(lines(_("Which league?"), dropped), rows)
    return found[0]


def _show(request: ChatRequest, league: League) -> None:
    if request.group:
        # The newest card in the group is the one that is kept up to date.
        where = {"edit" if request.toast else "reply_to": request.message_id}
        send(request.chat, screens.card(league, None), topic=request.topic, card=league.pk, **where)
    else:
        request.show(screens.card(league, request.player))


def _in_place_of_card(request: ChatRequest, league: League, screen: Screen) -> None:
    if request.group and request.toast and league.card == request.message_id:
        change(league, card=None)
    request.show(screen)


def _note_card(request: ChatRequest, league: League) -> None:
    if request.group and request.toast:
        change(league, card=request.message_id)


def signed_up(request: ChatRequest, key: str) -> None:
    """The link that signs up anyone."""
    if (league := _by_key(key)) is None:
        raise Refusal(_("That link is not one of mine. Ask the organiser for it again."))
    _offer_tutorial(request, league)
    _join(request, league)


def invited(request: ChatRequest, key: str) -> None:
    """The link made for one person on a roster."""
    member = members.claim(key if key.isalnum() else "", request.player)
    if _is_put_out(request, member.league):
        raise Refusal(_("You are banned from this league's group, so you cannot join it."))
    _offer_tutorial(request, member.league)
    _welcome(request, member)


def _offer_tutorial(request: ChatRequest, league: League) -> None:
    teaching.offer_tutorial(request, league.setup.match.game)


def _is_put_out(request: ChatRequest, league: League) -> bool:
    return bool(league.group and not request.group and request.status_in(league.group) == "kicked")


def _join(request: ChatRequest, league: League) -> None:
    if request.player.reach != Player.Reach.OPEN:
        url = links.start(f"league-{league.key}")
        text = _("Your cards come in private, so open our chat and tap Start to sign up.")
        raise Redirect(text, [[Button(_("Open the chat and join"), url=url)]], url)
    if _is_put_out(request, league):
        raise Refusal(_("You are banned from this league's group, so you cannot join it."))
    _note_card(request, league)
    _welcome(request, members.join(league, request.player))


def _welcome(request: ChatRequest, member: Member) -> None:
    league, entry = member.league, members.entry_of(member)
    season = league.season
    if member.status == Member.Status.PENDING:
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
        raise Redirect(text, [[screens.league_button(*yes)]])
    if not agreed:
        _note_card(request, league)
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


def _by(request: ChatRequest) -> By:
    return By(request.player, is_admin=request.actor.is_admin)


def _as_organiser(request: ChatRequest, league: League) -> League:
    league = lock(league, _by(request), group_admins=True)
    if _is_put_out(request, league):
        raise Refusal(_("You are banned from this league's group, so you cannot run it."))
    return league


def _require_not_in_play(league: League) -> None:
    if season := league.seasons.filter(status=Season.Status.PLAYING).first():
        raise Refusal(_("Season %d is already in play. /league shows it.") % season.number)


def _set(request: ChatRequest, league: League) -> None:
    league = seasons.change_setup(_as_organiser(request, league), _by(request), request.text)
    _in_place_of_card(request, league, screens.set_up(league))


def _start(request: ChatRequest, league: League) -> None:
    """Typed options start the season at once, unless there is something to warn of."""
    league = _as_organiser(request, league)
    _require_not_in_play(league)
    league = seasons.change_setup(league, _by(request), request.text)
    if request.text and not request.toast and not seasons.forecast(league).warnings():
        _begin_season(request, league)
    else:
        _in_place_of_card(request, league, screens.set_up(league))


def _start_now(request: ChatRequest, league: League) -> None:
    league = _as_organiser(request, league)
    # The button counts the seasons before it, so that an old one cannot start another.
    finished, _space, shown = request.text.partition(" ")
    if finished != str(league.seasons.filter(ended_at__isnull=False).count()):
        raise out_of_date()
    _require_not_in_play(league)
    if shown in ("", screens.setup_mark(league)):
        _begin_season(request, league)
    else:
        request.say(_("The set-up has changed since that was shown. Look it over again."))
        _in_place_of_card(request, league, screens.set_up(league))


def _begin_season(request: ChatRequest, league: League) -> None:
    perform(of_leagues.START, league, _by(request))
    season = _played(league)
    text = lines(
        screens.heading(league, season),
        screens.summary(season.setup),
        *seasons.forecast(league).lines(),
    )
    _in_place_of_card(request, league, Screen(text))


def _end(request: ChatRequest, league: League) -> None:
    league = _as_organiser(request, league)
    if (season := league.season) is None:
        raise Refusal(_("No season of %s is going on.") % league)
    if season.status == Season.Status.PLAYING:
        request.show(screens.end_question(league, season))
    else:
        perform(of_leagues.CLOSE, league, _by(request))
        _show(request, league)


def _end_now(request: ChatRequest, league: League) -> None:
    league = _as_organiser(request, league)
    if league.season is None or request.text != str(league.season.pk):
        raise out_of_date()
    perform(of_leagues.CLOSE, league, _by(request))
    _show(request, league)


def _played(league: League) -> Season:
    if (season := league.latest_played) is None:
        raise Refusal(_("%s has not started its first season. /league shows it.") % league)
    return season


def _standings(request: ChatRequest, league: League) -> None:
    request.reply(league_tables.standings_screen(_played(league), request.player))


def _group_standings(request: ChatRequest) -> None:
    anonymous = request.message is not None and request.message.sender_chat is not None
    where = {"topic": request.topic, "reply_to": request.message_id}
    asker = None if anonymous else request.player.pk
    tell(request.chat, Kind.STANDINGS, priority=Priority.CHATTER, asker=asker, **where)


def _fixtures(request: ChatRequest, league: League) -> None:
    season = _played(league)
    request.reply(league_tables.fixtures(season, request.player, private=not request.group))


def stats(request: ChatRequest) -> None:
    about = naming.one_player(request) or request.player
    request.reply(league_stats.screen(about, request.group, request.player))


def admin(request: ChatRequest) -> None:
    url = f"{links.site}/admin/enter/{signing_in.new_token(request.player)}/"
    text = _("This link signs you in once, within ten minutes. Keep it to yourself.")
    request.reply(Screen(lines(text, url)))


VERBS: dict[str, Callable[[ChatRequest, League], None]] = {
    "show": _show,
    "join": _join,
    "leave": _leave,
    "leave!": _leave_now,
    "play": _play,
    "start": _start,
    "set": _set,
    "start!": _start_now,
    "end": _end,
    "end!": _end_now,
    "standings": _standings,
    "fixtures": _fixtures,
}
