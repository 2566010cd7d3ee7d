"""Joining and leaving a league, and what organisers can do about a member."""

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal
from games.core.game import Cause
from games.leagues.models import Entry, Fixture, League, Member, Participant, Round, Season
from games.leagues.services import acts, draws, organisers, results, roster, rulings
from games.leagues.services.acts import By
from games.leagues.services.locking import lock, lock_for, season_in_play
from games.leagues.setup import MOST_PLAYERS, Format
from games.matches import officials
from games.matches.models import Match
from games.players import fingerprints
from games.players.models import Group, Player

Status = Member.Status
SIGNED_UP = Status.ACTIVE, Status.PENDING
BELONGING = *SIGNED_UP, Status.ASKED


def join(league: League, player: Player) -> Member:
    league = lock_for(league, player)
    member = league.members.filter(player=player).first() or Member(league=league, player=player)
    refusals: dict[str, str] = {
        Status.ACTIVE: _("You are already a member of %s."),
        Status.PENDING: _("The organisers of %s have yet to answer you."),
        Status.SUSPENDED: _("You are suspended from %s. Ask its organisers."),
    }
    if member.status in refusals and not member.leaving:
        raise Refusal(refusals[member.status] % league, f"already-{member.status}")
    if member.leaving:
        league.members.filter(pk=member.pk).update(leaving=False)
        acts.record(league, "joined", By(player), about=player)
    elif invitation := _invitation_of(league, player):
        roster.take_up(invitation, member)
        _enter(league, member, player, Status.ACTIVE)
    elif member.status == Status.ASKED or league.organisers.contains(player):
        _enter(league, member, player, Status.ACTIVE)
    else:
        approved = league.setup.signup != "approve"
        _enter(league, member, player, Status.ACTIVE if approved else Status.PENDING)
    return member


def _invitation_of(league: League, player: Player) -> Member | None:
    """Only a username proves it theirs: a name could be a namesake's."""
    invited = league.members.filter(status=Status.INVITED).exclude(username="")
    return invited.filter(username__iexact=player.username).first()


def claim(key: str, player: Player) -> Member:
    """Takes up a personal invitation, which then no longer works."""
    invited = Member.objects.filter(key=key, status=Status.INVITED)
    league = lock_for(found.league_id, player) if (found := invited.first()) else None
    invitation = invited.first()
    if league is None or invitation is None:
        raise Refusal(
            _("That invitation has been used or taken back. Ask the organiser."), "invitation-gone"
        )
    member = league.members.filter(player=player).first() or Member(league=league, player=player)
    belongs = member.status == Status.ACTIVE and not member.leaving
    # A member who opens someone else's link does not use it up.
    if member.status in (Status.ACTIVE, Status.SUSPENDED) and not (
        belongs and roster.is_for(invitation, member)
    ):
        return join(league, player)
    roster.take_up(invitation, member)
    if belongs:
        member.save()
    else:
        _enter(league, member, player, Status.ACTIVE)
    return member


def _enter(league: League, member: Member, player: Player, status: str) -> None:
    suspended = _earlier_suspensions(league, player).exists()
    if suspended or status == Status.PENDING:
        member.status = Status.PENDING
        member.save()
        verb = "reapplied" if suspended else "applied"
        acts.record(league, verb, By(player), league.organisers.all(), about=player)
    else:
        _activate(league, member)
        acts.record(league, "joined", By(player), about=player)


def _earlier_suspensions(league: League, player: Player) -> QuerySet[Member]:
    former = fingerprints.former_selves(player.telegram_id)
    return league.members.filter(player__in=former, status=Status.SUSPENDED)


def _activate(league: League, member: Member) -> None:
    if league.active_members.count() >= MOST_PLAYERS:
        raise Refusal(
            ngettext(
                "A league takes up to %d player.", "A league takes up to %d players.", MOST_PLAYERS
            )
            % MOST_PLAYERS,
            "league-full",
        )
    member.status = Status.ACTIVE
    member.save()
    season = league.season
    if not season or season.status != Season.Status.PLAYING or member.player is None:
        return
    if entry := season.entries.filter(player=member.player).first():
        # Only a ladder takes a leaver back in mid-season, and then with the record that they left.
        entry.withdrawn = not season.setup.ladder
        entry.save()
    elif draws.takes_newcomers(season) and not _has_played(season, member.player):
        draws.admit(
            season.entries.create(
                player=member.player, division=season.setup.divisions or 1, late=True
            )
        )


