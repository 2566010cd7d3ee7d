"""A league's founding, and each season from sign-up to its champion."""

from datetime import datetime, timedelta
from itertools import groupby

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal
from games.leagues import dates
from games.leagues.forecast import Forecast
from games.leagues.models import Entry, Fixture, League, Member, Round, Season
from games.leagues.services import (
    acts,
    asking,
    check_in,
    digests,
    draws,
    organisers,
    placing,
    rounds,
    titles,
)
from games.leagues.services.acts import By
from games.leagues.services.locking import lock, require_operator
from games.leagues.setup import Setup
from games.matches.authority import require_not_banned
from games.matches.models import Match, new_key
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
        raise Refusal(
            ngettext(
                "Give it a name of up to %d letter.",
                "Give it a name of up to %d letters.",
                LONGEST_NAME,
            )
            % LONGEST_NAME,
            "bad-name",
        )
    if organiser:
        organisers.require_within_limit(organiser)
    require_room(group, name)
    organisers.require_unused_name(organiser, name)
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
            ngettext(
                "A group can have %(most)d league going, and this one has: %(leagues)s.",
                "A group can have %(most)d leagues going, and this one has: %(leagues)s.",
                MOST_IN_A_GROUP,
            )
            % said,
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
    season.starts_at, season.check_in_until = starts_at, None
    season.save()
    verb, day = ("sign-up-until", acts.day(starts_at)) if starts_at else ("sign-up", "")
    # After a season, its last message says when the next starts.
    news = by != acts.ITSELF
    told = acts.everyone(league) if news else []
    acts.record(league, verb, by, told, in_group=news, season=season.number, day=day)
    return season


def _next_season(league: League) -> Season:
    require_room(league.group)
    last = league.seasons.aggregate(last=Max("number", default=0))["last"]
    return league.seasons.create(number=last + 1)


def forecast(league: League) -> Forecast:
    """Refuses a set-up that today's members cannot play."""
    return _forecast(league.setup, league.active_members.count())


def _forecast(setup: Setup, players: int) -> Forecast:
    setup.check(players)
    setup.match.require_installed()
    return Forecast(setup, players)


def start(league: League, by: By) -> Season:
    """A club night first opens its check-in, and is started again when that is over."""
    league = lock(league, by, group_admins=True)
    season = league.season or _next_season(league)
    if season.status != Season.Status.SIGN_UP:
        raise Refusal(_("Season %d is already in play.") % season.number, "already-in-play")
    setup, field = league.setup, league.active_members.select_related("player")
    if setup.night and season.check_in_until is None:
        forecast(league)
        check_in.begin(league, season, by, timezone.now() + check_in.SHORTEST)
        return season
    field = field.filter(checked_in=True) if setup.night else field
    if setup.night and field.count() < 2:
        raise Refusal(_("Fewer than two have checked in so far."), "too-few-present")
    expected = _forecast(setup, field.count())
    if setup.cup:
        divisions = [placing.by_rating(league, field)]
    else:
        divisions = placing.in_divisions(league, field, expected.divisions)
    season.status = Season.Status.PLAYING
    # A club night keeps the time that it was called for, from which the next is counted.
    season.starts_at = season.starts_at if setup.night else timezone.now()
    season.setup_words = str(expected.settled(min(map(len, divisions))))
    season.save()
    everyone = Entry.objects.bulk_create(
        (
            Entry(
                season=season,
                player=member.player,
                division=number,
                seed=seed if setup.cup else None,
            )
            for number, members in enumerate(divisions, 1)
            for seed, member in enumerate(members, 1)
        ),
        draws.BATCH,
    )
    entered = [
        list(entries) for _number, entries in groupby(everyone, lambda entry: entry.division)
    ]
    league.members.filter(checked_in=True).update(checked_in=False)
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
        told = league.organisers.all()
        acts.record(league, "review", acts.ITSELF, told, round=draft.number, to_go=draft.to_go)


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
    finish(league, season, roll_over=False, cut_short=True)


def finish(league: League, season: Season, *, roll_over: bool, cut_short: bool = False) -> None:
    season.status, season.ended_at = Season.Status.FINISHED, timezone.now()
    season.save()
    if not season.setup.night:
        asking.ask_absentees(season, cut_short=cut_short)
    titles.award(season)
    digests.season_over(league, season)
    league.members.filter(leaving=True).update(status=Member.Status.LEFT, leaving=False)
    acts.refresh_card(league)
    if roll_over:
        open_sign_up(league, acts.ITSELF, next_start(league, season))


def next_start(league: League, last: Season) -> datetime:
    setup, now = league.setup, timezone.now()
    if setup.monthly:
        return dates.next_month(last.starts_at or now, now, league.zone)
    if setup.night:
        return dates.next_night(last.starts_at or now, now, league.zone, setup.gap)
    return now + timedelta(days=setup.gap)
