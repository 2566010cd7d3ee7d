"""The question before a person is forgotten."""

from django.conf import settings
from django.utils.translation import gettext as _

from bot.repeats import digest
from bot.ui import phrases
from bot.ui.buttons import Action, button
from bot.ui.screen import Screen, lines, paragraphs
from games.accounts import erasure, services
from games.leagues.models import League
from games.leagues.services import members, organisers
from games.players.models import Player

MOST_LEAGUES = 20


def question(player: Player) -> Screen:
    text = _(
        "Erase your name, account and settings? You resign from your matches, and past ones "
        "show a former player in your seat. This cannot be undone."
    )
    unused = set(erasure.unused_leagues(player))
    leagues = (
        _("%s is deleted, as nobody else is in it.") % phrases.as_text(league)
        if league in unused
        else _consequences(league, player)
        for league in services.own_leagues(player)[:MOST_LEAGUES]
    )
    text = paragraphs(text, lines(*leagues), _backups())
    # The answer holds only for as long as the question would read the same.
    yes = button(_("Yes, forget me"), Action.FORGET, player.pk, digest(text))
    return Screen(text, [[yes, button(_("No"), Action.PAGE, "settings")]])


def _backups() -> str:
    if settings.BACKUPS:
        return _(
            "Your name stays in this bot's backups for a week, or longer if they break down "
            "or its host keeps a copy."
        )
    return _("This bot makes no backups now. Your name stays in any that its host keeps.")


def _consequences(league: League, player: Player) -> str:
    said = {"league": phrases.as_text(league)}
    member = league.members.filter(player=player).first()
    entry = members.entry_of(member) if member else None
    if entry and entry.participants.filter(fixture__outcome="").exists():
        leaving = _("You leave %(league)s, and forfeit your open fixtures there.") % said
    else:
        leaving = _("You leave %(league)s.") % said
    if list(league.organisers.all()) != [player]:
        return leaving
    if heir := organisers.successor(league, player):
        name = phrases.as_text(league.name_of(heir))
        return f"{leaving} " + _("You are its only organiser, so %s takes over.") % name
    return f"{leaving} " + _("You are its only organiser, and nobody can take over.")
