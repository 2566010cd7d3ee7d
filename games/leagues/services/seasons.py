"""A league's founding, and each season from sign-up to its champion."""

from collections import Counter
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.leagues import dates
from games.leagues.forecast import Forecast
from games.leagues.models import Entry, Fixture, League, Member, Round, Season
from games.leagues.scoring import ratings
from games.leagues.scoring.standings import standings
from games.leagues.services import acts, digests, draws, organisers, rounds
from games.leagues.services.acts import By
from games.leagues.services.locking import lock, require_operator
from games.leagues.setup import Format, Setup
from games.matches.authority import require_not_banned
from games.matches.models import Match, new_key
from games.notices.models import Kind
from games.notices.services import tell_all
from games.players.models import Group, Player
from games.players.services import change, tidy

LONGEST_NAME = 60
MOST_IN_A_GROUP = 3  # a league, a cup and a club night


def found(
    by: By,
    name: str,
    group: Group | None,
    topic: int | None = None,
    *,
    organiser: Player | None = None,
) -> League:
    """The operator may name its organiser, and without a player of their own need not."""
    if (organiser != by.player and organiser) or not by.player:
        require_operator(by)
    if organiser := organiser or by.player:
        require_not_banned(organiser)
    if group and not by.account and not by.is_admin(group):
        raise Refusal(_("Only a group admin can found this group's league."), "not-admin")
    if not 0 < len(name := tidy(name)) <= LONGEST_NAME:
        raise Refusal(_("Give it a name of up to %d letters.") % LONGEST_NAME, "bad-name")
    if (
        organiser
        and not by.account
        and organisers.leagues_counted(organiser) >= organisers.MOST_LEAGUES
    ):
        raise Refusal(
            _("You have founded or organise %d leagues, which is the most.")
            % organisers.MOST_LEAGUES,
            "too-many-leagues",
        )
    require_room(group, name)
    setup = Setup().changed(f"pace={group.pace}" if group else "")
    zone = organiser.time_zone if organiser else ""
    league = League.objects.create(
        name=name, group=group, topic=topic, setup_words=str(setup), time_zone=zone
    )
    if organiser:
        league.organisers.add(organiser)
    league.seasons.create(number=1)
    acts.record(league, "founded", by)
    return league


def require_room(group: Group | None, name: str = "") -> None:
    """Refuses one more league going on in the group, or a second of that name."""
    if group is None:
        return
    going = Season.objects.filter(league__group=group).exclude(status=Season.Status.FINISHED)
    names = list(going.order_by("league").values_list("league__name", flat=True))
    if name.casefold() in map(str.casefold, names):
        raise Refusal(_("%s is going on in this group.") % name, "group-has-league")
    if len(names) >= MOST_IN_A_GROUP:
        said = {"most": MOST_IN_A_GROUP, "leagues": ", ".join(names)}
        raise Refusal(
            _("A group can have %(most)d leagues going, and this one has: %(leagues)s.") % said,
            "group-has-league",
        )


def change_setup(league: League, by: By, words: str) -> League:
    league = lock(league, by, group_admins=True)
    setup = league.setup.changed(words)
    setup.match.require_installed()
    if setup.match.game is not league.setup.match.game and league.begun_seasons.exists():
        raise Refusal(
            _("A league and its ratings keep to one game. Found another for that one."), "one-game"
        )
    before, league.setup_words = str(league.setup).split(), str(setup)
    if changes := " ".join(word for word in league.setup_words.split() if word not in before):
        league.save(update_fields=["setup_words"])
        acts.record(league, "set-up", by, changes=changes)
    return league


def set_public(league: League, by: By, *, public: bool) -> None:
    """Unlisting gives it and its matches new addresses, as the old ones have been on show."""
    league = lock(league, by)
    change(league, public=public, featured=public and league.featured)
    if not public:
        matches = Fixture.objects.filter(round__season__league=league).values("match")
        for listed in (league, *Match.objects.filter(pk__in=matches).only("page_key")):
            change(listed, page_key=new_key())
    acts.record(league, "public" if public else "unlisted", by, acts.everyone(league))


def set_featured(league: League, by: By, *, featured: bool) -> None:
    require_operator(by)
    league = lock(league, by)
    if featured and not league.public:
        raise Refusal(_("Only a public league can be on the front page."), "not-public")
    change(league, featured=featured)
    acts.record(league, "featured" if featured else "unfeatured", by, league.organisers.all())


