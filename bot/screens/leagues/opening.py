"""What a player is told as a season or a later round begins."""

from django.utils.translation import gettext as _

from bot.screens.leagues.parts import heading, league_button, more, person, table_buttons
from bot.ui import phrases
from bot.ui.screen import Screen, bold, lines, paragraphs
from games.common import locales
from games.leagues.models import Entry, Fixture, Outcome, Round, sides_of
from games.leagues.scoring import points
from games.leagues.services.rounds import deadline_now
from games.leagues.setup import Format
from games.players.models import Player

MOST_TABLES = 10


def own_fixtures(opened: Round, player: Player) -> list[Fixture]:
    """Those still to be played, and a bye."""
    own = opened.fixtures.filter(participants__player=player, participants__forfeited=False)
    own = own.filter(outcome__in=("", Outcome.BYE)).order_by("pk")
    return list(own.prefetch_related("participants__player"))


def screen(opened: Round, player: Player, fixtures: list[Fixture]) -> Screen | None:
    """None if the round is over by now, or they have left."""
    season = opened.season
    league, setup = season.league, season.setup
    entry = season.entries.filter(player=player, withdrawn=False).first()
    if entry is None or opened.status != Round.Status.OPEN:
        return None
    day = phrases.moment(deadline_now(opened), player)
    if setup.ladder and not opened.knockout:
        text = _("The ladder is open until %s. Play whom you like, when you like.") % day
        play = league_button(_("Open a rated table"), league, "play")
        return Screen(lines(heading(league, season), text), [[play]])
    matches = [fixture for fixture in fixtures if not fixture.outcome]
    if matches:
        own = _opponents(opened, player, matches)
    elif fixtures and opened.knockout:
        own = _("You have a bye, and go on to the next round.")
    elif fixtures:
        own = _("You have a bye, worth %s pts as long as you play your matches.")
        own %= points.written(points.average(setup.points))
    else:
        own = _("You have no match to play in this round.")
    crowded = len(matches) > setup.open
    text = paragraphs(
        lines(heading(league, season), _stage(opened, entry)),
        own,
        lines(
            (_("Deadline: %s") if matches else _("This round ends by %s.")) % day,
            _("Your matches are dealt here, up to %d at a time.") % setup.open if crowded else None,
        ),
    )
    return Screen(text, [table_buttons(league)])


def _stage(opened: Round, entry: Entry) -> str:
    season, setup = opened.season, opened.season.setup
    in_rounds = opened.knockout or setup.format == Format.SWISS or setup.schedule == "rounds"
    divided = not opened.knockout and season.entries.filter(division__gt=1).exists()
    parts = (
        _("The season has begun") if opened.number == 1 else None,
        locales.capitalised(opened) if in_rounds else None,
        _("Division %d") % entry.division if divided else None,
    )
    return bold(" · ".join(filter(None, parts)))


def _opponents(opened: Round, player: Player, fixtures: list[Fixture]) -> str:
    league, game = opened.season.league, opened.season.setup.match.game
    tables = []
    for fixture in fixtures:
        seated = [part for part in fixture.participants.all() if not part.forfeited]
        sides = [[part.player for part in side] for side in sides_of(game, seated)]
        mine = next(side for side in sides if player in side)
        partners = [person(league, each) for each in mine if each != player]
        rivals = [person(league, each) for side in sides if side is not mine for each in side]
        tables.append((partners, rivals))
    if all(len(rivals) == 1 and not partners for partners, rivals in tables):
        return _("You play %s.") % locales.listed([rivals[0] for _partners, rivals in tables])
    said = (
        (_("With %(partner)s, against %(names)s") if partners else _("Against %(names)s"))
        % {"partner": locales.listed(partners), "names": locales.listed(rivals)}
        for partners, rivals in tables[:MOST_TABLES]
    )
    return lines(*said, more(len(tables) - MOST_TABLES))