def _has_played(season: Season, player: Player) -> bool:
    """True also of someone whose entry a substitute has taken over."""
    return player.participants.filter(entry__season=season).exists()


def entry_of(member: Member) -> Entry | None:
    """Their entry in the season in play, unless they have withdrawn from it."""
    playing = {"season__league": member.league_id, "season__status": Season.Status.PLAYING}
    return Entry.objects.filter(**playing, player=member.player_id or 0, withdrawn=False).first()


def _locked(member: Member, by: By, *allowed: str) -> tuple[League, Member, Player]:
    league = lock(member.league_id, by)
    member = league.members.get(pk=member.pk)
    if member.player is None or member.status not in allowed:
        said = {"name": member, "status": member.get_status_display()}
        raise Refusal(_("That cannot be done: %(name)s is “%(status)s”.") % said, "wrong-status")
    return league, member, member.player


def leave(league: League, player: Player) -> None:
    league = lock(league, acts.ITSELF)
    member = league.members.filter(player=player, status__in=BELONGING).first()
    if member is None:
        raise Refusal(_("You are not a member of %s.") % league, "not-a-member-now")
    verb = "declined" if member.status == Status.ASKED else "left"
    told = _take_out(league, member, Status.LEFT, Cause.PLAYER, By(player))
    acts.record(league, verb, By(player), told, about=player)


def drop(league: League, player: Player, by: By, verb: str, cause: Cause) -> None:
    """Takes out someone who has gone from the bot altogether. The caller holds the lock."""
    for member in league.members.filter(player=player, status__in=BELONGING):
        told = _take_out(league, member, Status.LEFT, cause, by)
        acts.record(league, verb, by, told, about=player)
    organisers.step_down(league, player, acts.ITSELF)


def removed_from_group(player: Player, group: Group) -> None:
    """They finish any season that they are in: a removal can be a slip, and a forfeit is final."""
    for pk in group.leagues.order_by("pk").values_list("pk", flat=True):
        league = lock(pk, acts.ITSELF)
        for member in league.members.filter(player=player, status__in=BELONGING, leaving=False):
            member.leaving = entry_of(member) is not None
            member.status = member.status if member.leaving else Status.LEFT
            member.save()
            verb, told = "last-season" if member.leaving else "put-out", league.organisers.all()
            acts.record(league, verb, acts.ITSELF, [player, *told], about=player)
        organisers.step_down(league, player, acts.ITSELF)


def approve(member: Member, by: By) -> None:
    league, member, player = _locked(member, by, Status.PENDING, Status.SUSPENDED)
    if player.banned:
        raise Refusal(_("%s is banned from the bot.") % member, "banned")
    _earlier_suspensions(league, player).update(status=Status.LEFT)
    if player.telegram_id is None:
        # Nobody is there to deal to, but they may now come back.
        league.members.filter(pk=member.pk).update(status=Status.LEFT)
    else:
        _activate(league, member)
    playing = league.seasons.filter(status=Season.Status.PLAYING).exists()
    waits = playing and member.status == Status.ACTIVE and not entry_of(member)
    acts.record(league, "approved-later" if waits else "approved", by, [player], about=player)


def withdraw(member: Member, by: By) -> None:
    league, member, player = _locked(member, by, *BELONGING)
    was = member.status
    told = _take_out(league, member, Status.LEFT, Cause.ORGANISER, by)
    if was == Status.ASKED:
        acts.record(league, "unasked", by, about=player)
    else:
        verb = "turned-down" if was == Status.PENDING else "withdrawn"
        acts.record(league, verb, by, [player, *told], about=player)


def suspend(member: Member, by: By) -> None:
    league, member, player = _locked(member, by, *BELONGING, Status.LEFT)
    told = _take_out(league, member, Status.SUSPENDED, Cause.ORGANISER, by)
    acts.record(league, "suspended", by, [player, *told], about=player)
    organisers.step_down(league, player, acts.ITSELF)


