"""Verbs in the chat, where a button can name a row or a stored preview, and hold little else."""

import re
from collections.abc import Mapping

from games.leagues.models import Draft, Fixture, League, Member, Round
from games.leagues.services.acts import By
from games.leagues.verbs import of_fixtures, of_keeping, of_members, of_rounds
from games.leagues.verbs.performing import Verb, digest, perform, preview

Row = League | Member | Round | Fixture
_KINDS: dict[str, tuple[type[Row], tuple[Verb, ...]]] = {
    "l": (League, of_keeping.VERBS),
    "m": (Member, of_members.VERBS),
    "r": (Round, of_rounds.VERBS),
    "f": (Fixture, of_fixtures.VERBS),
}


def code(row: Row) -> str:
    return next(f"{letter}{row.pk}" for letter, (kind, _v) in _KINDS.items() if type(row) is kind)


def find_row(row_code: str) -> Row | None:
    if not re.fullmatch("[lmrf][0-9]{1,15}", row_code):
        return None
    return _KINDS[row_code[0]][0].objects.filter(pk=row_code[1:]).first()


def find_verb(row: Row, slug: str) -> Verb | None:
    return next((verb for verb in _KINDS[code(row)[0]][1] if verb.slug == slug), None)


def draft(verb: Verb, row: Row, by: By, values: Mapping[str, str]) -> tuple[Draft, list[str]]:
    """Previews the verb, and keeps what its confirmation needs."""
    assert by.player is not None
    shown = preview(verb, row, by, values)
    kept = {"values": values, "reason": by.reason, "stakes": shown.stakes}
    return by.player.drafts.create(row=code(row), verb=verb.slug, **kept), shown.lines


def confirmation(kept: Draft) -> str:
    return digest("draft", kept.key)


def confirm(kept: Draft, verb: Verb, row: Row, by: By) -> list[str]:
    return perform(verb, row, by, kept.values, confirmation=confirmation(kept), stakes=kept.stakes)
