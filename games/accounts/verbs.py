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


def _rename(player: Player, by: By, name: str) -> list[str]:
    """The history keeps no former name, so only this can say it."""
    before = str(player)
    services.rename(player, by, name)
    player.refresh_from_db()
    if not player.renamed:
        return [_("The name of %(about)s follows Telegram again.") % {"about": player}]
    return [_("%(before)s is renamed to %(name)s.") % {"before": before, "name": player}]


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
        _rename,
        lambda player: player.telegram_id,
        fields=lambda player: {
            "name": forms.CharField(
                label=_("Name"), max_length=130, required=False, initial=player.name
            )
        },
        own_words=True,
    ),
    Verb(
        "merge",
        _("Merge into a new account"),
        _("This account's seats, results and leagues go to the new one, and it is deleted."),
        _merge,
        fields=lambda player: {"heir": _heir_field(player)},
        needs_reason=True,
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
        needs_reason=True,
    ),
    Verb(
        "lift-ban",
        _("Lift the ban"),
        _("They can use the bot again."),
        services.lift_ban,
        lambda player: player.banned,
    ),
)
