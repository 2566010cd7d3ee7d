"""Asking people whether they will play. Nobody is entered in a season on another's word."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal
from games.leagues import lapses
from games.leagues.models import League, Member, Outcome, Participant, Season
from games.leagues.scoring.standings import standings
from games.leagues.services import acts
from games.leagues.services.acts import By
from games.leagues.services.locking import lock
from games.players.models import GroupMember, Player

MOST_AT_ONCE = 100
ASKED_AGAIN_AFTER = timedelta(days=30)


def visible_to(by: By, league: League) -> QuerySet[Player]:
    """For an organiser: the people of their leagues, and of this league's group."""
    people = Player.objects.filter(level="", banned=False).exclude(telegram_id=None)
    if by.account:
        return people
    assert by.player is not None
    theirs = Member.objects.filter(league__organisers=by.player).values("player")
    here = GroupMember.objects.filter(group=league.group_id or 0).values("player")
    return people.filter(Q(pk__in=theirs) | Q(pk__in=here) | Q(pk=by.player.pk))


def candidates(by: By, league: League) -> QuerySet[Player]:
    """Those whom they may see, and who are not in the league or were asked of late."""
    present = league.members.exclude(status=Member.Status.LEFT).exclude(player=None)
    lately = league.acts.filter(verb="asked", at__gt=timezone.now() - ASKED_AGAIN_AFTER)
    people = visible_to(by, league).exclude(pk__in=present.values("player"))
    return people.exclude(pk__in=lately.values("about"))


def ask(league: League, by: By, players: Iterable[Player]) -> list[str]:
    """Gives a warning for each whom the question cannot reach."""
    league, wanted = lock(league, by), {player.pk for player in players}
    if not 0 < len(wanted) <= MOST_AT_ONCE:
        raise Refusal(
            ngettext("Choose from 1 to %d person.", "Choose from 1 to %d people.", MOST_AT_ONCE)
            % MOST_AT_ONCE,
            "too-many-asked",
        )
    people = list(candidates(by, league).filter(pk__in=wanted).order_by("pk"))
    if len(people) < len(wanted):
        raise Refusal(
            _(
                "You can ask those from your leagues or this league's group who are not in it, "
                "each once in 30 days."
            ),
            "not-to-be-asked",
        )
    for player in people:
        league.members.update_or_create(player=player, defaults={"status": Member.Status.ASKED})
        acts.record(league, "asked", by, [player], about=player)
    warning = _("The bot cannot write to %s. Send them the sign-up link yourself.")
    return [f"⚠ {warning % each}" for each in people if each.reach != Player.Reach.OPEN]


def ask_absentees(season: Season, *, cut_short: bool) -> None:
    """Whoever abandoned the season has to say yes to the next. The caller holds the lock."""
    entries, lapsed = season.entries.filter(withdrawn=False), lapses.by_entry([season])
    gone = {entry for entry, lapse in lapsed.items() if lapse.time_outs >= lapses.REPEATED}
    # Someone who had yet to move when an organiser ended it has abandoned nothing.
    if not cut_short:
        contested = Participant.objects.filter(entry=OuterRef("pk")).exclude(
            fixture__outcome__in=(Outcome.BYE, Outcome.VOID)
        )
        forfeited = entries.filter(Exists(contested), ~Exists(contested.filter(forfeited=False)))
        gone |= {*forfeited.values_list("pk", flat=True)}
        gone |= {row.entry.pk for rows in standings(season) for row in rows if row.absent}
    for entry in entries.select_related("player").order_by("pk"):
        staying = season.league.active_members.filter(player=entry.player, leaving=False)
        if entry.pk in gone and staying.update(status=Member.Status.ASKED):
            acts.record(season.league, "abandoned", acts.ITSELF, about=entry.player)
