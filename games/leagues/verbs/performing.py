from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Model
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.common.refusal import Refusal
from games.leagues.models import Confirmation, League
from games.leagues.services.acts import By
from games.leagues.services.locking import lock, require_operator
from games.leagues.verbs.consequences import Watch, history_since, last_act

Fields = dict[str, forms.Field]


class AlreadyDone(Refusal):
    def __init__(self) -> None:
        super().__init__(str(_("That was already done, and is not done twice.")), "already-done")


@dataclass(frozen=True)
class Verb:
    slug: str
    label: str | Promise
    explains: str | Promise
    # Called with the row, a `By` and the fields' values. A list that it gives is shown too.
    run: Callable[..., object]
    applies: Callable[[Any], object] = lambda row: True
    fields: Callable[[Any], Fields] = lambda row: {}
    group_admins: bool = False  # whether they may, as well as the organisers
    operator_only: bool = False

    def form(self, row: Model, values: Mapping[str, Any] | None) -> forms.Form:
        form = forms.Form(values)
        form.fields.update(self.fields(row))
        return form

    def require_applies(self, row: Model | None) -> None:
        if row is None or not self.applies(row):
            raise Refusal(_("“%s” cannot be done here now.") % self.label, "does-not-apply")


@transaction.atomic
def perform(
    verb: Verb,
    row: Model,
    by: By,
    values: Mapping[str, Any] | None = None,
    *,
    preview: bool = False,
    confirmation: str = "",
) -> list[str]:
    """Gives what was done. A preview really does it, so that it cannot be wrong, and undoes it."""
    league = row if isinstance(row, League) else getattr(row, "league", None)
    if league:
        league = lock(league, by, group_admins=verb.group_admins)
    if verb.operator_only or league is None:
        require_operator(by)
    if confirmation and not Confirmation.objects.get_or_create(digest=confirmation)[1]:
        raise AlreadyDone
    fresh = type(row)._default_manager.filter(pk=row.pk).first()
    verb.require_applies(fresh)
    assert fresh is not None
    form = verb.form(fresh, values or {})
    if not form.is_valid():
        raise Refusal(
            " ".join(str(each) for errors in form.errors.values() for each in errors), "bad-form"
        )
    watch, since = Watch(fresh) if preview else None, last_act()
    shown = verb.run(fresh, replace(by, preview=preview), **form.cleaned_data)
    lines = [*history_since(since, league), *(shown if isinstance(shown, list) else [])]
    if watch:
        lines += watch.consequences()
    transaction.set_rollback(preview)
    return lines


def require_unused(confirmation: str) -> None:
    if Confirmation.objects.filter(digest=confirmation).exists():
        raise AlreadyDone


def moment_field(label: Any, *, required: bool = True) -> forms.Field:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(
        label=label, required=required, widget=widget, help_text=_("In UTC.")
    )
