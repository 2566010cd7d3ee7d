"""Who runs a league."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal
from games.leagues.models import Act, League, Member, Season
from games.leagues.services import acts
from games.leagues.services.acts import By
from games.leagues.services.locking import lock
from games.players import fingerprints
from games.players.models import Player

MOST_LEAGUES = 10
COUNTED_IN_ARCHIVE = timedelta(days=30)  # or founding and archiving would have no limit


def leagues_counted(player: Player) -> int:
    """Those that they run or founded, also before a /forgetme, less any long archived."""
    founders = [player, *fingerprints.former_selves(player.telegram_id)]
    founded = Act.objects.filter(verb="founded", by__in=founders).values("league")
    theirs = League.objects.filter(Q(pk__in=founded) | Q(pk__in=player.organises.all()))
    return theirs.exclude(archived_at__lt=timezone.now() - COUNTED_IN_ARCHIVE).count()


def require_within_limit(player: Player, *, more: int = 1) -> None:
    if leagues_counted(player) + more > MOST_LEAGUES:
        raise Refusal(
            ngettext(
                "You have founded or organise %d league, which is the most.",
                "You have founded or organise %d leagues, which is the most.",
                MOST_LEAGUES,
            )
            % MOST_LEAGUES,
            "too-many-leagues",
        )


def require_unused_name(organiser: Player | None, name: str, apart_from: int = 0) -> None:
    """Among their leagues that are going; for the operator, among those with no organiser."""
    going = Season.objects.filter(ended_at=None).values("league")
    theirs = League.objects.filter(organisers=organiser, pk__in=going).exclude(pk=apart_from)
    if name.casefold() in map(str.casefold, theirs.values_list("name", flat=True)):
        raise Refusal(
            _("There is already a league called “%s”. Give one of the two another name.") % name,
            "name-taken",
        )


def fit_to_organise(league: League, member: Member) -> Player | None:
    active = league.active_members.filter(pk=member.pk)
    return Player.objects.filter(memberships__in=active).first()


def add(member: Member, by: By) -> None:
    league = lock(member.league_id, by)
    player = fit_to_organise(league, member)
    if player is None or league.organisers.contains(player):
        raise Refusal(
            _("Only an active member who is not an organiser yet can be made one."),
            "unfit-organiser",
        )
    league.organisers.add(player)
    acts.record(league, "organiser", by, league.organisers.all(), about=player)


def remove(league: League, by: By, player: Player) -> None:
    league = lock(league, by)
    if not league.organisers.contains(player):
        raise Refusal(_("%s is not an organiser.") % league.name_of(player), "unknown-organiser")
    if league.organisers.count() == 1:
        raise Refusal(
            _("A league needs an organiser. Make someone else one first."), "last-organiser"
        )
    step_down(league, player, by)


def successor(league: League, leaver: Player) -> Player | None:
    """The member of longest standing who can be reached."""
    fit = league.active_members.filter(leaving=False, player__reach=Player.Reach.OPEN)
    member = fit.exclude(player=leaver).select_related("player").order_by("pk").first()
    return member.player if member else None


def step_down(league: League, player: Player, by: By) -> None:
    """The last organiser hands over to a member. The caller holds the lock."""
    before = list(league.organisers.all())
    if player not in before:
        return
    league.organisers.remove(player)
    acts.record(league, "not-organiser", by, before, about=player)
    if len(before) > 1:
        return
    if heir := successor(league, player):
        league.organisers.add(heir)
        acts.record(league, "inherited", acts.ITSELF, [heir], in_group=True, about=heir)
    else:
        acts.record(league, "orphaned", acts.ITSELF)
