"""What an organiser or the operator did, as those concerned are told it."""

from django.utils.translation import gettext as _

from bot.screens import events
from bot.screens.leagues.parts import heading
from bot.ui import phrases
from bot.ui.advice import AFTER_ACT
from bot.ui.screen import Screen, lines
from games.leagues.models import Act
from games.leagues.services import acts


def act(done: Act) -> Screen:
    assert done.league is not None
    text = f"{phrases.as_text(acts.text(done))} {AFTER_ACT.get(done.verb, '')}".strip()
    return Screen(lines(heading(done.league), text, _signature(done)))


def operators_act(done: Act) -> Screen:
    text = events.by_operator(done.verb, done.about) or acts.text(done)
    return Screen(lines(text, done.reason and f"<i>{phrases.as_text(done.reason)}</i>"))


def _signature(done: Act) -> str | None:
    # The operator's login is half of what guards the admin, so it is not passed on.
    author = _("The operator") if done.by_account and not done.by else acts.author(done)
    if done.reason:
        return f"<i>{phrases.as_text(author)}: {phrases.as_text(done.reason)}</i>"
    return f"<i>— {phrases.as_text(author)}</i>" if author and done.by != done.about else None
