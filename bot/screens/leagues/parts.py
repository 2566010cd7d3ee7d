"""What a league's messages share."""

from django.utils.translation import gettext as _

from bot.ui import phrases
from bot.ui.buttons import Action, Button, button
from bot.ui.screen import bold
from games.leagues.models import League, Season
from games.leagues.scoring.titles import holders
from games.players.models import Player


def league_button(text: str, league: League, verb: str, *words: object) -> Button:
    return button(text, Action.LEAGUE, verb, league.key, *words)


def check_in_button(league: League) -> Button:
    # Translators: A button: I am here for this club night.
    return league_button(_("Check in"), league, "checkin")


def table_buttons(league: League) -> list[Button]:
    cup = (league.latest_played or league).setup.cup
    return [
        league_button(_("Bracket") if cup else _("Standings"), league, "standings"),
        league_button(_("Fixtures"), league, "fixtures"),
    ]


def more(count: int) -> str | None:
    return _("… and %d more") % count if count > 0 else None


def person(league: League, player: Player) -> str:
    return phrases.as_text(league.name_of(player, phrases.NAME_WIDTH))


def crowned(season: Season) -> list[str]:
    return [person(season.league, entry.player) for entry in holders(season)[:5]]


def heading(league: League, season: Season | None = None) -> str:
    name = "🏟 " + bold(phrases.as_text(league))
    return f"{name} · " + _("season %d") % season.number if season else name
