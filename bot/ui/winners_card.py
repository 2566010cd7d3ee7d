"""What a winner's card says. It reads the same to everyone, so that it can be forwarded."""

from collections.abc import Sequence
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.ui import results, status
from bot.ui.pictures.names import legible
from bot.ui.pictures.winners_card import Best, Card, Side, Won, draw
from bot.ui.screen import Drawing, bold, lines
from games.common import locales
from games.matches import queries
from games.matches.models import Match, Round, Seat

MOST_WRITTEN = 20


def rounds(match: Match) -> list[Round]:
    return list(match.rounds.exclude(winner=None).defer("deal").order_by("number"))


def best_of(played: Sequence[Round]) -> Round | None:
    """The one that scored most, if any scored; of equals the latest."""
    scoring = (each for each in played if each.points)
    return max(scoring, key=lambda each: (each.points, each.number), default=None)


def written(match: Match, names: list[str]) -> str:
    """The card's rounds, for a reader without pictures. Of very many, the last and the best."""
    played = rounds(match)
    if len(played) < 2:
        return ""
    best, rows = best_of(played), []
    for each in played:
        if each.result and each.points and (each == best or each in played[-MOST_WRITTEN:]):
            who = locales.listed([names[seat] for seat in each.result.winners])
            row = f"{each.number}. {who} +{each.points}"
            rows.append(f"{bold(row)} ⭐" if each == best else row)
    return lines(_("Points, round by round:"), *rows) if rows else ""


def picture(
    match: Match,
    tally: results.RunningScore | None,
    won: Sequence[Won],
    best: Best | None,
    *,
    scored: bool = True,
) -> Drawing:
    sides = _sides(match, scored)
    winners = [side for side in sides if side.won]
    count = sum(len(side.seats) for side in winners)
    # Translators: Under the winners' names in a picture.
    verdict = ngettext("wins the match", "win the match", count)
    day = locales.day(match.ended_at) if match.ended_at else ""
    card = Card(
        match.title,
        " · ".join(filter(None, [day, status.venue(match)])),
        _names(match),
        _("share the win") if len(winners) > 1 else verdict,
        sides,
        tuple(won),
        best,
        *(tally or ()),
    )
    return partial(draw, card)


def _names(match: Match) -> tuple[str, ...]:
    """A seat means nothing away from the table, and in French it reads as a place."""
    names = enumerate(queries.names(match), 1)
    return tuple(name if legible(name) else _("Player %d") % seat for seat, name in names)


def _sides(match: Match, scored: bool) -> tuple[Side, ...]:
    seating = match.seating
    return tuple(
        Side(
            side,
            str(max(seating[seat].score for seat in side)) if scored else "",
            seating[side[0]].place == 1,
            _fate(seating[side[0]], scored),
        )
        for side in results.sides(match)
    )


def _fate(seat: Seat, scored: bool) -> str:
    return queries.departure(seat) or ("" if scored or seat.place == 1 else _("out"))
