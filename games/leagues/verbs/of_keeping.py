"""Verbs for a league over the years, whatever its season is doing."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from games.leagues.models import League, Season
from games.leagues.services import keeping, seasons
from games.leagues.verbs.performing import Fields, Verb
from games.players.models import Group


def _announcement(league: League) -> Fields:
    box = forms.Textarea({"rows": 6, "maxlength": keeping.LONGEST_ANNOUNCEMENT})
    return {"text": forms.CharField(label=_("Announcement"), widget=box)}


def _name(league: League) -> Fields:
    box = forms.TextInput({"class": "vTextField", "maxlength": seasons.LONGEST_NAME})
    return {
        "name": forms.CharField(
            label=pgettext("of a league", "Name"), initial=league.name, widget=box
        )
    }


def _group(league: League) -> Fields:
    groups = Group.objects.filter(reachable=True).order_by("title", "pk")
    return {"group": forms.ModelChoiceField(groups, label=_("Home group"))}


ANNOUNCE = Verb(
    "announce",
    _("Announce"),
    _("Every member gets your words from the bot, and so does the home group."),
    keeping.announce,
    fields=_announcement,
    takes_reason=False,
)
RENAME = Verb("rename", _("Rename"), _("Its links stay the same."), keeping.rename, fields=_name)
ARCHIVE = Verb(
    "archive",
    # Translators: A verb.
    _("Archive"),
    _("It stops, and leaves the lists in the chat. Its results and pages stay."),
    keeping.archive,
    lambda league: not league.seasons.filter(status=Season.Status.PLAYING).exists(),
)
REOPEN = Verb(
    "reopen",
    _("Reopen"),
    _("It comes back from the archive with its members. You start the next season."),
    keeping.reopen,
    lambda league: league.archived_at,
    in_archive=True,
)
VERBS = (
    ANNOUNCE,
    RENAME,
    # Only the chat can tell that an organiser is an admin of the group.
    Verb(
        "link",
        _("Link it to a group"),
        _("The group gets its news from now on."),
        keeping.link,
        keeping.can_be_linked,
        _group,
        operator_only=True,
    ),
    ARCHIVE,
    REOPEN,
)
