"""Who runs a league."""

from django.db.models import Q
from django.utils.translation import gettext as _

from games.common.refusal import Refusal
from games.leagues.models import Act, League, Member
from games.leagues.services import acts
from games.leagues.services.acts import By
from games.leagues.services.locking import lock
from games.players import fingerprints
from games.players.models import Player

MOST_LEAGUES = 10


def leagues_counted(player: Player) -> int:
    """Those that they run or founded, also before a /forgetme."""
    founders = [player, *fingerprints.former_selves(player.telegram_id)]
    founded = Act.objects.filter(verb="founded", by__in=founders).values("league")
    return League.objects.filter(Q(pk__in=founded) | Q(pk__in=player.organises.all())).count()


def add(member: Member, by: By) -> None:
    league = lock(member.league_id, by)
    active = league.active_members.filter(pk=member.pk)
    player = Player.objects.filter(memberships__in=active).first()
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
