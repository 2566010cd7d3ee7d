"""A league's card: how it stands, and the way in."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.screens import rules
from bot.screens.leagues import founding
from bot.screens.leagues.parts import (
    check_in_button,
    crowned,
    heading,
    league_button,
    table_buttons,
)
from bot.ui import phrases
from bot.ui.buttons import links
from bot.ui.screen import Screen, lines, paragraphs
from games.common import locales
from games.leagues.models import League, Season
from games.leagues.scoring import points
from games.leagues.services import check_in, rounds
from games.leagues.setup import Format, Setup
from games.players.models import Player


def card(league: League, reader: Player | None) -> Screen:
    season, last = league.season, league.latest_played
    playing = season is not None and season == last
    setup = last.setup if last and playing else league.setup
    count = league.active_members.count()
    # Until a kind is chosen or any option changed, the card offers the presets.
    plain = not last and setup == Setup().changed(f"pace={setup.match.pace}")
    kinds, rows = founding.offer(league) if plain else (summary(setup), [])
    checking_in = check_in.is_open(league)
    dated = season and not playing and season.starts_at
    winners = crowned(last) if last and not playing else []
    text = paragraphs(
        lines(
            heading(league, season),
            _stage(league, season, reader),
            ngettext("%d member", "%d members", count) % count,
        ),
        _("🏆 Champion: %s") % locales.listed(winners) if winners else None,
        lines(kinds, phrases.page(_("The league's page"), "league", league.page_key)),
        founding.zone_note(league) if dated and not league.time_zone else None,
        _("To sign up: %s") % links.start(f"league-{league.key}") if reader else None,
    )
    if checking_in:
        rows.append([check_in_button(league)])
    rows.append(
        [league_button(_("Join"), league, "join"), league_button(_("Leave"), league, "leave")]
    )
    if last:
        rows.append(table_buttons(league))
    if playing and setup.ladder:
        rows.append([league_button(_("Open a rated table"), league, "play")])
    elif not playing:
        label = _("More options") if plain or dated else _("Set up and start")
        rows.append([league_button(label, league, "start")])
    last_row = []
    if league.seasons.exclude(ended_at=None).exists():
        last_row.append(league_button(_("Champions"), league, "champions"))
    if reader is None or league.organisers.contains(reader):
        last_row.append(league_button(_("Organise"), league, "manage"))
    return Screen(text, [*rows, last_row] if last_row else rows)


def _stage(league: League, season: Season | None, reader: Player | None) -> str:
    if season is None:
        return _("Between seasons.")
    if current := season.current_round:
        if current.deadline is None:
            return _("The organisers are looking over the next pairings.")
        day = phrases.moment(rounds.deadline_now(current), reader)
        said = {"round": locales.capitalised(current), "day": day}
        ladder = season.setup.ladder and not current.knockout
        return (_("Open until %(day)s.") if ladder else _("%(round)s, until %(day)s.")) % said
    if season.check_in_until and league.setup.night:
        present = league.active_members.filter(checked_in=True).count()
        said = {"day": phrases.moment(season.check_in_until, reader), "present": str(present)}
        return _("Check-in is open until %(day)s. Checked in: %(present)s.") % said
    if season.starts_at:
        # Translators: %s is a day and a time, such as "Fri 5 Mar, 20:00".
        return _("Sign-up is open. It starts %s.") % phrases.moment(season.starts_at, reader)
    return _("Sign-up is open.")


def summary(setup: Setup) -> str:
    game = setup.match.game
    worth = points.by_side(setup.points, game.sides(setup.table))
    scale = points.series(worth)
    said = vars(setup) | {"format": setup.format_name, "scale": scale}
    if setup.ladder:
        how = _(
            "%(format)s: matches to be ranked, %(minimum)d; most for a pair in a week, %(repeats)d."
        )
    elif setup.cup:
        how = _("%(format)s at tables of %(table)d, seeded by rating.")
    else:
        how = _("%(format)s at tables of %(table)d. Points by place: %(scale)s.")
    return lines(
        f"{game.title} · {how % said}",
        _calendar(setup),
        _divisions(setup),
        ngettext(
            "The top %(knockout)d plays a knockout.",
            "The top %(knockout)d play a knockout.",
            setup.knockout,
        )
        % said
        if setup.knockout and not setup.cup
        else None,
        rules.summary(setup.match, setup.table),
        rules.deadline(),
    )


def _calendar(setup: Setup) -> str | None:
    if setup.night:
        return lines(
            _("Check-in opens a quarter of an hour before. Whoever misses it stays a member."),
            _("A night ends early once everyone has met."),
        )
    return (
        _("Seasons run from noon on the 1st to noon on the month's last day.")
        if setup.monthly
        else None
    )


def _divisions(setup: Setup) -> str | None:
    if setup.divisions == 1 or setup.format != Format.ROUND_ROBIN:
        return None
    if setup.divisions is None:
        return _("Divisions to suit the field, with promotion and relegation.")
    return ngettext(
        "%(divisions)d division; %(promote)d up and down.",
        "%(divisions)d divisions; %(promote)d up and down.",
        setup.divisions,
    ) % vars(setup)
