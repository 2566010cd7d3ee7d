"""What a verb has changed, found by comparing the leagues before and after it."""

from django.db.models import Max, Model, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common import locales
from games.leagues.models import Act, Fixture, League, Participant, Season
from games.leagues.queries import with_names, with_participants
from games.leagues.scoring import points
from games.leagues.scoring.standings import champions, rating_of, standings, unearned
from games.leagues.services import acts
from games.matches.models import UNDER_WAY, Match, Status
from games.notices.models import Notice
from games.players.models import Player

MOST_SHOWN = 12
# Acts that change a table by hand, and acts that a round's end brings or not by who has moved.
RULINGS = ("corrected", "void", "deducted", "restored")
FOLLOW_THE_PLAY = ("abandoned", "sign-up-until")


def last_act() -> int:
    return int(Act.objects.aggregate(pk=Max("pk", default=0))["pk"])


def history_since(last: int, league: League | None) -> list[str]:
    """Without a league, every league's, each by its name."""
    done = with_names(Act.objects.filter(pk__gt=last).order_by("pk"))
    if league:
        return [acts.text(act) for act in done.filter(league=league)]
    return [
        locales.labelled(act.league, acts.text(act)) if act.league else acts.text(act)
        for act in done
    ]


class Watch:
    def __init__(self, row: Model) -> None:
        self._last_notice = Notice.objects.aggregate(pk=Max("pk", default=0))["pk"]
        self._leagues = [_LeagueWatch(league, season) for league, season in _concerned(row)]
        if isinstance(row, Player):
            matches = Match.objects.filter(seats__player=row)
        elif isinstance(row, Match):
            matches = Match.objects.filter(pk=row.pk)
        else:
            fixtures = Fixture.objects.filter(round__season__league=self._leagues[0].league)
            matches = Match.objects.filter(pk__in=fixtures.values("match"))
        under_way = matches.filter(status__in=UNDER_WAY)
        self._matches = dict(under_way.values_list("pk", "league_name"))

    def _ended(self) -> list[Match]:
        """A league's matches that end with a result are left out, and listed as fixtures."""
        ended = Match.objects.filter(pk__in=self._matches).exclude(status__in=UNDER_WAY)
        return [
            match
            for match in ended.order_by("pk")
            if match.status == Status.CANCELLED or not self._matches[match.pk]
        ]

    def stakes(self, last: int) -> list[object]:
        """What is done, to whom and in which season, without what the time or a move can alter."""
        done = Act.objects.filter(pk__gt=last).exclude(verb__in=FOLLOW_THE_PLAY).order_by("pk")
        return [
            [(a.verb, a.about_id, a.other_id, a.fixture_id, a.said | {"day": ""}) for a in done],
            [match.pk for match in self._ended()],
            [league.stakes() for league in self._leagues],
        ]

    def consequences(self) -> list[str]:
        texts = {False: _("Match %s ends."), True: _("Match %s is cancelled.")}
        told = Notice.objects.filter(pk__gt=self._last_notice).values("address").distinct().count()
        return [
            *some([texts[match.status == Status.CANCELLED] % match for match in self._ended()]),
            *(line for league in self._leagues for line in league.changes()),
            ngettext("%d chat is told.", "%d chats are told.", told) % told
            if told
            else _("Nobody is told."),
        ]


def _concerned(row: Model) -> list[tuple[League, Season | None]]:
    if isinstance(row, Player):
        leagues = League.objects.filter(members__player=row).order_by("pk")
        return [(each, each.latest_played) for each in leagues]
    if isinstance(row, Match):
        return [(each.league, each.round.season) for each in Fixture.objects.filter(match=row)]
    if isinstance(row, Fixture):
        return [(row.league, row.round.season)]
    league = row if isinstance(row, League) else row.league  # type: ignore[attr-defined]
    return [(league, league.latest_played)]


