from django import forms
from django.db.models import Count
from django.utils.translation import gettext_lazy as _

from games.leagues.models import Entry, Fixture, Outcome, Round
from games.leagues.services import rounds, runner
from games.leagues.services.acts import By
from games.leagues.setup import Format
from games.leagues.verbs.performing import Fields, Verb, moment_field


def _two_players(draft: Round) -> Fields:
    entries = draft.season.entries.filter(withdrawn=False).select_related("player")
    entries = entries.order_by("player__name")
    return {
        "first": forms.ModelChoiceField(entries, label=_("This player")),
        "second": forms.ModelChoiceField(entries, label=_("and this one")),
    }


def _swap(draft: Round, by: By, first: Entry, second: Entry) -> list[str]:
    rounds.swap(draft, by, first, second)
    lines = []
    for fixture in draft.fixtures.filter(participants__entry__in=(first, second)).distinct():
        lines.append(str(fixture))
        if draft.season.setup.format == Format.SWISS and not draft.knockout and _repeats(fixture):
            lines.append("⚠ " + _("That repeats a meeting or a bye of this season."))
    return lines


def _repeats(fixture: Fixture) -> bool:
    entries = list(fixture.participants.values_list("entry", flat=True))
    earlier = Fixture.objects.filter(participants__entry__in=entries).exclude(round=fixture.round)
    if len(entries) == 1:
        return earlier.filter(outcome=Outcome.BYE).exists()
    return earlier.annotate(met=Count("participants")).filter(met__gt=1).exists()


def _is_open(each: Round) -> bool:
    return each.status == Round.Status.OPEN


VERBS = (
    Verb(
        "swap",
        _("Adjust the pairings"),
        _("Two players change places throughout this round; in a round robin, in every round."),
        _swap,
        rounds.can_be_adjusted,
        _two_players,
    ),
    Verb(
        "publish",
        _("Publish"),
        _("Starts the round's days, and deals its fixtures."),
        rounds.publish,
        lambda each: each.status == Round.Status.DRAFT and each.season.current_round == each,
    ),
    Verb(
        "extend",
        _("Extend the deadline"),
        _("Players' clocks stay as they are."),
        rounds.extend,
        _is_open,
        lambda each: {"deadline": moment_field(_("New deadline"))},
    ),
    Verb(
        "close",
        _("Close the round"),
        _("Fixtures still open are decided as at the deadline."),
        runner.close_round,
        _is_open,
    ),
)
