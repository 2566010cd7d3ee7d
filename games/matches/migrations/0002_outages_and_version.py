import django.db.models.deletion
from django.db import migrations, models

import games.matches.models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="step",
            name="a_known_cause",
        ),
        migrations.AlterField(
            model_name="step",
            name="cause",
            field=models.CharField(
                choices=[
                    ("player", "Player"),
                    ("lined-up", "Lined Up"),
                    ("forced", "Forced"),
                    ("clock", "Clock"),
                    ("organiser", "Organiser"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("cause__in", ["player", "lined-up", "forced", "clock", "organiser"])
                ),
                name="a_known_cause",
            ),
        ),
        migrations.AddField(
            model_name="outage",
            name="match",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="matches.match",
            ),
        ),
        migrations.AlterModelTable("Contact", "matches_contact"),
        migrations.RenameModel("Contact", "Heartbeat"),
        migrations.AddField(
            model_name="match",
            name="version",
            field=models.CharField(default=games.matches.models.new_key, max_length=24),
        ),
    ]
