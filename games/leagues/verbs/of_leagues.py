from dataclasses import replace
from functools import partial

from django import forms
from django.utils.translation import gettext_lazy as _

from games.leagues.models import League, Season
from games.leagues.services import organisers, roster, seasons
from games.leagues.services.acts import By
from games.leagues.sheets import Roster
from games.leagues.verbs import setup_form
from games.leagues.verbs.performing import Fields, Verb, moment_field


def in_play(league: League) -> bool:
    return league.seasons.filter(status=Season.Status.PLAYING).exists()


def _start(league: League, by: By) -> list[str]:
    outlook = setup_form.outlook(league)
    seasons.start(league, by)
    return outlook


def _organiser(league: League) -> Fields:
    choice = forms.ModelChoiceField(league.organisers.order_by("pk"), label=_("Organiser"))
    choice.label_from_instance = league.name_of  # type: ignore[method-assign,assignment]
    return {"player": choice}


def importing(listed: Roster) -> Verb:
    def run(league: League, by: By) -> list[str]:
        return [*listed.remarks, *roster.invite(league, by, listed.entrants)]

    return Verb("roster", _("Import a roster"), "", run)


START = Verb(
    "start",
    _("Start the season"),
    _("Enters every active member, and draws the fixtures."),
    _start,
    lambda league: not in_play(league),
    group_admins=True,
)
CLOSE = Verb(
    "close",
    _("Close the season"),
    _("Open fixtures are decided as they stand, and later rounds are dropped."),
    seasons.close,
    lambda league: league.season,
    group_admins=True,
)
VERBS = (
    Verb(
        "set-up",
        _("Change the set-up"),
        _("This is for the next season. One in play keeps the set-up that it started with."),
        setup_form.save,
        fields=setup_form.fields,
        group_admins=True,
    ),
    Verb(
        "sign-up",
        _("Open sign-up"),
        _("Announces the next season. Members are in it unless they leave."),
        seasons.open_sign_up,
        lambda league: not in_play(league),
        lambda league: {"starts_at": moment_field(_("Start by itself on"), required=False)},
    ),
    START,
    replace(CLOSE, applies=in_play),
    Verb(
        "public",
        _("Make it public"),
        _("Its pages are open to search engines, and the operator can list it on this site."),
        partial(seasons.set_public, public=True),
        lambda league: not league.public,
    ),
    Verb(
        "unlist",
        _("Unlist it"),
        _("Only those who get the new address from the bot can open its pages."),
        partial(seasons.set_public, public=False),
        lambda league: league.public,
    ),
    Verb(
        "feature",
        _("Put it on the front page"),
        _("Everyone who opens this site sees its name."),
        partial(seasons.set_featured, featured=True),
        lambda league: league.public and not league.featured,
        operator_only=True,
    ),
    Verb(
        "unfeature",
        _("Take it off the front page"),
        _("Its pages stay public."),
        partial(seasons.set_featured, featured=False),
        lambda league: league.featured,
        operator_only=True,
    ),
    Verb(
        "remove-organiser",
        _("Remove an organiser"),
        _("They lose the admin of this league. If they are a member, they stay one."),
        organisers.remove,
        lambda league: league.organisers.count() > 1,
        _organiser,
    ),
)
