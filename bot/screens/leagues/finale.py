"""The end of a season: its podium, and for each player how it went and what comes next."""

from functools import partial
from itertools import groupby

from django.utils.translation import gettext as _

from bot.screens.leagues.parts import heading, league_button
from bot.screens.leagues.tables import crown
from bot.ui import league_result, phrases
from bot.ui.illustrated import fitted
from bot.ui.pictures import podium
from bot.ui.pictures.names import lettered
from bot.ui.screen import Screen, lines, paragraphs
from games.leagues.models import Member, Participant, Season
from games.leagues.scoring import points, ratings
from games.leagues.scoring.snapshots import Snapshot, Standing, snapshot
from games.players.models import Player

MOST_ON_A_STEP = 3
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def screen(season: Season, reader: Player | None) -> Screen:
    league, stood, crowned = season.league, snapshot(season), crown(season)
    top = lines(heading(league, season), crowned or _("The season is over, with no champion."))
    member = league.members.filter(player=reader).first() if reader else None
    below = _summary(season, stood, reader) if reader else None, _next(season, reader, member)
    rows = [
        [
            league_button(_("Standings"), league, "standings"),
            league_button(_("Champions"), league, "champions"),
        ]
    ]
    # In a group these two would make this message the league's card, which a picture cannot be.
    if member and member.status in (Member.Status.ACTIVE, Member.Status.ASKED):
        choice = (_("Join"), "join"), (_("Leave"), "leave")
        rows.insert(0, [league_button(label, league, verb) for label, verb in choice])
    if not crowned:
        return Screen(paragraphs(top, *below), rows)
    steps = _steps(stood)
    entries = season.entries.filter(pk__in=[e.entry for s in steps for e in s[:MOST_ON_A_STEP]])
    names = {
        entry.pk: league.name_of(entry.player, phrases.NAME_WIDTH)
        for entry in entries.select_related("player").order_by("pk")
    }
    letters, key = lettered(names)
    drawn = [_step(season, step, letters) for step in steps]
    written = (
        f"{_MEDALS[step.place]} {phrases.as_text(', '.join(step.names))}"
        + (f" · {step.figure}" if step.figure else "")
        for step in (_step(season, each, names) for each in steps)
    )
    caption = lines(top, *(f"{number}: {phrases.as_text(name)}" for number, name in key))
    return Screen(
        paragraphs(top, lines(*written), *below),
        rows,
        partial(podium.draw, _("Season %d") % season.number, league.name, drawn),
        fitted(paragraphs(caption, *below)),
    )


def _steps(stood: Snapshot) -> list[list[Standing]]:
    placed = (
        each
        for each in stood.by_entry.values()
        if each.division == 1 and each.place in _MEDALS and not each.absent
    )
    return [list(step) for _place, step in groupby(placed, lambda each: each.place)]


def _step(season: Season, step: list[Standing], names: dict[int, str]) -> podium.Step:
    named = [names[each.entry] for each in step[:MOST_ON_A_STEP]]
    if len(step) > MOST_ON_A_STEP:
        named[-1] = f"+{len(step) - MOST_ON_A_STEP + 1}"
    # Translators: League points, which can be a fraction: use an abbreviation.
    setup, figure = season.setup, _("%s pts") % points.written(step[0].points)
    by_points = not (setup.cup or setup.knockout or setup.ladder)
    return podium.Step(step[0].place or 0, tuple(named), figure if by_points else "")


def _summary(season: Season, stood: Snapshot, reader: Player) -> str | None:
    entry = season.entries.filter(player=reader).first()
    if entry is None:
        return None
    own, setup = stood.by_entry[entry.pk], season.setup
    said = {"place": own.place, "among": own.among, "division": own.division}
    if own.place is None:
        place = _("You finished without a rank.")
    elif stood.divisions > 1:
        place = _("You finished in place %(place)d of %(among)d, in division %(division)d.") % said
    else:
        place = _("You finished in place %(place)d of %(among)d.") % said
    record = _("Played %(played)d, won %(won)d.") % {"played": own.played, "won": own.wins}
    if not (setup.cup or setup.ladder):
        record += " " + _("Points: %s.") % points.written(own.points)
    rated = ratings.before_and_after(Participant.objects.filter(entry=entry), reader.pk)
    off = entry.deducted if setup.ladder else 0
    zones = {"up": _("⬆️ You have won promotion."), "down": _("⬇️ That is a relegation place.")}
    change = league_result.rating(rated[0], rated[1] - off) if rated else None
    return lines(place, record, change, zones.get(own.zone))


def _next(season: Season, reader: Player | None, member: Member | None) -> str | None:
    following = season.league.season
    starts = following.starts_at if following and following.number > season.number else None
    day = phrases.moment(starts, reader) if starts else None
    if reader is None:
        return _("The next season starts %s. Sign up with /league.") % day if day else None
    when = _("The next season starts %s.") % day if day else None
    if member and member.status == Member.Status.ASKED:
        return lines(
            when, _("You missed this season, so you are in the next only if you tap Join.")
        )
    if member is None or member.status != Member.Status.ACTIVE:
        return None
    if when and season.league.setup.night:
        return lines(when, _("I will ask you to check in just before, unless you tap Leave."))
    if when:
        return lines(when, _("You are in it, unless you tap Leave."))
    return _("You are in the next season, if there is one, unless you tap Leave.")
