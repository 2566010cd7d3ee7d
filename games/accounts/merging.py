"""Moving everything of a lost account to the same person's new one."""

from django.db.models import ManyToOneRel, Q
from django.utils.translation import gettext as _

from games.accounts import contacts, signing_in
from games.accounts.services import record
from games.common.refusal import Refusal
from games.leagues.models import League, Member, Season
from games.leagues.scoring import ratings
from games.leagues.services import acts, aliases, organisers
from games.leagues.services.acts import By
from games.leagues.services.locking import lock, require_operator
from games.matches import news, queries
from games.matches.locking import lock_each
from games.matches.models import Match
from games.notices.models import Kind
from games.notices.services import tell
from games.players.models import Player

# Of two memberships of one league, the earlier status here is kept.
_WEIGHT = ("suspended", "active", "pending", "asked", "left")


def merge(lost: Player, by: By, heir: Player) -> None:
    require_operator(by)
    theirs = Q(pk__in=lost.memberships.values("league")) | Q(pk__in=lost.organises.all())
    leagues = [
        lock(each, by, archived=True) for each in League.objects.filter(theirs).order_by("pk")
    ]
    lock_each(queries.under_way(lost))
    _require_apart(lost, heir)
    aliases.keep(lost)
    for old in lost.memberships.all():
        for kept in heir.memberships.filter(league=old.league_id):
            kept.status = min(kept.status, old.status, key=_WEIGHT.index)
            kept.listed_as = kept.listed_as or old.listed_as
            kept.save()
            old.delete()
    heir.organises.add(*lost.organises.all())
    lost.organises.clear()
    signing_in.shut_out(lost)
    contacts.drop_doubles(lost, heir)
    for relation in Player._meta.get_fields(include_hidden=True):
        # What an account has just one of, such as its private chat, goes with it.
        if isinstance(relation, ManyToOneRel) and not relation.one_to_one:
            rows = relation.related_model._base_manager.filter(**{relation.field.name: lost})
            rows.update(**{relation.field.name: heir})
    lost.delete()
    for league in leagues:
        ratings.rate_afresh(league)
        acts.record(league, "merged", by, league.organisers.exclude(pk=heir.pk), about=heir)
        if league.members.filter(player=heir, status=Member.Status.SUSPENDED).exists():
            organisers.step_down(league, heir, acts.ITSELF)
    record(heir, by, "merged", Kind.MERGED)
    for match in queries.running(heir):
        tell(heir.telegram_id, Kind.HAND, match.pk)
        news.show_table(match)


def _require_apart(lost: Player, heir: Player) -> None:
    if lost == heir or heir.reach != Player.Reach.OPEN or heir.banned:
        raise Refusal(
            _("The new account must be another one, not banned, with its private chat open."),
            "unfit-heir",
        )
    if lost.banned:
        raise Refusal(
            _("Lift the ban on the old account first, or the merge would end it."), "banned-account"
        )
    if shared := Match.objects.filter(seats__player=lost).filter(seats__player=heir).first():
        raise Refusal(
            _("Both have a seat in match %s, and one person cannot have two.") % shared,
            "shared-match",
        )

    def seasons(player: Player) -> set[Season]:
        entered = Q(entries__player=player) | Q(entries__participants__player=player)
        return set(Season.objects.filter(entered))

    if both := seasons(lost) & seasons(heir):
        raise Refusal(
            _("Both are entered in %s, and nobody can be entered twice.") % both.pop(),
            "shared-season",
        )
