"""How people, matches and times are written."""

import html
import re
import unicodedata
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.ui.buttons import links
from games.common import locales
from games.matches import queries
from games.matches.models import Match
from games.players.models import Player
from games.players.spelling import told_apart

NAME_WIDTH = 20
YEAR_GOES_UNSAID = timedelta(days=183)

# Telegram makes links of commands, mentions and addresses; we read "#12" in a reply as a match.
_LIVE_TEXT = re.compile(r"(?<![\w<])[/@](?=\w)|#(?=\w)|(?<=\w)\.(?=[^\W\d]{2})")


def as_text(theirs: object) -> str:
    """Someone's own words, such as a name, made unable to act on the message around them."""
    text = html.escape(_LIVE_TEXT.sub("\\g<0>\N{WORD JOINER}", str(theirs)), quote=False)
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return f"\N{LEFT-TO-RIGHT MARK}\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def person(who: object) -> str:
    return as_text(queries.cut(str(who), NAME_WIDTH))


def names(match: Match, width: int | None = NAME_WIDTH) -> list[str]:
    return [as_text(name) for name in plain_names(match, width)]


def plain_names(match: Match, width: int | None = None) -> list[str]:
    """Whoever is called "You" is told apart from the reader, as from any namesake."""
    return list(told_apart(dict(enumerate([_("You"), *queries.names(match, width)]))).values())[1:]


def opponents(match: Match, player: Player, width: int) -> str:
    """For a button, and so not escaped."""
    seats = zip(match.seating, plain_names(match, width), strict=True)
    return ", ".join(name for seat, name in seats if seat.player != player)


def mover(match: Match) -> str:
    return names(match)[match.seating.index(match.mover_seat)]


def title(match: Match) -> str:
    """The match as a private chat names it, since a player may have many."""
    where = match.league_name or match.group
    return f"{match} {as_text(queries.cut(str(where), 32))}" if where else str(match)


def page(label: str, route: str, *args: object) -> str | None:
    """A link to one of our pages, if they can be reached from outside."""
    url = html.escape(links.site + reverse(f"pages:{route}", args=args))
    return f'<a href="{url}">{label}</a>' if links.public else None


def duration(length: timedelta) -> str:
    seconds = round(length.total_seconds())
    if seconds < 55:
        return ngettext("%d second", "%d seconds", seconds) % seconds
    now = timezone.now()
    # The moments spent on delivery should not make three days read as two and 23 hours.
    return timeuntil(now + length + timedelta(seconds=10), now)


def countdown(when: datetime, reader: Player | None) -> str:
    """The reader's app keeps it true, as "in 2 days". An app that cannot shows the moment."""
    zone = reader.time_zone if reader else ""
    form = "E" if when - timezone.now() < timedelta(days=6) else "MMMd"
    fallback = locales.moment(when.astimezone(ZoneInfo(zone or "UTC")), form)
    fallback += "" if zone else " UTC"
    return f'<tg-time unix="{int(when.timestamp())}" format="r">{fallback}</tg-time>'


def moment(when: datetime, reader: Player | None) -> str:
    """In the reader's time zone if they have set one. If not, their app converts it, and one that
    cannot shows the current zone, which for a league is its own."""
    form = "MMMEd" if when - timezone.now() < YEAR_GOES_UNSAID else "yMMMEd"
    if reader and reader.time_zone:
        return locales.moment(when.astimezone(ZoneInfo(reader.time_zone)), form)
    fallback = locales.zoned(timezone.localtime(when), form)
    return f'<tg-time unix="{int(when.timestamp())}" format="wdt">{fallback}</tg-time>'
