"""Who is at a table, and what a reader may be shown of its talk."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.leagues.models import Fixture
from games.matches.models import Match, Seat
from games.players.models import Player
from games.talk.models import Mute, Remark


def company(match: Match, player: Player) -> list[Seat]:
    """The other people. Those who left early are back for the result."""
    seats = match.seating if match.ended_at else match.staying
    return [seat for seat in seats if seat.player != player and seat.player.telegram_id]


def allowed(match: Match) -> bool:
    if not match.league_name:
        return True
    fixture = Fixture.objects.filter(match=match).select_related("round__season").first()
    return fixture is None or fixture.round.season.setup.talk == "on"


def heard(match: Match, reader: Player) -> QuerySet[Remark]:
    """The oldest first, less what they have muted."""
    return _audible(reader).filter(match=match)


def among(pks: Collection[int], reader: Player) -> QuerySet[Remark]:
    """Those that they may still be shown, of whichever match."""
    return _audible(reader).filter(pk__in=pks, match__seats__player=reader)


def _audible(reader: Player) -> QuerySet[Remark]:
    mutes = Mute.objects.filter(Q(speaker=OuterRef("speaker")) | Q(speaker=None), reader=reader)
    seated = Seat.objects.filter(match=OuterRef("match"), player=OuterRef("speaker"))
    remarks = Remark.objects.filter(Exists(seated), speaker__banned=False)
    return remarks.filter(Q(speaker=reader) | ~Exists(mutes)).order_by("pk")


def muted(reader: Player) -> set[int | None]:
    """None stands for everyone."""
    return set(Mute.objects.filter(reader=reader).values_list("speaker", flat=True))


def speakers(reader: Player) -> list[Player]:
    """Who has spoken at their tables, the latest first, and then whomever else they have muted."""
    theirs = Remark.objects.filter(match__in=reader.seats.values("match")).exclude(speaker=reader)
    latest = theirs.order_by("-pk").values_list("speaker", flat=True)[:500]
    pks = list(dict.fromkeys([*latest, *sorted(filter(None, muted(reader)))]))
    found = Player.objects.in_bulk(pks)
    return [found[pk] for pk in pks]


def personal_data(player: Player) -> dict[str, Any]:
    mutes = Mute.objects.filter(reader=player).select_related("speaker")
    return {
        "table talk": [
            {"match": each.match_id, "at": each.at, "said": each.words}
            for each in Remark.objects.filter(speaker=player).order_by("pk")
        ],
        "has muted": [str(each.speaker or "everyone") for each in mutes],
    }
