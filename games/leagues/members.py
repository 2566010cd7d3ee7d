"""Joining and leaving a league, and what organisers can do about a member."""

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _

from games.leagues import acts, draws, results
from games.leagues.acts import By
from games.leagues.locking import lock, season_in_play
from games.leagues.models import Entry, Fixture, League, Member, Outcome, Place, Round, Season
from games.leagues.setup import Format
from games.matches import officials
from games.matches.models import Cause, Match, new_key
from games.players.models import Player
from games.refusal import Refusal

Status = Member.Status


def join(league: League, player: Player) -> Member:
    league = lock(league)
    member = league.members.filter(player=player).first() or Member(league=league, player=player)
    refusals: dict[str, str] = {
        Status.ACTIVE: _("You are already a member of %s."),
        Status.PENDING: _("The organisers of %s have yet to answer you."),
        Status.SUSPENDED: _("You are suspended from %s. Ask its organisers."),
    }
    if member.status in refusals:
        raise Refusal(refusals[member.status] % league)
    if league.setup.signup == "approve" and not league.organisers.contains(player):
        member.status = Status.PENDING
        member.save()
        acts.record(league, "applied", By(player), league.organisers.all(), about=player)
    else:
        _activate(league, member)
        acts.record(league, "joined", By(player), about=player)
    return member


def claim(key: str, player: Player) -> Member:
    """Takes up a personal invitation, which then no longer works."""
    invited = Member.objects.filter(key=key, status=Status.INVITED)
    league = lock(found.league_id) if (found := invited.first()) else None
    invitation = invited.first()
    if league is None or invitation is None:
        raise Refusal(_("That invitation has been used or taken back. Ask the organiser."))
    if member := league.members.filter(player=player).first():
        if member.status in (Status.ACTIVE, Status.SUSPENDED):
            return join(league, player)
        invitation.delete()
    else:
        member = invitation
        member.player, member.name, member.username, member.key = player, "", "", new_key()
    _activate(league, member)
    acts.record(league, "joined", By(player), about=player)
    return member


def _activate(league: League, member: Member) -> None:
    member.status = Status.ACTIVE
    member.save()
    season = league.season
    if not season or season.status != Season.Status.PLAYING or member.player is None:
        return
    if entry := season.entries.filter(player=member.player).first():
        # Only a ladder takes a leaver back in mid-season, and then with the record that they left.
        entry.withdrawn = not season.setup.ladder
        entry.save()
    elif _takes_newcomers(season) and not _has_played(season, member.player):
        draws.admit(
            season.entries.create(player=member.player, division=season.setup.divisions, late=True)
        )


def _takes_newcomers(season: Season) -> bool:
    current = season.current_round
    if current is None or current.knockout:
        return False
    if season.setup.format == Format.ROUND_ROBIN:
        return bool(draws.rounds_with_time(season))
    last_of_swiss = season.setup.format == Format.SWISS and current.number == season.setup.rounds
    return not last_of_swiss or current.status == Round.Status.DRAFT


def _has_played(season: Season, player: Player) -> bool:
    """True also of someone whose entry a substitute has taken over."""
    return player.places.filter(entry__season=season).exists()


def entry_of(member: Member) -> Entry | None:
    """Their entry in the season in play, unless they have withdrawn from it."""
    playing = {"season__league": member.league_id, "season__status": Season.Status.PLAYING}
    return Entry.objects.filter(**playing, player=member.player_id or 0, withdrawn=False).first()


def _locked(member: Member, *allowed: str) -> tuple[League, Member, Player]:
    league = lock(member.league_id)
    member = league.members.get(pk=member.pk)
    if member.player is None or member.status not in allowed:
        said = {"name": member, "status": member.get_status_display()}
        raise Refusal(_("That cannot be done: %(name)s is “%(status)s”.") % said)
    return league, member, member.player


def leave(league: League, player: Player, cause: Cause = Cause.PLAYER) -> None:
    league = lock(league)
    member = league.members.filter(
        player=player, status__in=(Status.ACTIVE, Status.PENDING)
    ).first()
    if member is None:
        raise Refusal(_("You are not a member of %s.") % league)
    _take_out(league, member, Status.LEFT, cause)
    acts.record(league, "left", By(player), about=player)


def approve(member: Member, by: By) -> None:
    league, member, player = _locked(member, Status.PENDING, Status.SUSPENDED)
    _activate(league, member)
    acts.record(league, "approved", by, [player], about=player)


def withdraw(member: Member, by: By) -> None:
    league, member, player = _locked(member, Status.ACTIVE, Status.PENDING)
    told = _take_out(league, member, Status.LEFT, Cause.ORGANISER)
    acts.record(league, "withdrawn", by, [player, *told], about=player)


