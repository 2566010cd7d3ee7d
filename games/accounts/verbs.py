"""What the operator can do to a player's account."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.accounts import merging, services
from games.leagues.admin.choosing import PeopleSearch
from games.leagues.services.acts import By
from games.leagues.verbs import Verb
from games.players.models import Player


def _heir_field(lost: Player) -> forms.Field:
    others = Player.objects.filter(telegram_id__isnull=False).exclude(pk=lost.pk)
    return forms.ModelChoiceField(
        others,
        to_field_name="telegram_id",
        widget=PeopleSearch(others, several=False, key="telegram_id", by_id=True),
        label=_("The new account"),
    )


def _merge(lost: Player, by: By, heir: Player) -> list[str]:
    said = {"lost": lost, "heir": heir, "seats": lost.seats.count()}
    told = _("%(heir)s gets all that was %(lost)s's. Seats in matches: %(seats)d.") % said
    merging.merge(lost, by, heir)
    return [told]


VERBS = (
    Verb(
        "rename",
        _("Rename"),
        _("The name no longer follows Telegram. Leave it empty to have it follow again."),
        services.rename,
        lambda player: player.telegram_id,
        fields=lambda player: {
            "name": forms.CharField(max_length=130, required=False, initial=player.name)
        },
    ),
    Verb(
        "merge",
        _("Merge into a new account"),
        _("This account's seats, results and leagues go to the new one, and it is deleted."),
        _merge,
        fields=lambda player: {"heir": _heir_field(player)},
    ),
    Verb(
        "ban",
        _("Ban from the bot"),
        _(
            "They are resigned from their matches and withdrawn from their leagues, and are told. "
            "Lifting the ban does not give the seats back."
        ),
        services.ban,
        lambda player: player.telegram_id and not player.banned,
    ),
    Verb(
        "lift-ban",
        _("Lift the ban"),
        _("They can use the bot again."),
        services.lift_ban,
        lambda player: player.banned,
    ),
)
