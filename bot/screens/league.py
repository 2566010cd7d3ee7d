"""A league's card and its set-up."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.buttons import Action, Button, button, links
from bot.screens import phrases, rules
from bot.screens.screen import Screen, bold, grid, lines, paragraphs
from games.leagues import points, seasons, sides
from games.leagues.forecast import days
from games.leagues.models import League, Member, Season
from games.leagues.setup import Format, Setup
from games.leagues.standings import champions
from games.players.models import Player
from games.refusal import Refusal


def league_button(text: str, league: League, verb: str, *words: object) -> Button:
    return button(text, Action.LEAGUE, verb, league.key, *words)


def heading(league: League, season: Season | None = None) -> str:
    name = "🏟 " + bold(phrases.as_text(league))
    return f"{name} · " + _("season %d") % season.number if season else name


def card(league: League, reader: Player | None) -> Screen:
    season, last = league.season, league.latest_played
    playing = season is not None and season == last
    setup = last.setup if last and playing else league.setup
    count = league.members.filter(status=Member.Status.ACTIVE).count()
    crowned = [phrases.person(each) for each in champions(last)[:5]] if last and not playing else []
    text = paragraphs(
        lines(
            heading(league, season),
            _stage(season, reader),
            ngettext("%d member", "%d members", count) % count,
        ),
        _("🏆 Champion: %s") % phrases.listed(crowned) if crowned else None,
        lines(summary(setup), phrases.page(_("The league's page"), "league", league.page_key)),
        _("To sign up: %s") % links.start(f"league-{league.key}") if reader else None,
    )
    rows = [[league_button(_("Join"), league, "join"), league_button(_("Leave"), league, "leave")]]
    if last:
        tables = (_("Standings"), "standings"), (_("Fixtures"), "fixtures")
        rows.append([league_button(label, league, verb) for label, verb in tables])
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
        said = {"round": str(current).capitalize(), "day": phrases.moment(current.deadline, reader)}
        ladder = season.setup.ladder and not current.knockout
        return (_("Open until %(day)s.") if ladder else _("%(round)s, until %(day)s.")) % said
    if season.starts_at:
        return _("Sign-up is open. It starts %s.") % phrases.moment(season.starts_at, reader)
    return _("Sign-up is open.")


def _format(which: str) -> str:
    names: dict[str, str] = {
        Format.ROUND_ROBIN: _("Round robin"),
        Format.SWISS: _("Swiss"),
        Format.LADDER: _("Ladder"),
    }
    return names[which]


def summary(setup: Setup) -> str:
    game = setup.match.game
    worth = points.by_side(setup.points, sides.of_table(game, setup.table))
    scale = ", ".join(map(points.written, worth))
    said = vars(setup) | {"format": _format(setup.format), "scale": scale}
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


def set_up(league: League) -> Screen:
    setup, shorter = league.setup, []
    try:
        forecast = seasons.forecast(league)
    except Refusal as refusal:
        outlook = [f"⚠️ {refusal}"]
    else:
        outlook = [*forecast.lines(), *(f"⚠️ {each}" for each in forecast.warnings())]
        shorter = [
            league_button(
                _("To %(target)d: %(days)s") % {"target": target, "days": days(each.season_days)},
                league,
                "set",
                f"target={target}",
            )
            for target, each in forecast.shorter()
        ]
    if setup.match.written_rules.get("target"):
        shorter.append(league_button(_("Full matches"), league, "set", "target=auto"))

    def cycle(label: str, key: str, choices: list[object]) -> Button:
        after = choices[(choices.index(getattr(setup, key)) + 1) % len(choices)]
        return league_button(label, league, "set", f"{key}={after}")

    choices = [cycle(_format(setup.format), "format", [*Format])]
    if not setup.ladder:
        choices.append(cycle(_("Tables of %d") % setup.table, "table", [2, 3, 4]))
    if setup.format == Format.ROUND_ROBIN:
        label = _("All at once") if setup.schedule == "together" else _("Round by round")
        choices.append(cycle(label, "schedule", ["together", "rounds"]))
    more = _(
        "Tap to change. More can be typed, like <code>/league start divisions=2</code>, "
        "or set in the /admin."
    )
    start = league_button(
        _("Start the season"),
        league,
        "start!",
        league.seasons.filter(ended_at__isnull=False).count(),
    )
    text = paragraphs(heading(league), summary(setup), lines(*outlook), more)
    return Screen(text, [choices, *grid(shorter, 2), [start]])


def end_question(league: League, season: Season) -> Screen:
    text = _("End this season now? Matches still running are decided as they stand.")
    answers = [
        league_button(_("Yes, end it"), league, "end!", season.pk),
        league_button(_("Play on"), league, "show"),
    ]
    return Screen(lines(heading(league, season), text), [answers])