def suspend(member: Member, by: By) -> None:
    league, member, player = _locked(member, Status.ACTIVE, Status.PENDING, Status.LEFT)
    _take_out(league, member, Status.SUSPENDED, Cause.ORGANISER)
    acts.record(league, "suspended", by, [player], about=player)


def _take_out(league: League, member: Member, status: str, cause: Cause) -> list[Player]:
    """Gives the opponents whom it affects."""
    member.status = status
    member.save()
    if (entry := entry_of(member)) is None:
        return []
    entry.withdrawn = True
    entry.save()
    draws.pair_again(entry.season)
    undecided = list(entry.places.filter(fixture__outcome="").order_by("fixture"))
    for place in undecided:
        results.forfeit(league, place, cause)
    return list(Player.objects.filter(places__fixture__in=[each.fixture_id for each in undecided]))


def deduct(member: Member, by: By, points: int) -> None:
    """A negative number gives points back. On a ladder they are rating points."""
    league, member, player = _locked(member, *Status.values)
    entries = Entry.objects.filter(season=league.latest_played, player=player)
    if not points or not entries.filter(deducted__gte=-points).update(
        deducted=F("deducted") + points
    ):
        raise Refusal(_("They are not in the season, or that is not a number to deduct or return."))
    verb = "deducted" if points > 0 else "restored"
    acts.record(league, verb, by, [player], about=player, points=abs(points))


def undoable_entries(season: Season) -> QuerySet[Entry]:
    """Late entries with no result yet. Signing up to stand in for someone makes one."""
    late = season.entries.filter(late=True).exclude(places__fixture__outcome__gt="")
    if season.setup.format == Format.SWISS:
        return late.exclude(places__fixture__round__status=Round.Status.OPEN)
    return late


def _undo(entry: Entry) -> None:
    """Its fixtures were added for it alone, and go with it."""
    season = entry.season
    for fixture in Fixture.objects.filter(places__entry=entry).order_by("match"):
        if fixture.match:
            officials.overrule(fixture.match, {})
            Match.objects.filter(pk=fixture.match.pk).update(owed_to_league=False)
        fixture.delete()
    entry.delete()
    draws.pair_again(season)


def drop_no_shows(season: Season) -> None:
    """Whoever forfeited every fixture of a season is not entered in the next unasked."""
    contested = Place.objects.filter(entry=OuterRef("pk")).exclude(
        fixture__outcome__in=(Outcome.BYE, Outcome.VOID)
    )
    absent = season.entries.filter(
        Exists(contested), ~Exists(contested.filter(forfeited=False)), withdrawn=False
    )
    for entry in absent:
        season.league.active_members.filter(player=entry.player).update(status=Status.LEFT)
        acts.record(season.league, "absent", acts.ITSELF, [entry.player], about=entry.player)


def substitute(member: Member, by: By, heir: Member) -> None:
    """The heir takes over the entry. Results so far stay in the leaver's rating."""
    league, member, leaver = _locked(member, Status.ACTIVE)
    season, entry = season_in_play(league), entry_of(member)
    player = _locked(heir, Status.ACTIVE, Status.PENDING)[2]
    if entry is None or season.setup.ladder:
        raise Refusal(_("%s has no fixtures to take over.") % leaver)
    for own in undoable_entries(season).filter(player=player).exclude(pk=entry.pk):
        _undo(own)
    if season.entries.filter(player=player).exists() or _has_played(season, player):
        raise Refusal(_("%s is already entered in this season.") % player)
    for place in entry.places.filter(fixture__outcome=""):
        results.take_up(league, place.fixture)
    undecided = Place.objects.filter(entry=entry, fixture__outcome="")
    opponents = list(Player.objects.filter(places__fixture__in=undecided.values("fixture")))
    for place in undecided.exclude(fixture__match=None).order_by("fixture__match"):
        assert place.fixture.match is not None
        officials.hand_over(place.fixture.match, leaver, player)
    undecided.update(player=player)
    Entry.objects.filter(pk=entry.pk).update(player=player)
    league.members.filter(pk=heir.pk).update(status=Status.ACTIVE)
    league.members.filter(pk=member.pk).update(status=Status.LEFT)
    acts.record(league, "substituted", by, [leaver, player, *opponents], about=leaver, other=player)


def make_organiser(member: Member, by: By) -> None:
    league, member, player = _locked(member, Status.ACTIVE)
    league.organisers.add(player)
    acts.record(league, "organiser", by, [player], about=player)
