from itertools import groupby
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def adopt_hands(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Each chat's newest hand becomes its live message. The turns that have been sent stay told."""
    panel: Any = apps.get_model("bot", "Panel")
    hands = panel.objects.filter(kind="hand")
    sitting = apps.get_model("bot", "Sitting")
    players = apps.get_model("players", "Player").objects
    for chat, rows in groupby(hands.order_by("chat", "message_id"), lambda hand: hand.chat):
        theirs = list(rows)
        if player := players.filter(telegram_id=chat).first():
            newest = theirs[-1]
            sitting.objects.create(
                chat=chat,
                player=player,
                message_id=newest.message_id,
                latest=newest.message_id + newest.below,
                photo=newest.photo,
                posted_at=newest.posted_at,
                match=newest.match_id,
                told={str(hand.match_id): hand.turn_step for hand in theirs},
            )
    hands.delete()
    # PostgreSQL alters no table that has checks pending.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("bot", "0002_troubles_and_identity"),
        ("matches", "0003_sitting"),
        ("players", "0003_sitting"),
    ]

    operations = [
        migrations.CreateModel(
            name="Sitting",
            fields=[
                ("chat", models.BigIntegerField(primary_key=True, serialize=False)),
                ("acted_at", models.DateTimeField(null=True)),
                ("tapped", models.BigIntegerField(null=True)),
                ("latest", models.BigIntegerField(default=0)),
                ("message_id", models.BigIntegerField(null=True)),
                ("photo", models.BooleanField(default=False)),
                ("posted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("match", models.BigIntegerField(null=True)),
                ("result", models.BooleanField(default=False)),
                ("composing", models.JSONField(null=True)),
                ("line", models.JSONField(default=list)),
                ("came_from", models.BigIntegerField(null=True)),
                ("last_result", models.BigIntegerField(null=True)),
                ("reminder", models.BigIntegerField(null=True)),
                ("told", models.JSONField(default=dict)),
                ("skipped", models.JSONField(default=list)),
                ("results", models.JSONField(default=list)),
                ("unrung", models.JSONField(default=list)),
                ("rang_at", models.DateTimeField(null=True)),
                ("ring_at", models.DateTimeField(db_index=True, null=True)),
            ],
        ),
        migrations.AddField(
            model_name="sitting",
            name="player",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="players.player"
            ),
        ),
        migrations.RunPython(adopt_hands, migrations.RunPython.noop),
        migrations.RemoveConstraint(
            model_name="panel",
            name="one_panel_a_place",
        ),
        migrations.RemoveField(
            model_name="panel",
            name="below",
        ),
        migrations.RemoveField(
            model_name="panel",
            name="kind",
        ),
        migrations.RemoveField(
            model_name="panel",
            name="turn_step",
        ),
        migrations.AddConstraint(
            model_name="panel",
            constraint=models.UniqueConstraint(fields=("chat", "match"), name="one_panel_a_match"),
        ),
    ]
