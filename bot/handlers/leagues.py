"""Leagues in the chat."""

import re
from collections.abc import Callable

from django.utils.translation import gettext as _

from bot.handlers import lobby
from bot.handlers.visit import Visit, out_of_date, send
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
from games.players.models import Player
from games.players.services import change

MOST_OFFERED = 20


def league_command(visit: Visit, verb: str = "") -> None:
    if not verb:
        verb, _space, visit.text = visit.text.partition(" ")
    verb = verb.lower() or "show"
    if verb == "new":
        _new(visit)
    elif verb in VERBS and verb.isalpha():
        VERBS[verb](visit, _which(visit, verb))
    else:
        raise Refusal(
            _("I don't know %s. After /league come new, join, leave, play, start or end.")
            % quoted(verb)
        )


def league_button(visit: Visit) -> None:
    verb, key, visit.text = (*visit.text.split(" ", 2), "", "")[:3]
    league = _by_key(key)
    if verb not in VERBS or league is None or (visit.group and visit.group != league.group):
        raise out_of_date()
    VERBS[verb](visit, league)


def _by_key(key: str) -> League | None:
    return League.objects.filter(key=key).first() if re.fullmatch("[0-9a-f]+", key) else None


def _which(visit: Visit, verb: str) -> League:
    if visit.group:
        found = list(filter(None, [queries.of_group(visit.group)]))
        none = _("This group has no league. An admin can found one: /league new NAME")
    else:
        found = list(queries.of_player(visit.player)[:MOST_OFFERED])
        none = _(
            "You are in no league. Join one in its group or by its link, or send /league new NAME"
        )
    if not found:
        raise Refusal(none)
    if len(found) > 1:
        rows = [[screens.league_button(str(league), league, verb)] for league in found]
        dropped = (
            _("Then set its options with the buttons, or in the /admin.") if visit.text else None
        )
        raise Redirect(lines(_("Which league?"), dropped), rows)
    return found[0]


def _new(visit: Visit) -> None:
    _show(visit, seasons.found(_by(visit), visit.text, visit.group, visit.topic))


def _show(visit: Visit, league: League) -> None:
    if visit.group:
        # The newest card in the group is the one that is kept up to date.
        where = {"edit" if visit.toast else "reply_to": visit.message_id, "topic": visit.topic}
        send(visit.chat, screens.card(league, None), card=league.pk, **where)
    else:
        visit.show(screens.card(league, visit.player))


def _in_place_of_card(visit: Visit, league: League, screen: Screen) -> None:
    if visit.group and visit.toast and league.card == visit.message_id:
        change(league, card=None)
    visit.show(screen)


def _note_card(visit: Visit, league: League) -> None:
    if visit.group and visit.toast:
        change(league, card=visit.message_id)


def signed_up(visit: Visit, key: str) -> None:
    """The link that signs up anyone."""
    if (league := _by_key(key)) is None:
        raise Refusal(_("That link is not one of mine. Ask the organiser for it again."))
    _join(visit, league)


def invited(visit: Visit, key: str) -> None:
    """The link made for one person on a roster."""
    member = members.claim(key if key.isalnum() else "", visit.player)
    if _is_put_out(visit, member.league):
        raise Refusal(_("You are banned from this league's group, so you cannot join it."))
    _welcome(visit, member)


def _is_put_out(visit: Visit, league: League) -> bool:
    return bool(league.group and not visit.group and visit.status_in(league.group) == "kicked")


def _join(visit: Visit, league: League) -> None:
    if visit.player.reach != Player.Reach.OPEN:
        url = links.start(f"league-{league.key}")
        text = _("Your cards come in private, so open our chat and tap Start to sign up.")
        raise Redirect(text, [[Button(_("Open the chat and join"), url=url)]], url)
    if _is_put_out(visit, league):
        raise Refusal(_("You are banned from this league's group, so you cannot join it."))
    _note_card(visit, league)
    _welcome(visit, members.join(league, visit.player))


def _welcome(visit: Visit, member: Member) -> None:
    league, entry = member.league, members.entry_of(member)
    season = league.season
    if member.status == Member.Status.PENDING:
        visit.say(_("I have asked the organisers of %s to admit you.") % league)
    elif entry and entry.late:
        visit.say(_("You are in %s, as a late entry. /league shows what is next.") % league)
    elif season and (entry or season.status == Season.Status.SIGN_UP):
        said = {"league": league, "season": season.number}
        visit.say(_("You are in %(league)s, for season %(season)d.") % said)
    else:
        visit.say(_("You are in %s, from its next season on.") % league)


