"""Standings, fixtures and a league's news."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.screens.leagues.parts import crowned, heading, person, table_buttons
from bot.ui import phrases
from bot.ui.buttons import Action, match_button
from bot.ui.screen import Screen, bold, grid, lines, paragraphs
from games.leagues import queries
from games.leagues.models import Fixture, League, Outcome, Participant, Round, Season
from games.leagues.scoring import points
from games.leagues.scoring.standings import Row, standings
from games.leagues.services import rounds
from games.players.models import Player

# What fits in a message with long names.
MOST_ROWS, MOST_FIXTURES, MOST_OPENING = 40, 20, 8


_ZONES = {"up": " ⬆️", "down": " ⬇️", "knockout": " ⭐", "": ""}


def table(season: Season, asker: Player | None = None, most: int = MOST_ROWS) -> str:
    divisions, parts = standings(season), []
    for number, rows in enumerate(divisions, 1):
        top = max(most // len(divisions), 1)
        shown = [row for n, row in enumerate(rows) if n < top or row.entry.player == asker]
        title = bold(_("Division %d") % number) if len(divisions) > 1 else None
        parts.append(
            lines(title, *(_row(season, row, rows) for row in shown), _more(len(rows) - len(shown)))
        )
    return paragraphs(*parts)


def _row(season: Season, row: Row, rivals: list[Row]) -> str:
    played = ngettext("%d match", "%d matches", row.played) % row.played
    if season.setup.ladder:
        figure = str(row.rating or "–")
    else:
        figure = _("%s pts") % points.written(row.points)
    name = person(season.league, row.entry.player)
    text = f"{row.rank or '–'}. {name} · {figure} · {played}{_ZONES[row.zone]}"
    if row.entry.deducted:
        text += " · " + _("%d deducted") % row.entry.deducted
    if row.held and not season.setup.ladder:
        why = _("%s held back for absence") if row.away else _("%s held back until they move")
        text += " · " + why % points.written(row.held)
    if row.entry.withdrawn:
        return f"{text} · " + _("withdrawn")
    tied = row.played and any(other is not row and other.points == row.points for other in rivals)
    if tied and row.tie_breaks:
        text += f" ({', '.join(map(points.written, row.tie_breaks))})"
    return text


def _more(count: int) -> str | None:
    return _("… and %d more") % count if count > 0 else None


def standings_screen(season: Season, asker: Player) -> Screen:
    setup = season.setup
    if setup.ladder:
        least = setup.minimum
        note = ngettext("A rank comes after %d match.", "A rank comes after %d matches.", least)
        note %= least
    else:
        note = _("Tie-breaks, in brackets: %s.") % ", ".join(setup.tie_break_names)
    page = phrases.page(_("The league's page"), "league", season.league.page_key)
    footer = lines(f"<i>{note}</i>", page)
    top = lines(heading(season.league, season), _crown(season) if season.ended_at else None)
    return Screen(paragraphs(top, *_knockout(season), table(season, asker), footer))


def _crown(season: Season) -> str:
    names = crowned(season)
    crown = ngettext(
        "🏆 %(names)s wins season %(number)d", "🏆 %(names)s share season %(number)d", len(names)
    )
    return bold(crown % {"names": phrases.listed(names), "number": season.number}) if names else ""


def _knockout(season: Season) -> list[str]:
    """Its latest round, which comes before the table because it decides the champion."""
    begun = season.rounds.filter(knockout=True).exclude(status=Round.Status.DRAFT)
    if (latest := begun.order_by("number").last()) is None:
        return []
    shown = queries.with_participants(latest.fixtures.order_by("pk"))[:MOST_OPENING]
    more = _more(latest.fixtures.count() - MOST_OPENING)
    return [lines(bold(_("Knockout")), *map(_fixture, shown), more), bold(_("Before the knockout"))]


def _name(fixture: Fixture, part: Participant) -> str:
    name = person(fixture.league, part.player)
    return _("%s (forfeited)") % name if part.forfeited else name


def _pairing(fixture: Fixture) -> str:
    if fixture.outcome == Outcome.BYE:
        return _fixture(fixture)
    sides = ([_name(fixture, part) for part in side] for side in fixture.sides)
    return " – ".join(map(" &amp; ".join, sides))


def _fixture(fixture: Fixture) -> str:
    if not fixture.outcome:
        number = f"{fixture.match} " if fixture.match else ""
        return f"{number}{_pairing(fixture)} · {phrases.as_text(queries.state(fixture, 20))}"
    parts = sorted(fixture.participants.all(), key=lambda part: part.place or 0)
    names = [person(fixture.league, part.player) for part in parts]
    if fixture.outcome not in (Outcome.BYE, Outcome.VOID):
        names = [f"{part.place}. {name}" for part, name in zip(parts, names, strict=True)]
    note = "" if fixture.outcome == Outcome.PLAYED else f" ({fixture.get_outcome_display()})"
    return ", ".join(names) + note


def fixtures(season: Season, asker: Player, *, private: bool) -> Screen:
    """In private the asker's own; in the group the present round's, with theirs first."""
    published = season.rounds.exclude(status=Round.Status.DRAFT).order_by("number").last()
    own = Exists(Participant.objects.filter(fixture=OuterRef("pk"), player=asker))
    begun = queries.without_lobbies(Fixture.objects.filter(round=published))
    found = begun.filter(own) if private else begun
    shown = list(
        queries.with_participants(found.order_by(own.desc(), "outcome", "-pk"))[:MOST_FIXTURES]
    )
    deadline = None
    if published and published.deadline and published.status == Round.Status.OPEN:
        day = phrases.moment(rounds.deadline_now(published), asker if private else None)
        deadline = _("Deadline: %s") % day
    listed = lines(*map(_fixture, shown), _more(found.count() - len(shown))) or _("No fixtures.")
    action = Action.HAND if private else Action.TABLE
    buttons = [
        match_button(str(f.match), action, f.match) for f in shown if f.match and not f.outcome
    ]
    top = lines(heading(season.league, season), deadline)
    return Screen(paragraphs(top, listed), grid(buttons, 4))


def digest(league: League, data: dict[str, Any], reader: Player | None) -> Screen:
    decided = Fixture.objects.filter(pk__in=data.get("results", [])).order_by("decided_at")
    results = lines(*map(_fixture, queries.with_participants(decided)), _more(data.get("more", 0)))
    parts = [heading(league), results and lines(bold(_("Results")), results)]
    for opened in Round.objects.filter(pk=data.get("opened", 0)):
        parts.append(_opening(opened))
    for season in Season.objects.filter(pk=data.get("finished", 0)):
        parts += [_crown(season), *_knockout(season), table(season, reader, 10)]
    return Screen(paragraphs(*parts), [table_buttons(league)])


def _opening(opened: Round) -> str:
    assert opened.deadline is not None
    season, count = opened.season, opened.fixtures.count()
    said = {"season": season.number, "round": opened, "day": phrases.moment(opened.deadline, None)}
    if season.setup.ladder and not opened.knockout:
        return _("Season %(season)d is open until %(day)s. Open a rated table from /league.") % said
    pairings = queries.with_participants(opened.fixtures.order_by("pk"))[:MOST_OPENING]
    return lines(
        _("Season %(season)d, %(round)s has begun. It runs until %(day)s.") % said,
        *map(_pairing, pairings),
        _more(count - MOST_OPENING),
    )
