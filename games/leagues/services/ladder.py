"""Rated matches that a ladder's members start when they like."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.core.game import MAX_PLAYERS
from games.leagues.models import Entry, Fixture, League, Outcome, Participant, Season
from games.leagues.services.locking import lock_for, season_in_play
from games.matches import lobbies
from games.matches.authority import Actor, lock_hosted
from games.matches.locking import lock_lobby
from games.matches.models import Match
from games.players.models import Group, Player

WEEK = timedelta(days=7)


def open_table(league: League, player: Player, group: Group | None, topic: int | None) -> Match:
    league = lock_for(league, player)
    season = season_in_play(league)
    current = season.current_round
    if not season.setup.ladder or current is None or current.knockout:
        raise Refusal(_("%s deals its own fixtures.") % league, "not-a-ladder")
    _entry(season, player, [])
    match = lobbies.open_table(player, season.setup.match, group, topic, league_name=league.name)
    current.fixtures.create(match=match)
    return match


def join(match: Match, player: Player) -> None:
    fixture, match = _locked(match, player)
    lobbies.require_room(match, player)
    _entry(fixture.round.season, player, [seat.player for seat in match.seating])
    lobbies.join(match, player, league_agrees=True)
    if match.seats.count() == MAX_PLAYERS:
        # If someone seated may no longer play, the table waits, and Begin tells its host why.
        with suppress(Refusal), transaction.atomic():
            begin(match, Actor(match.opener))


def begin(match: Match, by: Actor) -> None:
    """Everyone is checked again: they may have left, or played each other, since they sat down."""
    fixture, match = _locked(match, by.player)
    lock_hosted(match, by)
    players = [seat.player for seat in match.seating]
    season = fixture.round.season
    entry = {each.pk: _entry(season, each, players[:n]) for n, each in enumerate(players)}
    lobbies.begin(match, by, league_agrees=True)
    # In the seats that were just drawn, which say who partners whom.
    Participant.objects.bulk_create(
        Participant(fixture=fixture, entry=entry[player], player_id=player, seat=seat or 0)
        for player, seat in match.seats.values_list("player", "number")
    )


def _locked(match: Match, player: Player) -> tuple[Fixture, Match]:
    fixture = Fixture.objects.filter(match=match).first()
    if fixture:
        lock_for(fixture.round.season.league_id, player)
    match = lock_lobby(match)
    assert fixture is not None
    return fixture, match


def _entry(season: Season, player: Player, opponents: list[Player]) -> Entry:
    """The player's entry, if they may play these opponents now."""
    entry, setup = season.entries.filter(player=player, withdrawn=False).first(), season.setup
    said = {"name": player, "league": season.league, "repeats": setup.repeats, "open": setup.open}
    if entry is None:
        raise Refusal(_("%(name)s is not a member of %(league)s.") % said, "not-a-member")
    theirs = Fixture.objects.filter(participants__entry=entry)
    if theirs.filter(outcome="", match__ended_at=None).count() >= setup.open:
        raise Refusal(
            _("%(name)s has as many rated matches running as the league allows (%(open)d).") % said,
            "too-many-open",
        )
    lately = theirs.filter(match__begun_at__gt=timezone.now() - WEEK).exclude(outcome=Outcome.VOID)
    for other in opponents:
        if lately.filter(participants__player=other).count() >= setup.repeats:
            raise Refusal(
                _("%(name)s and %(other)s have reached their limit for this week (%(repeats)d).")
                % (said | {"other": other}),
                "repeat-limit",
            )
    return entry
