from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.leagues.models import Member
from games.leagues.services import keeping, members, organisers, roster, rulings
from games.leagues.services.acts import By
from games.leagues.verbs import of_fixtures
from games.leagues.verbs.performing import Fields, Verb
from games.players.models import Pace

Status = Member.Status


def _heir(member: Member) -> Fields:
    who = _("Someone who has signed up since the season began, and has no result yet.")
    choices = members.possible_substitutes(member)
    return {"heir": forms.ModelChoiceField(choices, label=_("Substitute"), help_text=who)}


def _has_fixtures(member: Member) -> bool:
    entry = members.entry_of(member)
    return entry is not None and not entry.season.setup.ladder


def _taking_out(service: Callable[[Member, By], None]) -> Callable[[Member, By], list[str]]:
    def run(member: Member, by: By) -> list[str]:
        waiting = members.possible_substitutes(member)[:5] if _has_fixtures(member) else []
        names = ", ".join(map(str, waiting))
        service(member, by)
        warning = _("After this nobody can take over from them. “Substitute” would let: %s.")
        return [f"⚠ {warning % names}"] if names else []

    return run


def _organises(member: Member) -> bool:
    return member.player is not None and member.league.organisers.contains(member.player)


def _when(*statuses: str) -> Any:
    return lambda member: member.status in statuses


VERBS = (
    Verb(
        "approve",
        _("Admit"),
        _("They become a member, and enter a season in play only if it can still take them."),
        members.approve,
        _when(Status.PENDING, Status.SUSPENDED),
    ),
    Verb(
        "turn-down",
        _("Turn down"),
        _("They are not admitted, and may ask again."),
        members.withdraw,
        _when(Status.PENDING),
    ),
    Verb(
        "time",
        _("Give time"),
        _("Adds to their clock in each of their matches. The round's deadline does not move."),
        rulings.give_time_in_all,
        lambda member: rulings.running_fixtures(member).exclude(match__pace=Pace.OPEN).exists(),
        lambda member: {"hours": of_fixtures.hours_field()},
    ),
    Verb(
        "pause",
        _("Pause"),
        _("Stops the clocks of all their matches. The round's deadline does not move."),
        rulings.pause_all,
        lambda member: rulings.running_fixtures(member).filter(match__held=False).exists(),
    ),
    Verb(
        "resume",
        _("Resume"),
        _("Starts the clocks of all their matches again."),
        partial(rulings.pause_all, paused=False),
        lambda member: rulings.running_fixtures(member).filter(match__held=True).exists(),
    ),
    Verb(
        "deduct",
        _("Deduct points"),
        _("In the latest season. A negative number gives points back."),
        members.deduct,
        lambda member: (
            member.player
            and member.player.entries.filter(season=member.league.latest_played).exists()
        ),
        lambda member: {
            "points": forms.IntegerField(label=_("Points"), min_value=-999, max_value=999)
        },
        needs_reason=True,
    ),
    Verb(
        "substitute",
        # Translators: A verb: to put someone else in a member's place.
        _("Substitute"),
        _("Someone else takes over their points, their fixtures and the matches they are in."),
        members.substitute,
        _has_fixtures,
        _heir,
    ),
    Verb(
        "withdraw",
        # Translators: A verb: to take a member out of the league.
        _("Withdraw"),
        _("They leave the league and forfeit their open fixtures. They may sign up again."),
        _taking_out(members.withdraw),
        _when(Status.ACTIVE, Status.ASKED),
        needs_reason=True,
    ),
    Verb(
        "suspend",
        _("Suspend"),
        _("They are withdrawn, and cannot sign up again until you admit them."),
        _taking_out(members.suspend),
        _when(*members.BELONGING, Status.LEFT),
        needs_reason=True,
    ),
    Verb(
        "organiser",
        _("Make organiser"),
        _("They can do all that you can in this league."),
        organisers.add,
        lambda member: member.status == Status.ACTIVE and not _organises(member),
    ),
    Verb(
        "hand-over",
        _("Hand the league over"),
        _("They become its organiser, and you stop being one."),
        keeping.hand_over,
        _when(Status.ACTIVE),
    ),
    Verb(
        "not-organiser",
        _("Remove as organiser"),
        _("They lose the admin of this league, and stay a member."),
        lambda member, by: organisers.remove(member.league, by, member.player),
        _organises,
    ),
    Verb(
        "uninvite",
        _("Take back the invitation"),
        _("Its link stops working."),
        roster.uninvite,
        _when(Status.INVITED),
    ),
)
