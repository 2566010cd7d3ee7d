"""The verbs that only the admin has: adding people, writing about or to one, and many at once."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.common.refusal import Refusal
from games.leagues.admin.choosing import PeopleSearch
from games.leagues.models import League, Member
from games.leagues.services import asking, remarks
from games.leagues.services.acts import By
from games.leagues.verbs import Fields, Verb
from games.players.models import Player


def adding(reader: By) -> Verb:
    def fields(league: League) -> Fields:
        people = asking.candidates(reader, league)
        search = PeopleSearch(people, several=True, key="pk", by_id=bool(reader.account))
        errors = {
            "required": _("Tick at least one person."),
            "invalid_choice": _("One of those can no longer be added."),
        }
        field = forms.ModelMultipleChoiceField(
            people, label=_("People"), widget=search, error_messages=errors
        )
        return {"players": field}

    return Verb(
        "add",
        _("Add people"),
        _("The bot asks each, who accepts with a tap. You find those of your leagues and group."),
        lambda league, by, players: asking.ask(league, by, list(players.order_by("pk"))),
        fields=fields,
        takes_reason=False,
    )


def remarking(whom: Callable[[Any], tuple[League | None, Player | None]]) -> tuple[Verb, Verb]:
    """A note and a message, for rows from which `whom` gets the league and the person."""

    def run(service: Callable[..., None]) -> Callable[..., None]:
        return lambda row, by, text: service(whom(row)[0], by, whom(row)[1], text)

    def text(label: Any) -> Callable[[Any], Fields]:
        box = forms.Textarea({"rows": 4})
        return lambda row: {"text": _Lines(label=label, max_length=remarks.LONGEST, widget=box)}

    note = Verb(
        "note",
        _("Add a note"),
        _("It goes into the history. They are not told, but it is in their data if they ask."),
        run(remarks.note),
        lambda row: getattr(whom(row)[1], "telegram_id", None),
        text(_("Private note")),
        takes_reason=False,
    )
    message = Verb(
        "message",
        _("Send a message"),
        _("The bot passes on your words as plain text. They cannot answer through it."),
        run(remarks.message),
        lambda row: getattr(whom(row)[1], "reach", None) == Player.Reach.OPEN,
        text(_("Message")),
        takes_reason=False,
    )
    return note, message


class _Lines(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        """A browser counts a line break as one character, and sends two."""
        return super().to_python(value and value.replace("\r\n", "\n"))


def for_each(verb: Verb, members: list[Member]) -> Verb:
    """A member's verb as one of the league's, so that it has one preview and is done whole."""

    def run(league: League, by: By) -> list[str]:
        lines, passed_over = [], []
        chosen = league.members.filter(pk__in=[each.pk for each in members]).order_by("pk")
        for pk in (found := list(chosen.values_list("pk", flat=True))):
            # Read one by one: what is done to one can change the next.
            member = Member.objects.select_related("player").get(pk=pk)
            member.league = league
            if not verb.fits(member):
                passed_over.append(str(member))
            elif isinstance(warnings := verb.run(member, by), list):
                lines += warnings
        if len(passed_over) == len(found):
            raise Refusal(_("“%s” applies to none of those members.") % verb.label, "none-fit")
        rest = _("It does not apply to: %s.") % ", ".join(passed_over)
        return [*dict.fromkeys(lines), *([f"⚠ {rest}"] if passed_over else [])]

    names = ", ".join(map(str, members))
    return Verb(verb.slug, verb.label, names, run, needs_reason=verb.needs_reason)
