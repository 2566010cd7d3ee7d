"""A season's standings, as text and as a picture, with the asker's own row always in them."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.screens.leagues.brackets import Excerpt
from bot.screens.leagues.parts import heading, league_button, more, person
from bot.screens.leagues.tables import crown
from bot.ui import phrases
from bot.ui.illustrated import fitted
from bot.ui.pictures import bracket, ranking
from bot.ui.pictures.names import lettered
from bot.ui.screen import Screen, bold, lines, paragraphs
from games.leagues.models import Season
from games.leagues.scoring import knockouts, points, titles
from games.leagues.scoring.reach import Reach, reachable
from games.leagues.scoring.standings import Row, standings
from games.players.models import Player

# What fits in a message with long names, in a picture on a phone, and under a bracket.
MOST_WRITTEN, MOST_DRAWN, MOST_UNDER = 30, 16, 5
LEADERS, A_DIVISION = 3, 5  # the rows shown of another division, and the room that they take
MOST_SURE = 4

_ZONES = {"up": " ⬆️", "down": " ⬇️", "knockout": " ⭐", "": ""}


class Shown(NamedTuple):
    number: int
    rows: list[Row]
    everyone: list[Row]


def screen(season: Season, asker: int | None) -> Screen:
    league, setup, divisions = season.league, season.setup, standings(season)
    reaches, stages = reachable(season, divisions), knockouts.bracket(season)
    own = next((row for rows in divisions for row in rows if row.entry.player_id == asker), None)
    excerpt = Excerpt(stages, own.entry.pk if own else None) if stages else None
    tables = [] if setup.cup else divisions
    written = _chosen(tables, own, MOST_DRAWN if excerpt else MOST_WRITTEN)
    drawn = _chosen(tables, own, MOST_UNDER if excerpt else MOST_DRAWN)
    pictured = [*(excerpt.players if excerpt else ())]
    pictured += [row.entry.player_id for each in drawn for row in each.rows]
    people = Player.objects.in_bulk(pictured)
    names = {pk: league.name_of(people[pk], phrases.NAME_WIDTH) for pk in pictured}

    top = lines(heading(league, season), crown(season))
    page = phrases.page(_("The league's page"), "league", league.page_key)
    if not excerpt and not tables:
        return Screen(lines(top, _("The organisers are looking over the next pairings."), page))
    text = paragraphs(
        top,
        excerpt.written(names) if excerpt else None,
        bold(_("Before the knockout")) if excerpt and tables else None,
        *(_written(season, each, own, reaches, len(tables)) for each in written),
        _other_divisions(tables, written),
        _certainties(season, written, reaches),
        lines(_how(season, reaches) if tables else None, page),
    )
    letters, key = lettered(names)
    sections = [_section(season, each, own, reaches, letters, len(tables)) for each in drawn]
    trees = excerpt.trees(letters) if excerpt else []
    caption = lines(
        top,
        _row(season, own or tables[0][0], [], reaches, marked=bool(own)) if tables else None,
        _certainties(season, drawn, reaches),
        _other_divisions(tables, drawn),
        *(f"{number}: {phrases.as_text(name)}" for number, name in key),
        "<i>" + _("Finish: the places still within reach.") + "</i>" if reaches else None,
        page,
    )
    picture = partial(bracket.draw, _("Season %d") % season.number, league.name, trees, sections)
    champions = [league_button(_("Champions"), league, "champions")]
    rows = [champions] if titles.of_league(league).exists() else []
    return Screen(text, rows, picture, fitted(caption))


def _chosen(divisions: list[list[Row]], own: Row | None, most: int) -> list[Shown]:
    """All if there is room. If not, the asker's division and then the leaders from the top down."""
    whole = [Shown(number, rows, rows) for number, rows in enumerate(divisions, 1)]
    if sum(len(rows) + 1 for rows in divisions) <= most + 1:
        return whole
    home = next((each for each in whole if own in each.rows), whole[0])
    rows = home.rows[:most]
    if own and own not in rows:
        at = home.rows.index(own)
        around = home.rows[at - 1 : at + 2]
        rows = rows[: most - len(around)] + around
    others = [each for each in whole if each is not home][: (most - len(rows)) // A_DIVISION]
    shown = [home._replace(rows=rows), *(e._replace(rows=e.rows[:LEADERS]) for e in others)]
    return sorted(shown, key=lambda each: each.number)


def _other_divisions(divisions: list[list[Row]], shown: list[Shown]) -> str | None:
    count = len(divisions) - len(shown)
    text = ngettext("… and %d more division", "… and %d more divisions", count)
    return text % count if count else None


def _written(
    season: Season, shown: Shown, own: Row | None, reaches: Mapping[int, Reach], divisions: int
) -> str:
    return lines(
        bold(_("Division %d") % shown.number) if divisions > 1 else None,
        *(_row(season, row, shown.everyone, reaches, marked=row is own) for row in shown.rows),
        more(len(shown.everyone) - len(shown.rows)),
    )


def _row(
    season: Season, row: Row, rivals: list[Row], reaches: Mapping[int, Reach], *, marked: bool
) -> str:
    played = ngettext("%d match", "%d matches", row.played) % row.played
    figure = _figure(season, row) if season.setup.ladder else _("%s pts") % _figure(season, row)
    name = person(season.league, row.entry.player)
    text = f"{row.rank or '–'}. {bold(name) if marked else name} · {figure} · {played}"
    text += _ZONES[row.zone]
    if row.entry.deducted:
        # Translators: League points.
        text += " · " + _("%d deducted") % row.entry.deducted
    if row.held and not season.setup.ladder:
        why = _("%s held back for absence") if row.away else _("%s held back until they move")
        text += " · " + why % points.written(row.held)
    if row.entry.withdrawn:
        return f"{text} · " + _("withdrawn")
    tied = row.played and any(other is not row and other.earned == row.earned for other in rivals)
    if tied and row.tie_breaks:
        text += f" ({points.series(row.tie_breaks)})"
    if reach := reaches.get(row.entry.pk):
        text += " · " + (
            _("can finish %s") % reach if reach.best < reach.worst else _("place certain")
        )
    return text


def _figure(season: Season, row: Row) -> str:
    return str(row.rating or "–") if season.setup.ladder else points.written(row.points)


def _certainties(season: Season, shown: list[Shown], reaches: Mapping[int, Reach]) -> str:
    sentences = {
        "title": _("🏆 Sure of the title: %s"),
        "knockout": _("⭐ Sure of the knockout: %s"),
        "up": _("⬆️ Sure of promotion: %s"),
        "down": _("⬇️ Sure to go down: %s"),
    }
    entries = [row.entry for each in shown for row in each.rows if row.entry.pk in reaches]
    said = []
    for sure, sentence in sentences.items():
        names = [person(season.league, e.player) for e in entries if reaches[e.pk].sure == sure]
        if names:
            said.append(sentence % ", ".join(names[:MOST_SURE] + ["…"] * (len(names) > MOST_SURE)))
    return lines(*said)


def _how(season: Season, reaches: Mapping[int, Reach]) -> str:
    setup = season.setup
    if setup.ladder:
        least = setup.minimum
        note = ngettext("A rank comes after %d match.", "A rank comes after %d matches.", least)
        return f"<i>{note % least}</i>"
    note = _("Tie-breaks, in brackets: %s.") % ", ".join(setup.tie_break_names)
    proviso = _(
        "Places within reach assume that nobody joins or leaves, and no organiser steps in."
    )
    return f"<i>{lines(note, proviso if reaches else None)}</i>"


def _section(
    season: Season,
    shown: Shown,
    own: Row | None,
    reaches: Mapping[int, Reach],
    names: Mapping[int, str],
    divisions: int,
) -> ranking.Section:
    columns = [_("Rating") if season.setup.ladder else _("Points"), _("Played")]
    rows = []
    for at, row in enumerate(shown.rows):
        reach = reaches.get(row.entry.pk)
        figures = [_figure(season, row), str(row.played), *[str(reach or "–")] * bool(reaches)]
        rank, name = str(row.rank or "–"), names[row.entry.player_id]
        crowned = row.entry.champion or (reach is not None and reach.sure == "title")
        gap = at > 0 and shown.everyone.index(row) > shown.everyone.index(shown.rows[at - 1]) + 1
        rows.append(ranking.Row(rank, name, tuple(figures), crowned, row is own, row.zone, gap))
    title = _("Division %d") % shown.number if divisions > 1 else _("Standings")
    note = more(len(shown.everyone) - len(shown.rows)) or ""
    # Translators: A narrow column: the places in which a player can still finish.
    return ranking.Section(title, (*columns, *[_("Finish")] * bool(reaches)), tuple(rows), note)
