"""What is stored about a person."""

from typing import Any

from django.db.models import Q
from django.forms.models import model_to_dict

from games.accounts import contacts
from games.leagues.models import Act
from games.players.models import Player
from games.talk import queries as talk


def personal_data(player: Player) -> dict[str, Any]:
    """Their profile, seats and moves. No deal is in it: a running match's would show hands."""
    seats = player.seats.select_related("match__group").prefetch_related("steps").order_by("pk")
    return {
        "player": model_to_dict(player),
        "also named": list(player.aliases.values_list("name", flat=True)),
        **contacts.listed(player),
        **talk.personal_data(player),
        "leagues": [
            {
                "league": str(member.league),
                **model_to_dict(member, ["status", "listed_as", "mu", "sigma"]),
            }
            for member in player.memberships.select_related("league")
        ],
        "organises": [str(league) for league in player.organises.all()],
        "unconfirmed": list(player.drafts.values("at", "verb", "values", "reason")),
        "league results": list(
            player.participants.values("fixture__match", "fixture__outcome", "place", "mu", "sigma")
        ),
        "league history": [
            {"at": act.at, "what": act.verb, "reason": act.reason}
            for act in Act.objects.filter(Q(about=player) | Q(other=player) | Q(by=player))
        ],
        "matches": [
            {
                **model_to_dict(seat.match, ["id", "game", "status", "rules", "pace"]),
                **model_to_dict(seat.match, ["opened_at", "begun_at", "ended_at"]),
                "group": str(seat.match.group) if seat.match.group else None,
                "seat": model_to_dict(
                    seat, exclude=["id", "match", "player", "lined_up", "review"]
                ),
                "steps": [
                    model_to_dict(step, ["text", "cause", "at"]) for step in seat.steps.all()
                ],
            }
            for seat in seats
        ],
    }
