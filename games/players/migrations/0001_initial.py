import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("telegram_id", models.BigIntegerField(unique=True)),
                ("former_id", models.BigIntegerField(null=True, unique=True)),
                ("title", models.CharField(blank=True, max_length=130)),
                ("language", models.CharField(blank=True, max_length=35)),
                ("pictures", models.BooleanField(default=True)),
                ("reachable", models.BooleanField(default=True)),
                (
                    "pace",
                    models.CharField(
                        choices=[("daily", "daily"), ("live", "live"), ("open", "open")],
                        default="daily",
                        max_length=5,
                        verbose_name="default pace",
                    ),
                ),
                ("first_seen", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("telegram_id", models.BigIntegerField(null=True, unique=True)),
                ("name", models.CharField(blank=True, max_length=130)),
                ("renamed", models.BooleanField(default=False)),
                ("username", models.CharField(blank=True, max_length=64)),
                ("level", models.CharField(blank=True, db_index=True, max_length=10)),
                ("language", models.CharField(blank=True, max_length=35)),
                ("chosen_language", models.CharField(blank=True, max_length=8)),
                ("pictures", models.BooleanField(default=True)),
                (
                    "reach",
                    models.CharField(
                        choices=[
                            ("unopened", "never opened"),
                            ("open", "open"),
                            ("blocked", "blocked"),
                            ("deleted", "account deleted"),
                        ],
                        default="unopened",
                        max_length=8,
                        verbose_name="private chat",
                    ),
                ),
                ("banned", models.BooleanField(default=False)),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                ("quiet_from", models.TimeField(null=True)),
                ("quiet_until", models.TimeField(null=True)),
                ("reminders", models.BooleanField(default=True)),
                ("reminded_at", models.DateTimeField(null=True)),
                ("vacation_until", models.DateTimeField(null=True)),
                ("vacation_year", models.IntegerField(default=0)),
                ("vacation_days", models.IntegerField(default=0)),
                ("puzzle_day", models.DateField(null=True)),
                ("puzzle_streak", models.IntegerField(default=0)),
                ("first_seen", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_seen", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("level", ""), _negated=True),
                        fields=("level", "name"),
                        name="one_copy_of_a_computer",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("quiet_from__isnull", True), ("quiet_until__isnull", True)),
                            models.Q(("quiet_from__isnull", False), ("quiet_until__isnull", False)),
                            _connector="OR",
                        ),
                        name="quiet_hours_have_both_ends",
                    ),
                ],
            },
        ),
    ]
