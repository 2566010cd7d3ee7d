"""The rules in short, true for one set of options."""

from django.utils.translation import gettext as _

from bot.catalogue import PRESENTERS
from bot.ui import phrases
from bot.ui.screen import Screen, bold, lines, paragraphs
from games.common import locales
from games.matches.clock import TIMINGS
from games.matches.options import Options
from games.players.models import Pace


def summary(options: Options, players: int) -> str:
    of_the_game = PRESENTERS[options.game.name].summary(options.rules, players)
    return lines(of_the_game, f"⏳ {pace(options.pace)}")


def pace(which: Pace) -> str:
    timing = TIMINGS[which]
    if not timing.bank:
        return _("Open: no clock")
    return _("%(pace)s: %(bank)s each, plus %(top_up)s a turn") % {
        "pace": locales.capitalised(Pace(which).label),
        "bank": phrases.duration(timing.bank),
        "top_up": phrases.duration(timing.top_up),
    }


def deadline() -> str:
    return _(
        "At a round's deadline scores stand, but whoever used over twice an opponent's time "
        "places below them."
    )


def rules(options: Options, players: int | None = None, title: str = "") -> Screen:
    presenter = PRESENTERS[options.game.name]
    heading = bold(_("The rules of %s") % (title or options.game.title))
    clock = f"⏳ {pace(options.pace)}. {presenter.out_of_time()}"
    text = lines(heading, presenter.rules(options.rules, players))
    return Screen(paragraphs(text, clock if TIMINGS[options.pace].bank else None))
