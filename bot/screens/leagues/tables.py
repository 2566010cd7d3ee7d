"""Fixtures, and the news that a league's group gets."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.screens.leagues.parts import heading, more, person, table_buttons
from bot.ui import phrases
from bot.ui.buttons import Action, match_button
from bot.ui.screen import Screen, bold, grid, lines, paragraphs
from games.common import locales
from games.leagues import queries
from games.leagues.models import Fixture, League, Outcome, Participant, Round, Season
from games.leagues.scoring import titles
from games.leagues.services import rounds
from games.players.models import Player

# What fits in a message with long names.
MOST_FIXTURES, MOST_OPENING = 20, 8


def crown(season: Season) -> str:
    won = titles.holders(season)
    names = [person(season.league, entry.player) for entry in won[:5]]
    text = ngettext(
        "🏆 %(names)s wins season %(number)d", "🏆 %(names)s share season %(number)d", len(names)
    )
    return bold(text % {"names": locales.listed(names), "number": season.number}) if names else ""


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
        scored = fixture.outcome != Outcome.RULING and any(part.score for part in parts)
        names = [
            f"{part.place}. {name}" + f": {part.score or 0}" * scored
            for part, name in zip(parts, names, strict=True)
        ]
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
    listed = lines(*map(_fixture, shown), more(found.count() - len(shown))) or _("No fixtures.")
    action = Action.HAND if private else Action.TABLE
    buttons = [
        match_button(str(f.match), action, f.match) for f in shown if f.match and not f.outcome
    ]
    top = lines(heading(season.league, season), deadline)
    return Screen(paragraphs(top, listed), grid(buttons, 4))


def digest(league: League, data: dict[str, Any]) -> Screen:
    decided = Fixture.objects.filter(pk__in=data.get("results", [])).order_by("decided_at")
    # The byes of a round that opens are among its pairings.
    decided = decided.exclude(round=data.get("opened", 0), outcome=Outcome.BYE)
    results = lines(*map(_fixture, queries.with_participants(decided)), more(data.get("more", 0)))
    parts = [heading(league), results and lines(bold(_("Results")), results)]
    for opened in Round.objects.filter(pk=data.get("opened", 0)):
        parts.append(_opening(opened))
    for season in Season.objects.filter(pk=data.get("finished", 0)):
        parts.append(crown(season))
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
        more(count - MOST_OPENING),
    )
