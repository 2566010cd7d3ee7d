"""A player's record, titles, ratings and rivals."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.catalogue import PRESENTERS
from bot.ui import phrases
from bot.ui.screen import Screen, bold, lines, paragraphs
from games.common import locales
from games.leagues.models import Entry, League, Member
from games.leagues.scoring import titles
from games.leagues.scoring.standings import rating_of
from games.leagues.scoring.stats import Stats, groups_of, stats
from games.leagues.scoring.tally import Tally
from games.matches.queries import cut
from games.players.models import Group, Player
from games.players.spelling import told_apart

MOST_RATINGS, MOST_RIVALS = 10, 8


def screen(player: Player, group: Group | None, asker: Player) -> Screen:
    found, own = stats(player, group, asker), player == asker
    rated = player.memberships.filter(mu__isnull=False).select_related("league")
    won, where = titles.of_player(player), None
    if group:
        where, rated = _("in this group"), rated.filter(league__group=group)
        won = won.filter(season__league__group=group)
    elif not own:
        where = _("in your groups and at your tables")
        rated = rated.filter(league__group__in=groups_of(asker))
        won = won.filter(season__league__group__in=groups_of(asker))
    title = " · ".join(filter(None, [bold(phrases.person(player)), where]))
    if not found.played:
        return Screen(lines(title, _("No finished match yet."), *_titles(won)))
    record = _("Played %(played)d, won %(won)d.") % {"played": found.played, "won": found.wins}
    by_rule = (PRESENTERS[game].rounds_won(counts) for game, counts in found.rounds_won.items())
    top = lines(title, record, *_titles(won), *map(_rating, rated[:MOST_RATINGS]))
    rivals = _rivals(found) if own else _against(player, found.against.get(asker))
    return Screen(paragraphs(top, rivals, *by_rule))


def _titles(won: QuerySet[Entry]) -> list[str]:
    seasons: dict[League, list[int]] = {}
    for entry in won:
        seasons.setdefault(entry.season.league, []).append(entry.season.number)
    return [_title(league, numbers) for league, numbers in seasons.items()][:MOST_RATINGS]


def _title(league: League, numbers: list[int]) -> str:
    said = {"league": phrases.as_text(league), "count": len(numbers), "season": max(numbers)}
    if len(numbers) == 1:
        return _("🏆 Champion of %(league)s, season %(season)d") % said
    return (
        ngettext(
            "🏆 Champion of %(league)s %(count)d time, last in season %(season)d",
            "🏆 Champion of %(league)s %(count)d times, last in season %(season)d",
            len(numbers),
        )
        % said
    )


def _against(player: Player, theirs: Tally | None) -> str:
    name = phrases.person(player)
    if theirs is None:
        return _("You have no result against %s yet.") % name
    said = {"name": name, "won": theirs.below, "drawn": theirs.level, "lost": theirs.above}
    return _("<b>You against %(name)s</b>: won %(won)d, drawn %(drawn)d, lost %(lost)d.") % said


def _rating(member: Member) -> str:
    said = {"league": phrases.as_text(member.league), "rating": rating_of(member)}
    text = _("Rating in %(league)s: %(rating)d") % said
    return phrases.page(text, "player", member.league.page_key, member.pk) or text


def _rivals(found: Stats) -> str:
    most_met = sorted(found.against.items(), key=lambda pair: -pair[1].matches)[:MOST_RIVALS]
    names = told_apart(
        {rival.pk: cut(str(rival), phrases.NAME_WIDTH) for rival, _tally in most_met}
    )
    return lines(
        bold(_("Head to head: won, drawn, lost")),
        *(
            locales.labelled(phrases.as_text(names[rival.pk]), f"{t.above}–{t.level}–{t.below}")
            for rival, t in most_met
        ),
    )
