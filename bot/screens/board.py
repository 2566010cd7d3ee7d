"""The parts of a table that every screen shares: palettes, the leader, recent turns, the clock."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.buttons import Action, Button, match_button
from bot.screens import words
from bot.screens.screen import bold, lines, paragraphs
from games import wording
from games.matches.models import Cause, Match
from games.matches.queries import Table
from games.players.models import Pace, Player
from games.red7 import View
from games.red7.history import Turn


def seat_names(table: Table) -> list[str]:
    names = words.names(table.match)
    return [_("You") if seat == table.view.seat else name for seat, name in enumerate(names)]


def why_button(table: Table, until: int) -> Button:
    return match_button(_("Why?"), Action.WHY, table.match, table.view.round, until)


def of_view(view: View, names: list[str]) -> str:
    """The rule, who leads, and every palette with its counting cards first."""
    seats = [_seat(view, seat, name) for seat, name in enumerate(names)]
    return paragraphs(rule_and_lead(view, names), lines(*seats))


def rule_and_lead(view: View, names: list[str]) -> str:
    return lines(_("Rule: %s") % bold(words.rule(view.rule)), _lead(view, names))


def seal(table: Table) -> str:
    return "🔒 " + _("Seal of this deal: %s") % f"<code>{table.seal}</code>"


def salt(match: Match) -> str:
    """For a match that is over."""
    replay = words.page(_("Replay and check the deals"), "match", match.page_key)
    return lines("🔑 " + _("Salt of the seals: %s") % f"<code>{match.salt}</code>", replay)


def _lead(view: View, names: list[str]) -> str:
    if view.leader is None:
        return _("Nobody leads: no palette has such a card.")
    said = {"name": names[view.leader], "cards": words.cards(view.counting(view.leader))}
    if view.leader == view.seat:
        return _("You lead with %(cards)s.") % said
    return _("%(name)s leads with %(cards)s.") % said


def score(view: View, seat: int) -> str | None:
    points = view.standing.scores[seat]
    if not view.rules.advanced:
        return None
    if view.target:
        return f"{points}/{view.target}"
    return ngettext("%d point", "%d points", points) % points


def _seat(view: View, seat: int, name: str) -> str:
    if seat in view.out:
        state = _("resigned") if seat in view.standing.resigned else _("out")
        return " · ".join(filter(None, [f"✖ {name}", score(view, seat), state]))
    marks = "👑 " * (seat == view.leader) + "▶ " * (seat == view.turn)
    in_hand = _("%d in hand") % view.hand_sizes[seat]
    counting = view.counting(seat)
    piles = bold(words.cards(counting) or "–"), words.cards(view.palettes[seat] - counting)
    return lines(
        " · ".join(filter(None, [marks + bold(name), score(view, seat), in_hand])),
        "\N{EM SPACE}" + " | ".join(filter(None, piles)),
    )


def recent(table: Table, turns: list[tuple[Turn, Cause]]) -> str:
    names = seat_names(table)
    return lines(
        *(
            f"{names[turn.seat]}: {words.listed(wording.deeds(turn, cause, words.card))}."
            for turn, cause in turns
        )
    )


def time_used(table: Table) -> str | None:
    """In a league, where it can decide the match, once it is long enough to."""
    match, hour = table.match, timedelta(hours=1)
    if not match.league_name or all(seat.time_used < hour for seat in match.staying):
        return None
    seats = zip(match.seating, seat_names(table), strict=True)
    used = (f"{name} {seat.time_used // hour}" for seat, name in seats if not seat.resigned)
    return "⏱ " + _("Hours used: %s.") % ", ".join(used)


def time_left(match: Match, reader: Player | None) -> str | None:
    """The state of the mover's clock."""
    clock, away = match.clock, match.mover_seat.player.away_until
    if match.paused:
        return _("⏸ Paused. /resume starts the clock again.")
    if match.overdue:
        return _("⏰ Out of time, but the turn can still be played until someone claims it.")
    if away and match.pace != Pace.LIVE:
        return _("🏖 On vacation until %s.") % words.moment(away, reader)
    if clock is None:
        return None
    said = {
        "left": words.duration(clock.left(timezone.now())),
        "deadline": words.moment(clock.deadline, reader),
    }
    if reader is None:
        return _("⏳ Until %(deadline)s.") % said
    return _("⏳ %(left)s left, until %(deadline)s.") % said
