import datetime

import django.db.models.deletion
from django.db import migrations, models

RELATIONS = (
    ("entry", "leagues.entry", models.PROTECT),
    ("fixture", "leagues.fixture", models.CASCADE),
    ("player", "players.player", models.PROTECT),
)


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("status", "open")), fields=["downtime"], name="owed_time"
            ),
        ),
        migrations.CreateModel(
            name="Confirmation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
            ],
        ),
        migrations.AddField(
            model_name="league",
            name="card",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="league",
            name="featured",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="leaving",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="listed_as",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="place",
            name="came",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="delayed",
            field=models.DurationField(default=datetime.timedelta),
        ),
        migrations.AlterField(
            model_name="act",
            name="league",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="acts",
                to="leagues.league",
            ),
        ),
        migrations.AlterModelTable("Place", "leagues_place"),
        migrations.RenameModel("Place", "Participant"),
        *(
            migrations.AlterField(
                "participant", name, models.ForeignKey(to, on_delete, "participants")
            )
            for name, to, on_delete in RELATIONS
        ),
        migrations.AddField("fixture", "idle", models.BooleanField(default=False)),
        migrations.CreateModel(
            "Alias",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("player", models.ForeignKey("players.player", models.CASCADE, "aliases")),
            ],
        ),
    ]
