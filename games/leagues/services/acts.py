"""A league's history: recording who did what and why, and telling those it concerns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common import locales
from games.leagues import dates, stages
from games.leagues.models import Act, Fixture, League, Member
from games.leagues.services import aliases
from games.notices.models import Kind, Priority
from games.notices.services import tell, tell_all
from games.players.models import Group, Player


@dataclass(frozen=True)
class By:
    """Who acts, and why. With neither a player nor an account, it is the league itself."""

    player: Player | None = None
    account: str = ""  # of the operator, who may do anything
    reason: str = ""
    is_admin: Callable[[Group], bool] = lambda _group: False  # only the chat can tell
    preview: bool = False  # it will be shown and undone, so it must not turn on hidden cards


ITSELF = By()


def record(
    league: League | None,
    verb: str,
    by: By,
    audience: Iterable[Player] = (),
    *,
    in_group: bool = False,
    about: Player | None = None,
    other: Player | None = None,
    fixture: Fixture | None = None,
    **said: object,
) -> Act:
    act = Act.objects.create(
        league=league,
        verb=verb,
        said=said,
        about=about,
        other=other,
        fixture=fixture,
        by=by.player,
        by_account=by.account,
        reason=by.reason,
    )
    if by.reason and not by.preview:
        aliases.note(act)
    if league is None:
        return act
    home = league.group.telegram_id if league.group else None
    addresses = [*(player.telegram_id for player in audience), home if in_group else None]
    tell_all(addresses, Kind.LEAGUE_ACT, league=league.pk, act=act.pk)
    if fixture is None:
        refresh_card(league)
    return act


def refresh_card(league: League) -> None:
    if league.group and league.card:
        home, edit = league.group.telegram_id, league.card
        tell(home, Kind.LEAGUE_CARD, priority=Priority.REFRESH, league=league.pk, edit=edit)


def everyone(league: League) -> list[Player]:
    active = {"memberships__league": league, "memberships__status": Member.Status.ACTIVE}
    return list(Player.objects.filter(**active))


def day(moment: datetime) -> str:
    """As an act stores it. `text` writes it in the reader's time zone."""
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def moment_of(act: Act) -> datetime | None:
    stored = act.said.get("day")
    return datetime.fromisoformat(stored.replace(" UTC", "Z")) if stored else None


def author(act: Act) -> str:
    return _name(act, act.by) or act.by_account


