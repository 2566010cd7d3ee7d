"""A league's card: how it stands, and the way in."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.screens import rules
from bot.screens.leagues.parts import crowned, heading, league_button, table_buttons
from bot.ui import phrases
from bot.ui.buttons import links
from bot.ui.screen import Screen, lines, paragraphs
from games.leagues.models import League, Season
from games.leagues.scoring import points
from games.leagues.services import rounds
from games.leagues.setup import Setup
from games.players.models import Player


def card(league: League, reader: Player | None) -> Screen:
    season, last = league.season, league.latest_played
    playing = season is not None and season == last
    setup = last.setup if last and playing else league.setup
    count = league.active_members.count()
    winners = crowned(last) if last and not playing else []
    text = paragraphs(
        lines(
            heading(league, season),
            _stage(season, reader),
            ngettext("%d member", "%d members", count) % count,
        ),
        _("🏆 Champion: %s") % phrases.listed(winners) if winners else None,
        lines(summary(setup), phrases.page(_("The league's page"), "league", league.page_key)),
        _("To sign up: %s") % links.start(f"league-{league.key}") if reader else None,
    )
    rows = [[league_button(_("Join"), league, "join"), league_button(_("Leave"), league, "leave")]]
    if last:
        rows.append(table_buttons(league))
    if playing and setup.ladder:
        rows.append([league_button(_("Open a rated table"), league, "play")])
    elif not playing:
        rows.append([league_button(_("Set up and start"), league, "start")])
    return Screen(text, rows)


def _stage(season: Season | None, reader: Player | None) -> str:
    if season is None:
        return _("Between seasons.")
    if current := season.current_round:
        if current.deadline is None:
            return _("The organisers are looking over the next pairings.")
        day = phrases.moment(rounds.deadline_now(current), reader)
        said = {"round": str(current).capitalize(), "day": day}
        ladder = season.setup.ladder and not current.knockout
        return (_("Open until %(day)s.") if ladder else _("%(round)s, until %(day)s.")) % said
    if season.starts_at:
        return _("Sign-up is open. It starts %s.") % phrases.moment(season.starts_at, reader)
    return _("Sign-up is open.")


def summary(setup: Setup) -> str:
    game = setup.match.game
    worth = points.by_side(setup.points, game.sides(setup.table))
    scale = ", ".join(map(points.written, worth))
    said = vars(setup) | {"format": setup.format_name, "scale": scale}
    if setup.ladder:
        how = _(
            "%(format)s: matches to be ranked, %(minimum)d; most for a pair in a week, %(repeats)d."
        )
    else:
        how = _("%(format)s at tables of %(table)d. Points by place: %(scale)s.")
    return lines(
        f"{game.title} · {how % said}",
        _("%(divisions)d divisions; %(promote)d up and down.") % said
        if setup.divisions > 1
        else None,
        _("The top %(knockout)d play a knockout.") % said if setup.knockout else None,
        rules.summary(setup.match, setup.table),
        rules.deadline(),
    )
