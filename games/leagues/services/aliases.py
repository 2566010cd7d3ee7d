"""Whom a reason names, noted when it is written, so that forgetting them can reach it."""

from typing import Any

from django.db.models import Q

from games.leagues.models import Act, Alias, Member
from games.players.models import Player


def names_in(*known_as: object) -> set[str]:
    """Each name whole, and each of its words."""
    whole = {str(each) for each in known_as if each}
    return {name.lstrip("@") for each in whole for name in (each, *each.split()) if len(name) > 1}


def names_of(player: Player) -> set[str]:
    listed = player.memberships.values_list("listed_as", flat=True)
    noted = player.aliases.values_list("name", flat=True)
    return names_in(player.name, player.username, player.telegram_id, *listed, *noted)


def keep(player: Player) -> None:
    """For someone about to lose their name, which people will go on using."""
    _store({(player.pk, name) for name in names_of(player)})


def note(act: Act) -> None:
    """A league's reason can name its own people, and the operator's anyone."""
    people = Player.objects.filter(level="")
    members = Member.objects.filter(league=act.league_id or 0).exclude(player=None)
    if act.league:
        organisers = act.league.organisers.values("pk")
        people = people.filter(Q(pk__in=members.values("player")) | Q(pk__in=organisers))
    known: tuple[tuple[Any, ...], ...] = (
        *people.values_list("pk", "name", "username", "telegram_id"),
        *members.values_list("player", "listed_as"),
    )
    said = act.reason.casefold()
    _store(
        {(pk, name) for pk, *names in known for name in names_in(*names) if name.casefold() in said}
    )


def _store(found: set[tuple[int, str]]) -> None:
    stored = Alias.objects.filter(name__in={name for _pk, name in found})
    new = found - set(stored.values_list("player", "name"))
    Alias.objects.bulk_create(Alias(player_id=pk, name=name) for pk, name in new)