def text(act: Act, written: Callable[[datetime], str] = dates.written) -> str:
    texts = {
        "founded": _("The league is founded."),
        "set-up": _("The set-up for the next season is changed: %(changes)s."),
        "sign-up": _("Sign-up for season %(season)d is open."),
        "sign-up-until": _("Sign-up for season %(season)d is open. It starts on %(day)s."),
        "sign-up-ended": _("Season %(season)d is called off before its start."),
        "zone": _("The league's time zone is now %(zone)s."),
        "check-in": _("Check-in is open. Play starts on %(day)s, with whoever has checked in."),
        "night-off": _("Too few checked in, so this club night is off."),
        "night-missed": _("The bot was down at the start, so this club night is off."),
        "sat-out": _("%(about)s made no move, and is left out until they check in again."),
        "started": ngettext(
            "Season %(season)d has started, with %(player)d player.",
            "Season %(season)d has started, with %(players)d players.",
            act.said.get("players", 0),
        ),
        "not-started": _("Season %(season)d could not start by itself."),
        "closed": _("Season %(season)d is closed, with the results as they stand."),
        "review": _("The pairings of round %(round)d wait to be published."),
        "paired-again": _("The field has changed, so round %(round)d is paired afresh."),
        "time-all": _("%(about)s gets %(hours)d h more in each of their matches."),
        "paused-all": _("The matches of %(about)s are paused. The deadline does not move."),
        "resumed-all": _("The matches of %(about)s go on."),
        "abandoned": _("%(about)s stopped playing, and is asked before the next season."),
        "asked": _("%(about)s is asked to join."),
        "declined": _("%(about)s says no to joining."),
        "turned-down": _("%(about)s is not admitted."),
        "unasked": _("%(about)s is no longer asked to join."),
        "announced": _("An announcement is sent."),
        "league-renamed": _("The league “%(before)s” is now called “%(name)s”."),
        "linked": _("The league has a new home group."),
        "handed-over": _("The league is handed over to %(about)s."),
        "archived": _("The league is archived. Its results stay."),
        "reopened": _("The league is back from the archive."),
        "absent": _("%(about)s played no fixture and is signed out."),
        "swapped": _("%(about)s and %(other)s change places in round %(round)d."),
        "swapped-all": _("%(about)s and %(other)s change places in every round."),
        "published": _("Round %(round)d is published. Its deadline is %(day)s."),
        "ladder-open": _("The ladder is open until %(day)s."),
        "extended": _("The deadline of round %(round)d moves to %(day)s."),
        "round-closed": _("Round %(round)d is closed, with the results as they stand."),
        "time": _("%(about)s gets %(hours)d h more in %(fixture)s."),
        "paused": _("%(fixture)s is paused. The round's deadline does not move."),
        "resumed": _("%(fixture)s goes on."),
        "forfeit": _("%(about)s forfeits %(fixture)s."),
        "corrected": _("The result of %(fixture)s is now: %(places)s."),
        "void": _("%(fixture)s is void, and counts for nothing."),
        "deducted": _("Points deducted from %(about)s: %(points)d."),
        "restored": _("Points given back to %(about)s: %(points)d."),
        "applied": _("%(about)s asks to join."),
        "approved": _("%(about)s is admitted to the league."),
        "approved-later": _("%(about)s is admitted to the league, from its next season on."),
        "joined": _("%(about)s joins the league."),
        "left": _("%(about)s leaves the league."),
        "withdrawn": _("%(about)s is withdrawn from the league, and forfeits any open fixtures."),
        "suspended": _("%(about)s is suspended from the league."),
        "substituted": _("%(other)s takes over the points, fixtures and seats of %(about)s."),
        "organiser": _("%(about)s is now an organiser."),
        "public": _("The league's pages, with its players' names and matches, are now public."),
        "unlisted": _("The league's pages are unlisted, at a new address."),
        "roster": _("A roster is imported. Invitations: %(invited)d."),
        "uninvited": _("An invitation is taken back."),
        "reapplied": _("%(about)s was suspended, had their data erased, and asks to join again."),
        "not-organiser": _("%(about)s is no longer an organiser."),
        "inherited": _("The league has lost its last organiser, so %(about)s takes over."),
        "orphaned": _("The league has no organiser left."),
        "put-out": _("%(about)s was removed from the league's group, and so leaves the league."),
        "last-season": _(
            "%(about)s was removed from the league's group, and leaves after this season."
        ),
        "taken-back": _(
            "%(about)s becomes a substitute, so their own fixture against %(other)s is cancelled."
        ),
        "champion": _("Season %(season)d is now won by %(champions)s."),
        "no-champion": _("Season %(season)d now has no champion."),
        "featured": _("The league is listed on this site's front page."),
        "unfeatured": _("The league is no longer listed on this site's front page."),
        "cancelled": _("The operator of this bot has cancelled match %(match)s."),
        "banned": _("%(about)s is banned from the bot."),
        "ban-lifted": _("The ban on %(about)s is lifted."),
        "renamed": _("The name of %(about)s is set by the operator."),
        "unrenamed": _("The name of %(about)s follows Telegram again."),
        "noted": _("A private note on %(about)s."),
        "messaged": _("A message to %(about)s."),
        "exported": _("The data of %(about)s is downloaded."),
        "erased": _("A player's data is erased at their request."),
        "updates-retried": _("Updates queued again: %(count)d."),
        "notices-retried": _("Notices queued again: %(count)d."),
        "account-added": _("The admin account %(account)s is made."),
        "account-changed": _("The admin account %(account)s is changed."),
        "account-deleted": _("The admin account %(account)s is deleted."),
        "logged": _("The operator acted on the account of %(about)s."),
        "merged": _("An earlier account is merged into that of %(about)s."),
    }
    if act.league_id:
        texts["banned"] = _("%(about)s is taken out of the league by a ban from the bot.")
    if stage := stages.name(act.said.get("to_go")):
        texts |= stages.history()
    moment = moment_of(act)
    return texts[act.verb] % {
        **act.said,
        "day": written(moment) if moment else "",
        "stage": locales.capitalised(stage),
        "about": _name(act, act.about),
        "other": _name(act, act.other),
        "fixture": _fixture(act) or _("a cancelled fixture"),
        "places": _places(act),
        "champions": _champions(act),
    }


def _name(act: Act, player: Player | None) -> str:
    if player is None:
        return ""
    return act.league.name_of(player) if act.league else str(player)


def _fixture(act: Act) -> str:
    sides = act.fixture.sides if act.fixture else []
    return " – ".join(" & ".join(_name(act, each.player) for each in side) for side in sides)


def _places(act: Act) -> str:
    """They are stored by seat."""
    if act.fixture is None or "places" not in act.said:
        return ""
    numbers = map(int, act.said["places"].split(" – "))
    seated = zip(numbers, act.fixture.participants.all(), strict=True)
    ranked = sorted(seated, key=lambda pair: pair[0])
    return ", ".join(f"{number}. {_name(act, part.player)}" for number, part in ranked)


def _champions(act: Act) -> str:
    if "entries" not in act.said:
        return ""
    players = Player.objects.filter(entries__in=act.said["entries"]).order_by("pk")
    return " & ".join(_name(act, player) for player in players)
