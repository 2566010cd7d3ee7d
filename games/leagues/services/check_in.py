"""Who is there for a club night. Whoever is not stays a member."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.leagues.models import League, Participant, Round, Season
from games.leagues.services import acts, draws
from games.leagues.services.acts import By
from games.leagues.services.locking import lock_for
from games.leagues.setup import Format
from games.players.models import Player
from games.players.services import change

OPENS_BEFORE = timedelta(minutes=15)
SHORTEST = timedelta(minutes=5)


def begin(league: League, season: Season, by: By, start: datetime) -> None:
    """The caller holds the lock."""
    until = max(start, timezone.now() + SHORTEST)
    change(season, starts_at=start, check_in_until=until)
    league.members.filter(checked_in=True).update(checked_in=False)
    acts.record(league, "check-in", by, acts.everyone(league), in_group=True, day=acts.day(until))


def is_open(league: League) -> bool:
    """Before the start, and for a latecomer while a round is still to be paired."""
    season = league.season
    if season is None or season.check_in_until is None:
        return False
    if season.status == Season.Status.SIGN_UP:
        return league.setup.night
    current, setup = season.current_round, season.setup
    if current is None or current.knockout or setup.format != Format.SWISS:
        return False
    return current.number < (setup.rounds or 0) or current.status == Round.Status.DRAFT


def arrive(league: League, player: Player) -> str:
    """Gives what that means for them."""
    league = lock_for(league, player)
    member, season = league.active_members.filter(player=player), league.season
    if not member.exists():
        raise Refusal(_("You are not a member of %s.") % league, "not-a-member")
    playing = season is not None and season.status == Season.Status.PLAYING
    if season and playing and season.entries.filter(player=player, withdrawn=False).exists():
        return _("You are already in this club night.")
    if season is None or not is_open(league):
        raise Refusal(
            _("Check-in is closed. It opens a quarter of an hour before each club night."),
            "no-check-in",
        )
    if not playing:
        member.update(checked_in=True)
        acts.refresh_card(league)
        return _("You are checked in. Your first match comes in our private chat.")
    season.entries.update_or_create(
        player=player, defaults={"withdrawn": False}, create_defaults={"late": True}
    )
    draws.pair_again(season)
    return _("Play has begun, so you are in from the next round.")


def leave_out_absent(league: League, closed: Round) -> None:
    """Nobody else should have to sit out the clock of someone who has gone."""
    if closed.knockout or closed.number >= (closed.season.setup.rounds or 0):
        return
    absent = Participant.objects.filter(fixture__round=closed, came=False, entry__withdrawn=False)
    for part in absent.select_related("entry", "player").order_by("pk"):
        change(part.entry, withdrawn=True)
        acts.record(league, "sat-out", acts.ITSELF, [part.player], about=part.player)