def _leave(visit: Visit, league: League) -> None:
    member = league.members.filter(player=visit.player).first()
    entry = members.entry_of(member) if member else None
    if member and entry and entry.places.filter(fixture__outcome="").exists():
        text = _("Leave %s? You forfeit your open fixtures, and are out of this season.") % league
        raise Redirect(
            text, [[screens.league_button(_("Yes, leave"), league, "leave!", member.pk)]]
        )
    _note_card(visit, league)
    members.leave(league, visit.player)
    visit.say(_("You have left %s.") % league)


def _leave_now(visit: Visit, league: League) -> None:
    # In a group, anyone could tap the question that was put to someone else.
    if visit.text not in map(
        str, league.members.filter(player=visit.player).values_list("pk", flat=True)
    ):
        raise Refusal(_("That question was for someone else."))
    members.leave(league, visit.player)
    visit.say(_("You have left %s.") % league)


def _play(visit: Visit, league: League) -> None:
    if visit.repeats("play", league.pk, visit.player.pk):
        return
    lobby.seat_opener(visit, ladder.open_table(league, visit.player, visit.group, visit.topic))


def _by(visit: Visit) -> By:
    return By(visit.player, is_admin=visit.actor.is_admin)


def _organiser(visit: Visit, league: League) -> tuple[League, By]:
    by = _by(visit)
    league = lock(league, by, group_admins=True)
    if _is_put_out(visit, league):
        raise Refusal(_("You are banned from this league's group, so you cannot run it."))
    return league, by


def _set(visit: Visit, league: League) -> None:
    league, by = _organiser(visit, league)
    _in_place_of_card(visit, league, screens.set_up(_changed(visit, league, by)))


def _start(visit: Visit, league: League) -> None:
    """Typed options start the season at once, unless there is something to warn of."""
    league, by = _organiser(visit, league)
    if season := league.seasons.filter(status=Season.Status.PLAYING).first():
        raise Refusal(_("Season %d is already in play. /league shows it.") % season.number)
    league = _changed(visit, league, by)
    if visit.text and not visit.toast and not seasons.forecast(league).warnings():
        _begin_season(visit, league, by)
    else:
        _in_place_of_card(visit, league, screens.set_up(league))


def _changed(visit: Visit, league: League, by: By) -> League:
    perform(of_leagues.SET_UP_IN_WORDS, league, by, {"words": visit.text})
    return League.objects.get(pk=league.pk)


def _start_now(visit: Visit, league: League) -> None:
    league, by = _organiser(visit, league)
    # The button counts the seasons before it, so that an old one cannot start another.
    if visit.text != str(league.seasons.filter(ended_at__isnull=False).count()):
        raise out_of_date()
    if season := league.seasons.filter(status=Season.Status.PLAYING).first():
        raise Refusal(_("Season %d is already in play. /league shows it.") % season.number)
    _begin_season(visit, league, by)


def _begin_season(visit: Visit, league: League, by: By) -> None:
    perform(of_leagues.START, league, by)
    season = _played(league)
    text = lines(
        screens.heading(league, season),
        screens.summary(season.setup),
        *seasons.forecast(league).lines(),
    )
    _in_place_of_card(visit, league, Screen(text))


def _end(visit: Visit, league: League) -> None:
    league, by = _organiser(visit, league)
    if (season := league.season) is None:
        raise Refusal(_("No season of %s is going on.") % league)
    if season.status == Season.Status.PLAYING:
        visit.show(screens.end_question(league, season))
    else:
        perform(of_leagues.CLOSE, league, by)
        _show(visit, league)


def _end_now(visit: Visit, league: League) -> None:
    league, by = _organiser(visit, league)
    if league.season is None or visit.text != str(league.season.pk):
        raise out_of_date()
    perform(of_leagues.CLOSE, league, by)
    _show(visit, league)


def _played(league: League) -> Season:
    if (season := league.latest_played) is None:
        raise Refusal(_("%s has not started its first season. /league shows it.") % league)
    return season


def _standings(visit: Visit, league: League) -> None:
    visit.reply(league_tables.standings_screen(_played(league), visit.player))


def _fixtures(visit: Visit, league: League) -> None:
    visit.reply(league_tables.fixtures(_played(league), visit.player, private=not visit.group))


def stats(visit: Visit) -> None:
    visit.reply(league_stats.screen(visit.player, visit.group))


def admin(visit: Visit) -> None:
    url = f"{links.site}/admin/enter/{signing_in.new_token(visit.player)}/"
    visit.reply(
        Screen(
            lines(_("This link signs you in once, within ten minutes. Keep it to yourself."), url)
        )
    )


VERBS: dict[str, Callable[[Visit, League], None]] = {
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