def _take_out(league: League, member: Member, status: str, cause: Cause, by: By) -> list[Player]:
    """Gives the opponents whom it affects."""
    member.status, member.leaving = status, False
    member.save()
    if (entry := entry_of(member)) is None:
        return []
    entry.withdrawn = True
    entry.save()
    draws.pair_again(entry.season)
    undecided = list(entry.participants.filter(fixture__outcome="").order_by("fixture"))
    for part in undecided:
        results.forfeit(league, part, cause, preview=by.preview)
    met = Player.objects.filter(participants__fixture__in=[each.fixture_id for each in undecided])
    return list(met.exclude(pk=entry.player_id))


def deduct(member: Member, by: By, points: int) -> None:
    """A negative number gives points back. On a ladder they are rating points."""
    league, member, player = _locked(member, by, *Status.values)
    season = league.latest_played
    entries = Entry.objects.filter(season=season, player=player, deducted__gte=-points)
    if season is None or not points or not entries.exists():
        raise Refusal(
            _("They are not in the season, or that is not a number to deduct or return."),
            "bad-deduction",
        )
    with rulings.title_watched(league, season, by):
        entries.update(deducted=F("deducted") + points)
        verb = "deducted" if points > 0 else "restored"
        acts.record(league, verb, by, [player], about=player, points=abs(points))


def undoable_entries(season: Season) -> QuerySet[Entry]:
    """Late entries with no result yet. Signing up to stand in for someone makes one."""
    late = season.entries.filter(late=True).exclude(participants__fixture__outcome__gt="")
    if season.setup.format == Format.SWISS:
        return late.exclude(participants__fixture__round__status=Round.Status.OPEN)
    return late


def possible_substitutes(member: Member) -> QuerySet[Member]:
    league = member.league
    entries = Entry.objects.filter(season=league.season)
    if season := league.season:
        entries = entries.exclude(pk__in=undoable_entries(season).exclude(player=member.player))
    free = league.members.filter(status__in=SIGNED_UP).exclude(player__in=entries.values("player"))
    return free.select_related("player").order_by("pk")


def _undo(league: League, entry: Entry, by: By) -> None:
    """Its fixtures were added for it alone, and go with it."""
    season = entry.season
    for fixture in Fixture.objects.filter(participants__entry=entry).order_by("match"):
        published = fixture.round.status != Round.Status.DRAFT
        for part in fixture.participants.exclude(entry=entry) if published else ():
            both = entry.player, part.player
            acts.record(league, "taken-back", by, both, about=both[0], other=both[1])
        if fixture.match:
            officials.overrule(fixture.match, {})
            Match.objects.filter(pk=fixture.match.pk).update(owed_to_league=False)
        fixture.delete()
    entry.delete()
    draws.pair_again(season)


def substitute(member: Member, by: By, heir: Member) -> None:
    """The heir takes over the entry. Results so far stay in the leaver's rating."""
    league, member, leaver = _locked(member, by, Status.ACTIVE)
    season, entry = season_in_play(league), entry_of(member)
    if heir.league_id != league.pk:
        raise Refusal(_("A substitute has to sign up for this league first."), "unfit-substitute")
    player = _locked(heir, by, *SIGNED_UP)[2]
    if entry is None or season.setup.ladder:
        raise Refusal(_("%s has no fixtures to take over.") % leaver, "no-fixtures")
    for own in undoable_entries(season).filter(player=player).exclude(pk=entry.pk):
        _undo(league, own, by)
    if season.entries.filter(player=player).exists() or _has_played(season, player):
        raise Refusal(_("%s is already entered in this season.") % player, "already-entered")
    for part in entry.participants.filter(fixture__outcome=""):
        results.take_up(league, part.fixture)
    undecided = Participant.objects.filter(entry=entry, fixture__outcome="")
    opponents = list(Player.objects.filter(participants__fixture__in=undecided.values("fixture")))
    for part in undecided.exclude(fixture__match=None).order_by("fixture__match"):
        assert part.fixture.match is not None
        officials.hand_over(part.fixture.match, leaver, player)
    undecided.update(player=player)
    Entry.objects.filter(pk=entry.pk).update(player=player)
    league.members.filter(pk=heir.pk).update(status=Status.ACTIVE)
    league.members.filter(pk=member.pk).update(status=Status.LEFT, leaving=False)
    acts.record(league, "substituted", by, [leaver, player, *opponents], about=leaver, other=player)
