"""A league's history: recording who did what and why, and telling those it concerns."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from games.leagues.models import Act, Fixture, League, Member
from games.notices.kinds import Kind
from games.notices.services import tell
from games.players.models import Player


@dataclass(frozen=True)
class By:
    """Who acts, and why. With neither a player nor an account, it is the league itself."""

    player: Player | None = None
    account: str = ""
    reason: str = ""


ITSELF = By()


def record(
    league: League,
    verb: str,
    by: By,
    audience: Iterable[Player] = (),
    *,
    in_group: bool = False,
    about: Player | None = None,
    other: Player | None = None,
    fixture: Fixture | None = None,
    **said: object,
) -> None:
    act = league.acts.create(
        verb=verb,
        said=said,
        about=about,
        other=other,
        fixture=fixture,
        by=by.player,
        by_account=by.account,
        reason=by.reason,
    )
    addresses = [player.telegram_id for player in audience]
    if in_group and league.group:
        addresses.append(league.group.telegram_id)
    for address in dict.fromkeys(addresses):
        tell(address, Kind.LEAGUE_ACT, league=league.pk, act=act.pk)


def everyone(league: League) -> list[Player]:
    active = {"memberships__league": league, "memberships__status": Member.Status.ACTIVE}
    return list(Player.objects.filter(**active))


def day(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"


def author(act: Act) -> str:
    return str(act.by or act.by_account)


def text(act: Act) -> str:
    texts = {
        "founded": _("The league is founded."),
        "set-up": _("The set-up for the next season is changed: %(changes)s."),
        "sign-up": _("Sign-up for season %(season)d is open."),
        "sign-up-until": _("Sign-up for season %(season)d is open. It starts on %(day)s."),
        "sign-up-ended": _("Season %(season)d is called off before its start."),
        "started": _("Season %(season)d has started, with %(players)d players."),
        "not-started": _("Season %(season)d could not start by itself. /league start shows why."),
        "closed": _("Season %(season)d is closed, with the results as they stand."),
        "review": _("The pairings of round %(round)d wait to be published in the /admin."),
        "paired-again": _("The field has changed, so round %(round)d is paired afresh."),
        "absent": _("%(about)s played no fixture and is signed out. To come back: /league join"),
        "swapped": _("%(about)s and %(other)s change places in round %(round)d."),
        "published": _("Round %(round)d is published. Its deadline is %(day)s."),
        "ladder-open": _("The ladder is open until %(day)s."),
        "extended": _("The deadline of round %(round)d moves to %(day)s."),
        "round-closed": _("Round %(round)d is closed, with the results as they stand."),
        "time": _("%(about)s gets %(hours)d h more in %(fixture)s."),
        "paused": _("%(fixture)s is paused. The round's deadline does not move."),
        "resumed": _("%(fixture)s goes on."),
        "forfeit": _("%(about)s forfeits %(fixture)s."),
        "corrected": _("The places in %(fixture)s are now %(places)s."),
        "void": _("%(fixture)s is void, and counts for nothing."),
        "deducted": _("Points deducted from %(about)s: %(points)d."),
        "restored": _("Points given back to %(about)s: %(points)d."),
        "applied": _("%(about)s asks to join. Answer in the /admin."),
        "approved": _("%(about)s is admitted to the league."),
        "joined": _("%(about)s joins the league."),
        "left": _("%(about)s leaves the league."),
        "withdrawn": _("%(about)s is withdrawn from the league, and forfeits any open fixtures."),
        "suspended": _("%(about)s is suspended from the league."),
        "substituted": _("%(other)s takes over the points, fixtures and seats of %(about)s."),
        "organiser": _("%(about)s is now an organiser, and can send the bot /admin."),
        "public": _("The league's pages, with its players' names and matches, are now public."),
        "unlisted": _("The league's pages are unlisted, at a new address."),
        "roster": _("A roster is imported. Invitations: %(invited)d."),
        "uninvited": _("An invitation is taken back."),
    }
    return texts[act.verb] % {
        **act.said,
        "about": act.about,
        "other": act.other,
        "fixture": act.fixture,
    }
