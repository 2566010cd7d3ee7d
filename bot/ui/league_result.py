"""What a match's result means in its league, for one of its players."""

from fractions import Fraction

from django.utils import timezone
from django.utils.translation import gettext as _

from bot.ui import phrases
from bot.ui.screen import lines
from games.common import locales
from games.leagues.models import Fixture, Outcome, Participant, Round, Season, sides_of
from games.leagues.scoring import knockouts, points, ratings
from games.leagues.scoring.parts import opponents
from games.leagues.scoring.reach import certainty
from games.leagues.scoring.snapshots import Standing, snapshot
from games.leagues.services.rounds import deadline_now
from games.leagues.setup import Format
from games.matches.models import Match
from games.players.models import Player

MOST_NAMED = 3


def told(match: Match, reader: Player | None) -> str:
    """Nothing until the league has taken the result up, after which it is drawn again."""
    if not match.league_name or reader is None:
        return ""
    decided = Fixture.objects.filter(match=match).exclude(outcome__in=("", Outcome.VOID))
    fixture = decided.select_related("round__season__league").first()
    table = list(fixture.participants.select_related("entry")) if fixture else []
    own = next((part for part in table if part.player_id == reader.pk), None)
    if fixture is None or own is None:
        return ""
    season = fixture.round.season
    rated = ratings.before_and_after(fixture.participants.all(), reader.pk)
    if fixture.round.knockout:
        return lines(f"🏟 {_in_knockout(fixture.round, own, table)}", rated and rating(*rated))
    if own.entry.withdrawn or own.entry.player_id != reader.pk:
        return f"🏟 {rating(*rated)}" if rated else ""
    if _played_since(fixture, own):
        # Today's totals would be those of a later match.
        earned = (
            None
            if season.setup.ladder
            else _("+%s pts") % points.written(_earned(season, own, table))
        )
        return "🏟 " + " · ".join(filter(None, [earned, rated and rating(*rated)]))
    standing = snapshot(season).by_entry[own.entry_id]
    if season.setup.ladder:
        # A deduction comes off the rating there.
        rated = rated and (rated[0] - own.entry.deducted, rated[1] - own.entry.deducted)
        figures = " · ".join(filter(None, [rated and rating(*rated), _rank(season, standing)]))
        return lines(f"🏟 {figures}", _next(fixture.round, own, reader))
    return lines(
        f"🏟 {_points(season, own, table, standing)} · {_rank(season, standing)}",
        " · ".join(filter(None, [rated and rating(*rated), certainty(standing.sure)])),
        _next(fixture.round, own, reader),
    )


def rating(before: int, after: int) -> str:
    change = f"{after - before:+}".replace("-", "−")
    return _("Rating %(rating)d (%(change)s)") % {"rating": after, "change": change}


def _played_since(fixture: Fixture, own: Participant) -> bool:
    later = own.entry.participants.filter(fixture__decided_at__gt=fixture.decided_at)
    return later.exclude(fixture__outcome=Outcome.BYE).exists()


def _earned(season: Season, own: Participant, table: list[Participant]) -> Fraction | int:
    order = [part.place or 0 for part in table]
    return points.earned(season.setup.points, own.place or 0, order) if own.present else 0


def _points(season: Season, own: Participant, table: list[Participant], now: Standing) -> str:
    earned = _earned(season, own, table)
    said = {"earned": points.written(earned), "total": points.written(now.points)}
    if earned and own.came is None and now.held:
        if season.ended_at:
            return _("+%(earned)s → %(total)s pts") % (said | {"earned": "0"})
        return _("+%(earned)s once you move, %(total)s pts so far") % said
    return _("+%(earned)s → %(total)s pts") % said


def _rank(season: Season, standing: Standing) -> str:
    if standing.rank is None:
        # Translators: Matches still to be played.
        return _("%d more to be ranked") % (season.setup.minimum - standing.played)
    return _("place %(place)d of %(among)d") % {"place": standing.rank, "among": standing.among}


def _in_knockout(stage: Round, own: Participant, table: list[Participant]) -> str:
    season = stage.season
    seeds = {part.entry_id: part.entry.seed or 0 for part in table}
    through = own in knockouts.going_on(season.setup.match.game, table, seeds)
    final = stage.to_go == 1
    if own.entry.champion:
        return _("You are the champion!")
    if not through or own.entry.withdrawn:
        return _("You lost the final.") if final else _("You are out of the knockout.")
    if final:
        return _("You won the final.")
    if season.ended_at:
        return _("The season is over.")
    named = {2: _("You are into the final."), 3: _("You are into the semi-final.")}
    return named.get(stage.to_go or 0, _("You are into the next round."))


def _next(played: Round, own: Participant, reader: Player) -> str:
    season, setup = played.season, played.season.setup
    if (current := season.current_round) is None:
        return _("The season is over.")
    if setup.ladder and not current.knockout:
        return _("Open your next table from /league.")
    if current.status == Round.Status.DRAFT:
        return _("The next round is on its way.")
    if names := _to_meet(current, own):
        if len(names) > MOST_NAMED:
            return _("Still to play: %(names)s and %(more)d more") % {
                "names": ", ".join(names[: MOST_NAMED - 1]),
                "more": len(names) - MOST_NAMED + 1,
            }
        return _("Still to play: %s") % locales.listed(names)
    with timezone.override(season.league.zone):
        day = phrases.moment(deadline_now(current), reader)
    undrawn = setup.format == Format.SWISS and current.number < (setup.rounds or 0)
    if undrawn or season.rounds.filter(number__gt=current.number).exists():
        return _("This round ends by %s.") % day
    return _("All played. The others have until %s.") % day


def _to_meet(current: Round, own: Participant) -> list[str]:
    game, league = current.season.setup.match.game, current.season.league
    undecided = current.fixtures.filter(
        outcome="", participants__entry=own.entry_id, participants__forfeited=False
    )
    met: dict[int, Player] = {}
    for fixture in undecided.order_by("pk").prefetch_related("participants__player"):
        table = [part for part in fixture.participants.all() if not part.forfeited]
        mine = next(part for part in table if part.entry_id == own.entry_id)
        met |= {each.player_id: each.player for each in opponents(mine, sides_of(game, table))}
    return [phrases.as_text(league.name_of(player, 12)) for player in met.values()]