class _LeagueWatch:
    def __init__(self, league: League, season: Season | None) -> None:
        self.league, self._season = league.pk, season.pk if season else 0
        self._open = list(self._fixtures().filter(outcome="").values_list("pk", flat=True))
        self._over = bool(season and season.ended_at)
        self._playing = list(self._in_open_fixtures(forfeited=False).values_list("pk", flat=True))
        self._ruling = league.acts.filter(verb__in=RULINGS).aggregate(pk=Max("pk"))["pk"]
        self._unearned = unearned(season) if season else []
        self._before = self._figures()

    def _fixtures(self) -> QuerySet[Fixture]:
        return Fixture.objects.filter(round__season=self._season)

    def _in_open_fixtures(self, *, forfeited: bool) -> QuerySet[Participant]:
        undecided = self._fixtures().filter(outcome="")
        return Participant.objects.filter(fixture__in=undecided, forfeited=forfeited).order_by("pk")

    def _decided(self) -> QuerySet[Fixture]:
        return self._fixtures().filter(pk__in=self._open).exclude(outcome="").order_by("pk")

    def _forfeits(self) -> QuerySet[Participant]:
        """In fixtures that the others go on to play."""
        return self._in_open_fixtures(forfeited=True).filter(pk__in=self._playing)

    def stakes(self) -> list[object]:
        """The figures move with the play, so only a ruling in the meantime outdates them."""
        rows = (list(each.values_list("pk")) for each in (self._decided(), self._forfeits()))
        return [self._season, self._ruling, *rows, self._warnings()]

    def _figures(self) -> dict[tuple[int, str, str], str]:
        """Every figure that people care about, by player and what it is."""
        league, figures = League.objects.get(pk=self.league), {}
        for season in league.seasons.filter(pk=self._season):
            for row in (row for rows in standings(season) for row in rows):
                who = row.entry.player_id, str(row.entry)
                if not season.setup.ladder:
                    figures[*who, "points"] = points.written(row.points)
                figures[*who, "rank"] = str(row.rank or "")
                figures[*who, "zone"] = row.zone
        for member in league.members.exclude(player=None).select_related("player"):
            figures[member.player_id or 0, str(member), "rating"] = str(rating_of(member))
        return figures

    def changes(self) -> list[str]:
        decided, forfeit = with_participants(self._decided()), _("%(about)s forfeits %(fixture)s.")
        forfeits = self._forfeits().select_related("player", "fixture")
        forfeits = forfeits.prefetch_related("fixture__round__season__league")
        changes: dict[tuple[int, str], list[str]] = {}
        for (player, name, what), now in self._figures().items():
            if (was := self._before.get((player, name, what), now)) != now:
                changes.setdefault((player, name), []).extend(_in_words(what, was, now))
        return [
            *some([locales.labelled(each, each.get_outcome_display()) for each in decided]),
            *some([forfeit % {"about": part, "fixture": part.fixture} for part in forfeits]),
            *some(
                [
                    locales.labelled(name, ", ".join(parts))
                    for (_player, name), parts in changes.items()
                ]
            ),
            *self._crowned(),
            *self._warnings(),
        ]

    def _warnings(self) -> list[str]:
        stays = _(
            "%s would not have gone through on these results, but stays in the knockout as it was "
            "drawn. Correct their later fixtures too, if they are not to count."
        )
        crowned = _(
            "%s stays champion, though they would not have gone through on these results. Correct "
            "the final too, if that is not meant."
        )
        return [
            "⚠ " + (crowned if season.ended_at and entry in champions(season) else stays) % entry
            for season in Season.objects.filter(pk=self._season)
            for entry in unearned(season)
            if entry not in self._unearned
        ]

    def _crowned(self) -> list[str]:
        """A new champion of a season that was already over is in the history."""
        season = Season.objects.filter(pk=self._season, ended_at__isnull=False).first()
        names = " & ".join(map(str, champions(season))) if season and not self._over else ""
        return [_("🏆 Champion: %s") % names] if names else []


def _in_words(what: str, was: str, now: str) -> list[str]:
    if what == "zone":
        left = {
            "up": _("no longer going up"),
            "down": _("no longer going down"),
            "knockout": _("no longer in the knockout places"),
        }
        entered = {
            "up": _("now going up"),
            "down": _("now going down"),
            "knockout": _("now in the knockout places"),
        }
        return [words[zone] for words, zone in ((left, was), (entered, now)) if zone]
    if what == "rank" and not (was and now):
        return [_("now ranked %s") % now if now else _("no longer ranked")]
    texts = {
        "points": _("points from %(was)s to %(now)s"),
        "rank": _("rank from %(was)s to %(now)s"),
        "rating": _("rating from %(was)s to %(now)s"),
    }
    return [texts[what] % {"was": was, "now": now}]


def some(lines: list[str]) -> list[str]:
    rest = len(lines) - MOST_SHOWN
    return [*lines[:MOST_SHOWN], _("… and %d more.") % rest] if rest > 0 else lines
