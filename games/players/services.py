"""Keeping up with who people are."""

import re
from datetime import timedelta

from django.db.models import Model, Q
from django.utils import timezone

from games.players import fingerprints
from games.players.models import Group, Player
from games.players.search import folded

# Control characters, marks that turn text around, and accents piled up to cover other lines.
_UNRULY = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]|[\u0300-\u036f]{4,}"
)
_SEEN_LATELY = timedelta(minutes=5)


def meet_player(telegram_id: int, *, name: str, username: str, language: str) -> Player:
    # The robot marks computer players, and only them.
    known = {
        "name": tidy(name.replace("🤖", "")) or "?",
        "username": username[:64],
        "language": language[:35],
    }
    player = find_player(telegram_id)
    if username and (player is None or player.username != known["username"]):
        # A username can change hands.
        former = Player.objects.filter(username__iexact=username).exclude(telegram_id=telegram_id)
        former.update(username="")
    if player is None:
        banned = fingerprints.former_selves(telegram_id).filter(banned=True).exists()
        first = known | {"banned": banned, "folded": folded(known["name"])}
        player, _ = Player.objects.get_or_create(telegram_id=telegram_id, defaults=first)
    now = timezone.now()
    seen = player.last_seen if now - player.last_seen < _SEEN_LATELY else now
    if not language:
        del known["language"]
    if player.renamed:
        del known["name"]
    change(player, **known, folded=folded(known.get("name", player.name)), last_seen=seen)
    return player


def find_player(telegram_id: int) -> Player | None:
    rows = Player.objects.raw("SELECT * FROM players_player WHERE telegram_id = %s", [telegram_id])
    return next(iter(rows), None)


def find_group(telegram_id: int) -> Group | None:
    return Group.objects.filter(Q(telegram_id=telegram_id) | Q(former_id=telegram_id)).first()


def meet_group(telegram_id: int, title: str, language: str = "") -> Group:
    """A group starts with the language of the first person whom we meet in it."""
    group = find_group(telegram_id) or Group.objects.get_or_create(telegram_id=telegram_id)[0]
    change(group, title=tidy(title) or group.title, language=group.language or language[:35])
    return group


def change(row: Model, **values: object) -> None:
    """Writes only the fields that differ, so that it cannot undo another process's change."""
    changed = [field for field, value in values.items() if getattr(row, field) != value]
    for field in changed:
        setattr(row, field, values[field])
    if changed:
        row.save(update_fields=changed)


def tidy(name: str) -> str:
    """A name on one line, fit to be stored and shown."""
    return on_one_line(name)[:130]


def on_one_line(text: str) -> str:
    return " ".join(_UNRULY.sub(" ", text).split())
