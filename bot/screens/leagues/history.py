"""What an organiser or the operator did, as those concerned are told it."""

from django.utils.translation import gettext as _

from bot.screens import events
from bot.screens.leagues.parts import check_in_button, heading
from bot.ui import phrases
from bot.ui.advice import AFTER_ACT
from bot.ui.screen import Screen, lines
from games.common import locales
from games.leagues.models import Act
from games.leagues.services import acts
from games.players.models import Player

# Keeps a date's place while the text is escaped, since a date is written with markup.
_DATE = "\N{OBJECT REPLACEMENT CHARACTER}"


def act(done: Act, reader: Player | None = None) -> Screen:
    assert done.league is not None
    if done.verb == "messaged":
        return Screen(lines(heading(done.league), _signature(done)))
    text = phrases.as_text(acts.text(done, lambda _moment: _DATE))
    if moment := acts.moment_of(done):
        text = text.replace(_DATE, phrases.moment(moment, reader))
    text = f"{text} {AFTER_ACT.get(done.verb, '')}".strip()
    rows = [[check_in_button(done.league)]] if done.verb in ("check-in", "sat-out") else []
    return Screen(lines(heading(done.league), text, _signature(done)), rows)


def operators_act(done: Act) -> Screen:
    if done.verb == "messaged":
        return Screen(
            lines(_("A message from the operator of this bot:"), phrases.as_text(done.reason))
        )
    text = events.by_operator(done.verb, done.about) or phrases.as_text(acts.text(done))
    return Screen(lines(text, done.reason and f"<i>{phrases.as_text(done.reason)}</i>"))


def _signature(done: Act) -> str | None:
    # The operator's login is half of what guards the admin, so it is not passed on.
    author = _("The operator") if done.by_account and not done.by else acts.author(done)
    if done.reason:
        return f"<i>{locales.labelled(phrases.as_text(author), phrases.as_text(done.reason))}</i>"
    return f"<i>— {phrases.as_text(author)}</i>" if author and done.by != done.about else None