def open_sign_up(league: League, by: By, starts_at: datetime | None = None) -> Season:
    """With a date, the season starts by itself."""
    league = lock(league, by, group_admins=True)
    season = league.season
    if season and season.status == Season.Status.PLAYING:
        raise Refusal(_("Season %d is still in play.") % season.number, "in-play")
    if starts_at and by != acts.ITSELF:
        dates.require_ahead(starts_at)
    season = season or _next_season(league)
    season.starts_at = starts_at
    season.save()
    verb, day = ("sign-up-until", acts.day(starts_at)) if starts_at else ("sign-up", "")
    told = acts.everyone(league)
    acts.record(league, verb, by, told, in_group=True, season=season.number, day=day)
    return season


def _next_season(league: League) -> Season:
    require_room(league.group)
    last = league.seasons.aggregate(last=Max("number", default=0))["last"]
    return league.seasons.create(number=last + 1)


def forecast(league: League) -> Forecast:
    """Refuses a set-up that today's members cannot play."""
    players = league.active_members.count()
    league.setup.check(players)
    league.setup.match.require_installed()
    return Forecast(league.setup, players)


def start(league: League, by: By) -> Season:
    league = lock(league, by, group_admins=True)
    season = league.season or _next_season(league)
    if season.status != Season.Status.SIGN_UP:
        raise Refusal(_("Season %d is already in play.") % season.number, "already-in-play")
    expected, setup = forecast(league), league.setup
    if setup.format == Format.SWISS:
        setup = setup.changed(f"rounds={expected.rounds}")
    divisions = _divisions(league)
    season.status, season.starts_at = Season.Status.PLAYING, timezone.now()
    season.setup_words = str(setup)
    season.save()
    entered = [
        Entry.objects.bulk_create(
            Entry(season=season, player=member.player, division=number) for member in members
        )
        for number, members in enumerate(divisions, 1)
    ]
    league.active_members.update(division=None)
    draws.first_rounds(season, entered)
    acts.record(league, "started", by, season=season.number, players=expected.players)
    offer(league, season.rounds.get(number=1))
    return season


def offer(league: League, draft: Round) -> None:
    """Publishes the round that is next, unless the organisers want to see its pairings first."""
    setup = draft.season.setup
    if setup.pairings == "auto" or setup.ladder:
        rounds.publish(draft, acts.ITSELF)
    else:
        acts.record(league, "review", acts.ITSELF, league.organisers.all(), round=draft.number)


def _divisions(league: League) -> list[list[Member]]:
    """Last season's order with its promotions, then newcomers by rating. Gaps fill from below."""
    count, last = league.setup.divisions, league.latest_played
    earned = {
        row.entry.player_id: (number + {"up": -1, "down": 1}.get(row.zone, 0), number, rank)
        for number, rows in enumerate(standings(last) if last else [], 1)
        for rank, row in enumerate(rows)
    }

    def claim(member: Member) -> tuple[int, int, int]:
        newcomer = member.division or count, count + 1, -ratings.shown(member)
        return earned.get(member.player_id or 0, newcomer)

    active = league.active_members.select_related("player")
    queue = sorted(active.order_by("pk"), key=claim)
    if not last or last.setup.divisions != count:
        entitled = Counter(m.division for m in queue if m.player_id not in earned)
    else:
        entitled = Counter(claim(member)[0] for member in queue)
    divisions = []
    for number in range(1, count + 1):
        after = count - number
        even = len(queue) // (after + 1)
        size = min(max(even, entitled[number]), len(queue) - 2 * after)
        divisions.append(queue[:size])
        queue = queue[size:]
    return divisions


def close(league: League, by: By) -> None:
    """Ends the season now. The next one waits for an organiser."""
    league = lock(league, by, group_admins=True)
    season = league.season
    if season is None:
        raise Refusal(_("No season of %s is going on.") % league, "no-season")
    if season.status == Season.Status.SIGN_UP:
        told = acts.everyone(league)
        acts.record(league, "sign-up-ended", by, told, in_group=True, season=season.number)
        season.delete()
        return
    for open_round in season.rounds.filter(status=Round.Status.OPEN):
        rounds.close(open_round, acts.ITSELF)
    drafts = season.rounds.filter(status=Round.Status.DRAFT)
    Fixture.objects.filter(round__in=drafts).delete()
    drafts.delete()
    acts.record(league, "closed", by, acts.everyone(league), season=season.number)
    finish(league, season, roll_over=False)


def finish(league: League, season: Season, *, roll_over: bool) -> None:
    season.status, season.ended_at = Season.Status.FINISHED, timezone.now()
    season.save()
    digests.send(league, finished=season.pk)
    addresses = (player.telegram_id for player in acts.everyone(league))
    tell_all(addresses, Kind.DIGEST, league=league.pk, finished=season.pk)
    league.members.filter(leaving=True).update(status=Member.Status.LEFT, leaving=False)
    acts.refresh_card(league)
    if roll_over:
        open_sign_up(league, acts.ITSELF, timezone.now() + timedelta(days=league.setup.gap))
