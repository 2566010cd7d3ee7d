from functools import partial

from django import forms
from django.utils.translation import gettext_lazy as _

from games.leagues.models import Fixture, Outcome
from games.leagues.services import rulings
from games.leagues.services.acts import By
from games.leagues.verbs.performing import Fields, Verb
from games.matches.models import UNDER_WAY


def _running(fixture: Fixture) -> bool:
    return bool(fixture.match and fixture.match.mover_id)


def _player(fixture: Fixture) -> Fields:
    parts = fixture.participants.filter(forfeited=False)
    return {"part": forms.ModelChoiceField(parts, label=_("Player"))}


def hours_field() -> forms.Field:
    span = dict.fromkeys(["min_value", "max_value"], _("Give from 1 hour to 30 days."))
    return forms.IntegerField(label=_("Hours"), min_value=1, max_value=24 * 30, error_messages=span)


def _places(fixture: Fixture) -> Fields:
    parts = fixture.participants.all()
    return {
        f"seat{part.seat}": forms.IntegerField(
            label=_("Place of %s") % part, initial=part.place, min_value=1, max_value=len(parts)
        )
        for part in parts
    }


def _correct(fixture: Fixture, by: By, **places: int) -> None:
    rulings.correct(fixture, by, {int(key[-1]): place for key, place in places.items()})


CANCEL_MATCH = Verb(
    "cancel",
    _("Cancel the match"),
    _("It ends without a result, and its players and group are told."),
    rulings.cancel,
    lambda match: match.status in UNDER_WAY,
    needs_reason=True,
)
VERBS = (
    Verb(
        "time",
        _("Give time"),
        _("Adds to one player's clock. The round's deadline does not move."),
        rulings.give_time,
        _running,
        lambda fixture: _player(fixture) | {"hours": hours_field()},
    ),
    Verb(
        "pause",
        _("Pause"),
        _("Stops the clock until you resume it. The round's deadline does not move."),
        rulings.pause,
        lambda fixture: _running(fixture) and not fixture.match.held,
    ),
    Verb(
        "resume",
        _("Resume"),
        _("Starts the clock again."),
        partial(rulings.pause, paused=False),
        lambda fixture: _running(fixture) and fixture.match.paused,
    ),
    Verb(
        "forfeit",
        # Translators: A verb: to have a player lose without playing.
        _("Forfeit"),
        _("The player places last with no points. If two or more remain, they play on."),
        rulings.forfeit,
        lambda fixture: rulings.can_be_ruled_on(fixture) and not fixture.outcome,
        _player,
        needs_reason=True,
    ),
    Verb(
        "correct",
        _("Set or correct the result"),
        _("Places can be shared. Rounds already drawn stay as they are."),
        _correct,
        rulings.can_be_ruled_on,
        _places,
        needs_reason=True,
    ),
    Verb(
        "void",
        # Translators: A verb: to make a fixture count for nothing.
        _("Void"),
        _("It counts for neither points nor ratings, and is not played again."),
        rulings.void,
        lambda fixture: rulings.can_be_ruled_on(fixture) and fixture.outcome != Outcome.VOID,
        needs_reason=True,
    ),
)
