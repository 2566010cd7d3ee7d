"""Applies to stored data what the services now see to."""

from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils.crypto import salted_hmac


def move_the_log(apps: Any, _editor: Any) -> None:
    """Django's admin log names people in its own text, so /forgetme could not reach them there."""
    log = apps.get_model("admin", "LogEntry").objects
    players, acts = (
        apps.get_model("players", "Player").objects,
        apps.get_model("leagues", "Act").objects,
    )
    of_players = log.filter(content_type__app_label="players", content_type__model="player")
    for entry in of_players.select_related("user").order_by("pk"):
        if about := players.filter(pk=entry.object_id).exclude(name="").first():
            acts.create(
                verb="logged",
                about=about,
                by_account=entry.user.username,
                reason=entry.change_message[:300],
                at=entry.action_time,
            )
    of_players.delete()
    # Each of these is in its league's history too.
    log.filter(content_type__app_label="leagues").delete()


def finish_forgetting(apps: Any, _editor: Any) -> None:
    forgotten = apps.get_model("players", "Player").objects.filter(name="", level="")
    acts = apps.get_model("leagues", "Act").objects
    about = (
        Q(about__in=forgotten)
        | Q(other__in=forgotten)
        | Q(fixture__participants__player__in=forgotten)
    )
    acts.filter(pk__in=acts.filter(about).values("pk")).update(reason="")
    for player in forgotten.filter(banned=True).exclude(telegram_id=None):
        keyed = salted_hmac("red7.fingerprint", str(player.telegram_id), algorithm="sha256")
        player.fingerprint, player.telegram_id = keyed.hexdigest(), None
        player.save()


def unseat_the_suspended(apps: Any, _editor: Any) -> None:
    for member in apps.get_model("leagues", "Member").objects.filter(status="suspended"):
        member.league.organisers.remove(member.player)


def note_names(apps: Any, _editor: Any) -> None:
    """The names that the reasons so far use, while their bearers still have them."""
    acts, alias = apps.get_model("leagues", "Act").objects, apps.get_model("leagues", "Alias")
    said = "\n".join(acts.exclude(reason="").values_list("reason", flat=True)).casefold()
    people = apps.get_model("players", "Player").objects.filter(level="")
    alias.objects.bulk_create(
        alias(player_id=pk, name=each)
        for pk, name, username in people.values_list("pk", "name", "username")
        for each in {name, *name.split(), username}
        if len(each) > 1 and each.casefold() in said
    )


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("leagues", "0002_authority_and_presence"),
        ("players", "0002_fingerprint_and_exercise"),
    ]

    operations = [
        migrations.RunPython(each, migrations.RunPython.noop)
        for each in (move_the_log, finish_forgetting, unseat_the_suspended, note_names)
    ]
