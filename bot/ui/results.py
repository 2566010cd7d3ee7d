"""What the end of a match looks like in every game."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.ui import league_result, phrases
from bot.ui.buttons import Action, Button, match_button
from bot.ui.screen import Rows, Screen, bold, lines
from games.common import locales
from games.core.game import Cause
from games.leagues.scoring import counts
from games.matches.models import Match, Status
from games.matches.queries import AnyTable, departure

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class RunningScore(NamedTuple):
    title: str
    wins: tuple[tuple[int, int], ...]  # by seat, the most first


def title(table: AnyTable) -> str:
    return str(table.match) if table.seat is None else phrases.title(table.match)


def heading(table: AnyTable) -> str:
    return f"🏆 {bold(_winners(table))} · {title(table)}"


def _winners(table: AnyTable) -> str:
    names = phrases.names(table.match)
    winners = [index for index, seat in enumerate(table.match.seating) if seat.place == 1]
    if winners == [table.seat]:
        return _("You win the match")
    text = ngettext("%s wins the match", "%s win the match", len(winners))
    return text % locales.listed([names[seat] for seat in winners])


def medal(place: int, points: int) -> str:
    return _MEDALS[place] if points and place in _MEDALS else f"{place}."


def places(match: Match, names: list[str]) -> str:
    placed = sorted(zip(match.seating, names, strict=True), key=lambda pair: pair[0].place or 4)
    rows = []
    for seat, name in placed:
        row = f"{medal(seat.place or 4, seat.score)} " + locales.labelled(
            name, bold(str(seat.score))
        )
        rows.append(f"{row} · {departure(seat)}" if seat.resigned else row)
    return lines(*rows, outweighed(match))


def final_scores(match: Match, names: list[str]) -> str:
    """In one line, to go under the winner's card."""
    scores = []
    for side in sides(match):
        seat = match.seating[side[0]]
        points = max(match.seating[each].score for each in side)
        score = f"{locales.listed([names[each] for each in side])} {bold(str(points))}"
        scores.append(f"{score} ({departure(seat)})" if seat.resigned else score)
    return lines(" · ".join(scores), outweighed(match))


def sides(match: Match) -> list[tuple[int, ...]]:
    """By place. Partners are one side, unless a resignation or a ruling has parted them."""
    seating = match.seating
    rows: list[tuple[int, ...]] = []
    for side in match.options.game.sides(len(seating)):
        together = len({(seating[seat].place, seating[seat].resigned) for seat in side}) == 1
        rows += [side] if together else [(seat,) for seat in side]
    return sorted(rows, key=lambda side: seating[side[0]].place or len(seating))


def outweighed(match: Match) -> str | None:
    first = min(match.seating, key=lambda seat: seat.place or 4)
    beaten = [seat.score for seat in match.staying if seat.place != first.place]
    if match.status == Status.DECIDED and beaten and first.score <= max(beaten):
        return _("An organiser's ruling, or using over twice anyone's time, outweighs a score.")
    return None


def running_score(match: Match, *, in_group: bool) -> RunningScore | None:
    """As /stats counts in the same chat: a group hears only of its own matches."""
    if in_group and match.group is None:
        return None
    found = counts.after(match, match.group if in_group else None)
    if found is None:
        return None
    if in_group:
        title = ngettext(
            "Running score in this group, after %d match",
            "Running score in this group, after %d matches",
            found.matches,
        )
    else:
        title = ngettext(
            "Running score after %d match", "Running score after %d matches", found.matches
        )
    wins = sorted(enumerate(found.wins), key=lambda each: -each[1])
    return RunningScore(title % found.matches, tuple(wins))


def tallied(tally: RunningScore | None, names: list[str]) -> str:
    if tally is None:
        return ""
    wins = " · ".join(f"{names[seat]} {bold(str(count))}" for seat, count in tally.wins)
    return lines(f"📊 {tally.title}", wins)


def in_league(table: AnyTable) -> str:
    """In a caption it takes the place of the running score, which the picture has."""
    seat = table.seat
    return league_result.told(
        table.match, None if seat is None else table.match.seating[seat].player
    )


def afterwards(match: Match, *buttons: Button) -> Rows:
    return [
        [match_button(_("Rematch"), Action.REMATCH, match)],
        [*buttons, match_button(_("Review my play"), Action.REVIEW, match)],
    ]


def taken_out(match: Match, cause: Cause) -> Screen:
    timed = cause == Cause.CLOCK
    why = _("Your time ran out twice running.") if timed else _("An organiser took you out.")
    return Screen(lines(bold(_("You are out of the match")) + f" · {phrases.title(match)}", why))
