"""A private note on a person, and a message to them. Both are kept in the history, as reasons are.

So a league's are seen by its organisers alone, and forgetting the person erases them.
"""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal
from games.leagues.models import Act, League
from games.leagues.services import acts
from games.leagues.services.acts import By
from games.leagues.services.locking import lock, require_operator
from games.notices.models import Kind
from games.notices.services import tell
from games.players.models import Player

LONGEST = 300
MOST_TO_ONE, MOST_IN_ALL = 3, 50  # messages in a day, from a league or from the operator


def note(league: League | None, by: By, player: Player, text: str) -> None:
    """Without a league it is the operator's own."""
    league = _authorise(league, by, player, text)
    acts.record(league, "noted", replace(by, reason=text), about=player)


def message(league: League | None, by: By, player: Player, text: str) -> None:
    league = _authorise(league, by, player, text)
    if player.reach != Player.Reach.OPEN:
        raise Refusal(_("The bot cannot reach %s.") % player, "out-of-reach")
    since = timezone.now() - timedelta(days=1)
    sent = Act.objects.filter(league=league, verb="messaged", at__gt=since)
    if sent.filter(about=player).count() >= MOST_TO_ONE or sent.count() >= MOST_IN_ALL:
        limit = ngettext(
            "In a day the bot passes on %(one)d message to one person, and %(all)d in all.",
            "In a day the bot passes on %(one)d messages to one person, and %(all)d in all.",
            MOST_TO_ONE,
        )
        raise Refusal(limit % {"one": MOST_TO_ONE, "all": MOST_IN_ALL}, "too-many-messages")
    act = acts.record(league, "messaged", replace(by, reason=text), [player], about=player)
    if league is None:
        tell(player.telegram_id, Kind.LEAGUE_ACT, act=act.pk)


def _authorise(league: League | None, by: By, player: Player, text: str) -> League | None:
    if league is None:
        require_operator(by)
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    elif not (league := lock(league, by)).members.filter(player=player).exists():
        raise Refusal(_("They have no part in this league."), "not-a-member-here")
    if player.telegram_id is None:
        raise Refusal(_("Their data has been erased."), "forgotten")
    if not 0 < len(text.strip()) <= LONGEST:
        raise Refusal(
            ngettext("Write up to %d character.", "Write up to %d characters.", LONGEST) % LONGEST,
            "bad-text",
        )
    return league
