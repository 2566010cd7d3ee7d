"""The standings of a group that has no league."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.ui import phrases
from bot.ui.buttons import links
from bot.ui.pictures import ranking
from bot.ui.pictures.names import lettered
from bot.ui.pictures.ranking import Row, Section
from bot.ui.screen import Screen, bold, lines, paragraphs
from games.common import locales
from games.core.ranking import places
from games.leagues.scoring import counts
from games.leagues.scoring.counts import Score
from games.matches.queries import cut
from games.players.models import Group, Player
from games.players.spelling import told_apart

MOST_ROWS = 8  # so that two tables fit on a phone together


def screen(group: Group, asker: int | None) -> Screen:
    overall = counts.of_group(group)
    if not overall:
        text = _("No match between people has finished here yet. Start one with /new@%s")
        return Screen(text % links.username)
    first = timezone.now().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    month = locales.capitalised(locales.day(first, "yMMMM"))
    this_month = counts.of_group(group, first)
    people = Player.objects.exclude(telegram_id=None).in_bulk([*overall, asker or 0])
    names = told_apart({pk: cut(str(each), phrases.NAME_WIDTH) for pk, each in people.items()})
    tables = [(month, this_month), (_("Overall"), overall)]
    if this_month == overall:
        tables = [(_("This month and overall"), overall)]
    sections = [_section(title, scores, names, asker) for title, scores in tables]

    heading = "📊 " + bold(_("Standings"))
    unique = list(dict.fromkeys(row.name for section in sections for row in section.rows))
    letters, lost = lettered(dict(enumerate(unique)))
    drawn = dict(zip(unique, letters.values(), strict=True))
    pictured = [
        replace(section, rows=tuple(replace(row, name=drawn[row.name]) for row in section.rows))
        for section in sections
    ]
    key = (f"{number}: {phrases.as_text(name)}" for number, name in lost)
    how = "<i>" + _("Ranked by wins, then by fewer matches.") + "</i>"
    return Screen(
        paragraphs(heading, *map(_written, sections), how),
        picture=partial(ranking.draw, _("Standings"), str(group), pictured),
        caption=lines(heading, *key, how),
    )


def _section(
    title: str, scores: Mapping[int, Score], names: Mapping[int, str], asker: int | None
) -> Section:
    orders = sorted((-score.wins, score.played, pk) for pk, score in scores.items() if pk in names)
    ranks = places([order[:2] for order in orders])
    rows = [
        Row(str(rank), names[pk], (str(-wins), str(played)), rank == 1 and wins < 0, pk == asker)
        for at, (rank, (wins, played, pk)) in enumerate(zip(ranks, orders, strict=True))
        if at < MOST_ROWS or pk == asker
    ]
    more = len(orders) - len(rows)
    note = _("… and %d more") % more if more else "" if rows else _("No finished match yet.")
    if rows and asker and asker in names and asker not in scores:
        rows.append(Row("–", names[asker], ("0", "0"), marked=True))
    return Section(title, (_("Won"), _("Played")), tuple(rows), note)


def _written(section: Section) -> str:
    rows = []
    for row in section.rows:
        name, (won, played) = phrases.as_text(row.name), row.figures
        rank = "👑" if row.crowned else f"{row.rank}." if row.rank.isdigit() else row.rank
        record = _("won %(won)s of %(played)s") % {"won": won, "played": played}
        rows.append(f"{rank} {bold(name) if row.marked else name} · {record}")
    return lines(bold(section.title), *rows, section.note)
