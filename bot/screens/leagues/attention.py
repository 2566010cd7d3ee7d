"""The organisers' digest, and the reminder that a player gets before it."""

from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.screens.leagues.organising import back, go, verb_button
from bot.screens.leagues.parts import heading, league_button
from bot.ui import phrases
from bot.ui.buttons import Action, Button, button
from bot.ui.screen import Screen, bold, lines, paragraphs
from games.leagues.attention import Concern, Topic
from games.leagues.models import League
from games.leagues.services import rounds
from games.leagues.verbs.drafts import code
from games.matches import queries
from games.players.models import Player

MOST_SHOWN = 5


def to_do(found: list[Concern], reader: Player, page: int = 0, of: League | None = None) -> Screen:
    """Each concern has a number, which its buttons repeat."""
    page = min(page, max(len(found) - 1, 0) // MOST_SHOWN)
    start, own = page * MOST_SHOWN, set(reader.organises.values_list("pk", flat=True))
    shown = sorted(found[start : start + MOST_SHOWN], key=lambda each: each.league.pk)
    parts, rows = [bold(_("📋 To look at")) if shown else _("Nothing needs your attention.")], []
    for league, numbered in groupby(enumerate(shown, start + 1), lambda pair: pair[1].league):
        said = []
        for number, concern in numbered:
            said.append(f"{number}. {phrases.as_text(concern.text(phrases.NAME_WIDTH))}")
            offers = concern.offers() if league.pk in own else []
            rows.append([verb_button(v, row, f"{number} · {v.label}") for v, row in offers])
        elsewhere = None if league.pk in own else _("Send /admin to see to it.")
        parts.append(lines(heading(league), *said, elsewhere))
    if (rest := len(found) - start - MOST_SHOWN) > 0:
        rows.append([go(_("%d more ›") % rest, "todo", code(of) if of else "-", page + 1)])
    return Screen(paragraphs(*parts), [*rows, [back(of)] if of else []])


def reminder(league: League, reader: Player, topic: str, time_outs: int) -> Screen | None:
    season = league.season
    current = season.current_round if season else None
    if current is None or current.deadline is None:
        return None
    if topic == Topic.LATE:
        day = phrases.moment(rounds.deadline_now(current), reader)
        text = _(
            "At this pace, not all your matches will finish by %s. Those that don't are decided "
            "as they stand, and whoever was much the slower places lower."
        )
        text %= day
    elif topic == Topic.NO_MOVE:
        text = _("You have not made a move this season, and your opponents are waiting.")
    else:
        text = ngettext(
            "You have timed out %d time since your last move.",
            "You have timed out %d times since your last move.",
            time_outs,
        )
        text %= time_outs
    buttons: list[Button] = []
    if queries.waiting_for(reader).exists():
        buttons.append(button(_("Play now"), Action.NEXT))
    if topic != Topic.LATE:
        text = lines(text, _("If you are only away, take a /vacation. If you can't play, leave."))
        # Translators: A button: to leave a table or a league.
        buttons.append(league_button(_("Leave"), league, "leave"))
    return Screen(lines(heading(league, season), text), [buttons])
