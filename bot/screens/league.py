"""A league's card and its set-up."""

from zlib import crc32

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.screens import rules
from bot.ui import phrases
from bot.ui.advice import worded
from bot.ui.buttons import Action, Button, button, links
from bot.ui.screen import Screen, bold, grid, lines, paragraphs
from games.catalogue import GAMES
from games.common.refusal import Refusal
from games.leagues.forecast import days
from games.leagues.models import League, Season
from games.leagues.scoring import points
from games.leagues.scoring.standings import champions
from games.leagues.services import rounds, seasons
from games.leagues.setup import Format, Setup
from games.players.models import Player


def league_button(text: str, league: League, verb: str, *words: object) -> Button:
    return button(text, Action.LEAGUE, verb, league.key, *words)


def table_buttons(league: League) -> list[Button]:
    return [
        league_button(_("Standings"), league, "standings"),
        league_button(_("Fixtures"), league, "fixtures"),
    ]


def person(league: League, player: Player) -> str:
    return phrases.as_text(league.name_of(player, phrases.NAME_WIDTH))


def crowned(season: Season) -> list[str]:
    return [person(season.league, entry.player) for entry in champions(season)[:5]]


def heading(league: League, season: Season | None = None) -> str:
    name = "🏟 " + bold(phrases.as_text(league))
    return f"{name} · " + _("season %d") % season.number if season else name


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


def set_up(league: League) -> Screen:
    outlook, targets = _outlook(league)
    if league.setup.match.written_rules.get("target"):
        targets.append(league_button(_("Full matches"), league, "set", "target=auto"))
    more = _(
        "Tap to change. More can be typed, like <code>/league start divisions=2</code>, "
        "or set in the /admin."
    )
    finished = league.seasons.filter(ended_at__isnull=False).count()
    start = league_button(_("Start the season"), league, "start!", finished, setup_mark(league))
    rows = [*grid(_dials(league), 2), *grid(targets, 2)]
    if playing := league.seasons.filter(status=Season.Status.PLAYING).first():
        later = _("This is for the next season. Season %d goes on as it started.") % playing.number
        return Screen(paragraphs(heading(league), later, summary(league.setup), outlook), rows)
    text = paragraphs(heading(league), summary(league.setup), outlook, more)
    return Screen(text, [*rows, [start]])


def setup_mark(league: League) -> str:
    """Ties a button to the set-up that it was shown with."""
    return f"{crc32(league.setup_words.encode()):x}"


def _outlook(league: League) -> tuple[str, list[Button]]:
    """The forecast, and a button for each shorter target."""
    try:
        forecast = seasons.forecast(league)
    except Refusal as refusal:
        return f"⚠️ {worded(refusal)}", []
    shorter = []
    for target, season in forecast.shorter():
        label = _("To %(target)d: %(days)s") % {"target": target, "days": days(season.season_days)}
        shorter.append(league_button(label, league, "set", f"target={target}"))
    return lines(*forecast.lines(), *(f"⚠️ {each}" for each in forecast.warnings())), shorter


def _dials(league: League) -> list[Button]:
    """Each tap moves an option on to its next value."""
    setup, game = league.setup, league.setup.match.game

    def dial(label: str, key: str, now: object, choices: list[object]) -> Button:
        after = choices[(choices.index(now) + 1) % len(choices)]
        return league_button(label, league, "set", f"{key}={after}")

    dials = []
    playable = [name for name, each in GAMES.items() if each is game or not each.missing_extra()]
    if len(playable) > 1 and not league.begun_seasons.exists():
        dials.append(dial(game.title, "game", game.name, [*playable]))
    dials.append(dial(setup.format_name, "format", setup.format, [*Format]))
    if not setup.ladder:
        dials.append(dial(_("Tables of %d") % setup.table, "table", setup.table, [2, 3, 4]))
    if setup.format == Format.ROUND_ROBIN:
        label = _("All at once") if setup.schedule == "together" else _("Round by round")
        dials.append(dial(label, "schedule", setup.schedule, ["together", "rounds"]))
    return dials


def end_question(league: League, season: Season) -> Screen:
    text = _("End this season now? Matches still running are decided as they stand.")
    answers = [
        league_button(_("Yes, end it"), league, "end!", season.pk),
        league_button(_("Play on"), league, "show"),
    ]
    return Screen(lines(heading(league, season), text), [answers])
