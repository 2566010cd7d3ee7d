"""A league over the years: its name, its group, who runs it, its announcements and its end."""

from datetime import timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.refusal import Refusal
from games.leagues.models import Act, Fixture, League, Member, Season
from games.leagues.services import acts, organisers, seasons
from games.leagues.services.acts import By
from games.leagues.services.locking import lock
from games.matches.models import Match
from games.players.models import Group
from games.players.services import change, on_one_line, tidy

LONGEST_ANNOUNCEMENT = 1000
ANNOUNCEMENTS_A_DAY = 3


def rename(league: League, by: By, name: str) -> None:
    league = lock(league, by)
    if not 0 < len(name := tidy(name)) <= seasons.LONGEST_NAME:
        raise Refusal(
            ngettext(
                "Give it a name of up to %d letter.",
                "Give it a name of up to %d letters.",
                seasons.LONGEST_NAME,
            )
            % seasons.LONGEST_NAME,
            "long-name",
        )
    if name == league.name:
        raise Refusal(_("That is its name already."), "same-name")
    _require_unused_name(league, name)
    before = league.name
    change(league, name=name)
    matches = Fixture.objects.filter(round__season__league=league).values("match")
    Match.objects.filter(pk__in=matches).update(league_name=name)
    acts.record(league, "league-renamed", by, in_group=True, before=before, name=name)


def _require_unused_name(league: League, name: str) -> None:
    for organiser in [*league.organisers.all()] or (None,):
        organisers.require_unused_name(organiser, name, league.pk)


def can_be_linked(league: League) -> bool:
    return league.group is None or not league.group.reachable


def link(league: League, by: By, group: Group, topic: int | None = None) -> None:
    """Matches that are already running stay where they are."""
    league = lock(league, by)
    if not (by.account or by.is_admin(group)):
        raise Refusal(_("Only a group admin can bring a league into the group."), "not-admin")
    if not can_be_linked(league):
        raise Refusal(_("%s already has a home group.") % league, "has-group")
    if league.season:
        seasons.require_room(group, league.name)
    change(league, group=group, topic=topic, card=None)
    acts.record(
        league, "linked", by, league.organisers.exclude(pk=by.player.pk if by.player else 0)
    )


def hand_over(member: Member, by: By) -> None:
    """An organiser gives up their own part. The operator hands over for them all."""
    league = lock(member.league_id, by)
    heir = organisers.fit_to_organise(league, member)
    leaving = list(league.organisers.all()) if by.account else [by.player]
    if heir is None or leaving == [heir]:
        raise Refusal(_("Hand it over to another active member."), "unfit-organiser")
    told = [*league.organisers.all(), heir]
    league.organisers.remove(*filter(None, leaving))
    league.organisers.add(heir)
    others = [each for each in told if each != by.player]
    acts.record(league, "handed-over", by, others, in_group=True, about=heir)


def archive(league: League, by: By) -> None:
    league = lock(league, by)
    if season := league.seasons.filter(status=Season.Status.PLAYING).first():
        raise Refusal(_("Season %d is still in play.") % season.number, "in-play")
    coming = league.seasons.filter(status=Season.Status.SIGN_UP)
    if dated := coming.exclude(starts_at=None).first():
        acts.record(league, "sign-up-ended", by, season=dated.number)
    coming.delete()
    change(league, archived_at=timezone.now(), featured=False)
    acts.record(league, "archived", by, acts.everyone(league), in_group=True)


def reopen(league: League, by: By) -> None:
    league = lock(league, by, archived=True)
    if league.archived_at is None:
        raise Refusal(_("%s is not archived.") % league, "not-archived")
    _require_unused_name(league, league.name)
    change(league, archived_at=None)
    if by.player and not by.account:
        organisers.require_within_limit(by.player, more=0)
    acts.record(league, "reopened", by)


def announce(league: League, by: By, text: str) -> None:
    """The words are kept as the act's reason, and so are forgotten as reasons are."""
    league = lock(league, by)
    if len(text) > 2 * LONGEST_ANNOUNCEMENT or len(text := _tidied(text)) > LONGEST_ANNOUNCEMENT:
        raise Refusal(
            ngettext(
                "An announcement takes up to %(most)d character, and that one has %(count)d.",
                "An announcement takes up to %(most)d characters, and that one has %(count)d.",
                LONGEST_ANNOUNCEMENT,
            )
            % {"most": LONGEST_ANNOUNCEMENT, "count": len(text)},
            "long-announcement",
        )
    if not text:
        raise Refusal(_("Write what is to be announced."), "empty-announcement")
    _require_room(league, text)
    written = By(by.player, by.account, text, preview=by.preview)
    members = [each for each in acts.everyone(league) if each != by.player]
    acts.record(league, "announced", written, members, in_group=True)


def _tidied(text: str) -> str:
    """Line breaks stay, but not a gap that would push the chat off the screen."""
    rows = [on_one_line(row) for row in text.splitlines()]
    kept = [row for row, before in zip(rows, ["", *rows], strict=False) if row or before]
    return "\n".join(kept).strip()


def _require_room(league: League, text: str) -> None:
    day = timedelta(days=1)
    recent = Act.objects.filter(league=league, verb="announced", at__gt=timezone.now() - day)
    made = list(recent.order_by("pk"))
    if made and made[-1].reason == text:
        raise Refusal(_("That has just been announced."), "announced")
    if len(made) >= ANNOUNCEMENTS_A_DAY:
        raise Refusal(
            ngettext(
                "A league makes up to %(most)d announcement a day. The next can go in %(time)s.",
                "A league makes up to %(most)d announcements a day. The next can go in %(time)s.",
                ANNOUNCEMENTS_A_DAY,
            )
            % {"most": ANNOUNCEMENTS_A_DAY, "time": timeuntil(made[0].at + day)},
            "too-many-announcements",
        )
