import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.common.refusal import Refusal
from games.leagues.models import Confirmation, League
from games.leagues.services.acts import By
from games.leagues.services.locking import lock, require_operator
from games.leagues.verbs.consequences import Watch, history_since, last_act
from games.players import zones

Fields = dict[str, forms.Field]
Values = Mapping[str, Any] | None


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
    in_archive: bool = False  # the others cannot be done to an archived league
    takes_reason: bool = True
    needs_reason: bool = False  # as it costs someone something
    own_words: bool = False  # what `run` gives is shown in place of the history's lines

    def form(self, row: Model, values: Values) -> forms.Form:
        form = forms.Form(values)
        form.fields.update(self.fields(row))
        return form

    def fits(self, row: Model) -> bool:
        league = league_of(row)
        return bool((self.in_archive or not (league and league.archived_at)) and self.applies(row))

    def has_choices(self, row: Model) -> bool:
        """There is no point in offering a substitute when nobody could be one."""
        choices = (getattr(field, "queryset", None) for field in self.fields(row).values())
        return all(each.exists() for each in choices if each is not None)

    def require_applies(self, row: Model | None) -> None:
        if row is None or not self.fits(row):
            raise Refusal(_("“%s” cannot be done here now.") % self.label, "does-not-apply")


@dataclass(frozen=True)
class Preview:
    lines: list[str]
    stakes: str  # a digest that stays the same for as long as the lines hold


class Outdated(Refusal):
    def __init__(self) -> None:
        text = _("Things have changed since that preview, so nothing was done. Look it over again.")
        super().__init__(str(text), "outdated")


@transaction.atomic
def preview(verb: Verb, row: Model, by: By, values: Values = None) -> Preview:
    """Really does it, so that it cannot be wrong, and undoes it."""
    league = _authorise(verb, row, by)
    row, cleaned = _checked(verb, row, values)
    watch, since = Watch(row), last_act()
    own = _run(verb, row, replace(by, preview=True), cleaned)
    history = [] if verb.own_words else history_since(since, league)
    lines = [*history, *own, *(line for line in watch.consequences() if line not in history)]
    shown = Preview(lines, digest(own, watch.stakes(since)))
    transaction.set_rollback(True)
    return shown


@transaction.atomic
def perform(
    verb: Verb,
    row: Model,
    by: By,
    values: Values = None,
    *,
    confirmation: str = "",
    stakes: str = "",
) -> list[str]:
    """Gives what was done. With a preview's stakes, it is done only if that preview still holds."""
    league = _authorise(verb, row, by)
    if confirmation and not Confirmation.objects.get_or_create(digest=confirmation)[1]:
        raise AlreadyDone
    if stakes and preview(verb, row, by, values).stakes != stakes:
        raise Outdated
    row, cleaned = _checked(verb, row, values)
    since = last_act()
    own = _run(verb, row, by, cleaned)
    return own if verb.own_words else [*history_since(since, league), *own]


def _authorise(verb: Verb, row: Model, by: By) -> League | None:
    """Gives the row's league, locked."""
    league = league_of(row)
    if verb.operator_only or league is None:
        require_operator(by)
    return league and lock(league, by, group_admins=verb.group_admins, archived=verb.in_archive)


def league_of(row: Model) -> League | None:
    return row if isinstance(row, League) else getattr(row, "league", None)


def _checked(verb: Verb, row: Model, values: Values) -> tuple[Model, dict[str, Any]]:
    """The row as it is now, and the values as its form reads them."""
    fresh = type(row)._default_manager.filter(pk=row.pk).first()
    verb.require_applies(fresh)
    assert fresh is not None
    form = verb.form(fresh, values or {})
    if not form.is_valid():
        said = " ".join(str(each) for errors in form.errors.values() for each in errors)
        raise Refusal(said, "bad-form")
    return fresh, form.cleaned_data


def _run(verb: Verb, row: Model, by: By, values: dict[str, Any]) -> list[str]:
    shown = verb.run(row, by, **values)
    return shown if isinstance(shown, list) else []


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def require_unused(confirmation: str) -> None:
    if Confirmation.objects.filter(digest=confirmation).exists():
        raise AlreadyDone


def moment_field(label: Any, *, required: bool = True) -> forms.Field:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    help_text = _("Time zone: %s.") % zones.shown(timezone.get_current_timezone_name())
    return forms.DateTimeField(label=label, required=required, widget=widget, help_text=help_text)
