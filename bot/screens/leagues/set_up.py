"""Setting a season up, starting it and ending it."""

from zlib import crc32

from django.utils.translation import gettext as _

from bot.screens.leagues.card import summary
from bot.screens.leagues.parts import heading, league_button
from bot.ui.advice import worded
from bot.ui.buttons import Button
from bot.ui.screen import Screen, grid, lines, paragraphs
from games.catalogue import GAMES
from games.common.refusal import Refusal
from games.leagues.models import League, Season
from games.leagues.services import check_in, seasons
from games.leagues.setup import Format


def set_up(league: League) -> Screen:
    outlook, targets = _outlook(league)
    if league.setup.match.written_rules.get("target"):
        targets.append(league_button(_("Full matches"), league, "set", "target=auto"))
    more = _(
        "Tap to change. More can be typed, like <code>/league start divisions=2</code>, "
        "or set in the /admin."
    )
    finished = league.seasons.filter(ended_at__isnull=False).count()
    waits = league.setup.night and not check_in.is_open(league)
    label = _("Open check-in now") if waits else _("Start the season")
    start = league_button(label, league, "start!", finished, setup_mark(league))
    rows = [*grid(_dials(league), 2), *grid(targets, 2)]
    if playing := league.seasons.filter(status=Season.Status.PLAYING).first():
        later = _("This is for the next season. Season %d goes on as it started.") % playing.number
        return Screen(paragraphs(heading(league), later, summary(league.setup), outlook), rows)
    text = paragraphs(heading(league), summary(league.setup), outlook, more)
    return Screen(text, [*rows, [league_button(_("Start date"), league, "date"), start]])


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
        label = _("To %(target)d: %(days)s") % {"target": target, "days": season.length}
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
    text = lines(
        _("End this season now? Matches still running are decided as they stand."),
        _("Whoever has used over twice an opponent's time places below them, whatever the score."),
    )
    answers = [
        league_button(_("Yes, end it"), league, "end!", season.pk),
        league_button(_("Play on"), league, "show"),
    ]
    return Screen(lines(heading(league, season), text), [answers])
