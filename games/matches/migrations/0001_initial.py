import datetime

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.matches.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Contact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("downtime", models.DurationField(default=datetime.timedelta)),
                ("start_link", models.CharField(blank=True, max_length=100)),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=10)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("lobby", "lobby"),
                            ("running", "running"),
                            ("finished", "finished"),
                            ("decided", "decided before its end"),
                            ("cancelled", "cancelled"),
                            ("abandoned", "abandoned"),
                            ("expired", "expired"),
                        ],
                        db_index=True,
                        default="lobby",
                        max_length=10,
                    ),
                ),
                ("topic", models.BigIntegerField(null=True)),
                ("rules", models.JSONField()),
                (
                    "pace",
                    models.CharField(
                        choices=[("daily", "daily"), ("live", "live"), ("open", "open")],
                        max_length=5,
                    ),
                ),
                ("timeouts", models.CharField(default="claim", max_length=5)),
                ("practice", models.BooleanField(default=False)),
                (
                    "invitation",
                    models.CharField(
                        default=games.matches.models.new_key, max_length=24, unique=True
                    ),
                ),
                (
                    "page_key",
                    models.CharField(
                        default=games.matches.models.new_key, max_length=24, unique=True
                    ),
                ),
                ("salt", models.CharField(default=games.matches.models.new_salt, max_length=32)),
                (
                    "button_key",
                    models.CharField(default=games.matches.models.new_key, max_length=24),
                ),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("begun_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("league_name", models.CharField(blank=True, max_length=60, verbose_name="league")),
                ("owed_to_league", models.BooleanField(default=False)),
                ("followed", models.BooleanField(default=True)),
                ("step_count", models.IntegerField(default=0)),
                ("turn_step", models.IntegerField(default=0)),
                ("turn_began", models.DateTimeField(null=True)),
                ("runs_from", models.DateTimeField(null=True)),
                ("timed_from", models.DateTimeField(null=True)),
                ("held", models.BooleanField(default=False)),
                ("quiet_hours", models.CharField(blank=True, max_length=80)),
                ("alarm", models.DurationField(null=True)),
                ("wake_at", models.DateTimeField(db_index=True, null=True)),
                ("nudged_at", models.DateTimeField(null=True)),
                (
                    "group",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="players.group",
                    ),
                ),
                (
                    "mover",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="turns",
                        to="players.player",
                    ),
                ),
                (
                    "opener",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "rematch_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rematches",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.SmallIntegerField()),
                ("deal", models.JSONField()),
                ("seal", models.CharField(max_length=32)),
                ("dealt_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("winner", models.SmallIntegerField(null=True)),
                ("partner", models.SmallIntegerField(null=True)),
                ("rule", models.CharField(blank=True, max_length=1)),
                ("scored", models.CharField(blank=True, max_length=150)),
                ("points", models.IntegerField(default=0)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.SmallIntegerField(null=True)),
                ("resigned", models.BooleanField(default=False)),
                ("score", models.IntegerField(default=0)),
                ("place", models.SmallIntegerField(null=True)),
                ("bank", models.DurationField(default=datetime.timedelta)),
                ("time_used", models.DurationField(default=datetime.timedelta)),
                ("stalled", models.BooleanField(default=False)),
                ("missed_turns", models.SmallIntegerField(default=0)),
                ("lined_up", models.JSONField(default=list)),
                ("votes", models.JSONField(default=list)),
                ("hand_owed", models.BooleanField(default=False)),
                (
                    "request",
                    models.CharField(
                        blank=True, choices=[("hint", "Hint"), ("review", "Review")], max_length=6
                    ),
                ),
                ("review", models.JSONField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("text", models.CharField(max_length=100)),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("forced", "Forced"),
                            ("clock", "Clock"),
                            ("organiser", "Organiser"),
                        ],
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steps",
                        to="matches.round",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steps",
                        to="matches.seat",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("owed_to_league", True)),
                fields=["ended_at"],
                name="owed_results",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "status__in",
                        [
                            "lobby",
                            "running",
                            "finished",
                            "decided",
                            "cancelled",
                            "abandoned",
                            "expired",
                        ],
                    )
                ),
                name="a_known_status",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("begun_at__isnull", False), ("mover__isnull", False), ("status", "running")
                    ),
                    models.Q(
                        models.Q(("status", "running"), _negated=True), ("mover__isnull", True)
                    ),
                    _connector="OR",
                ),
                name="a_match_has_a_mover_exactly_while_it_runs",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("ended_at__isnull", True), ("status__in", ["lobby", "running"])),
                    models.Q(
                        models.Q(("status__in", ["lobby", "running"]), _negated=True),
                        ("ended_at__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="a_match_has_an_end_exactly_when_it_is_over",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_round_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("winner__isnull", True)),
                fields=("match",),
                name="one_round_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("points", 0),
                    models.Q(("points__gt", 0), ("winner__isnull", False)),
                    _connector="OR",
                ),
                name="points_have_a_winner",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("request__gt", "")), fields=["request"], name="requests"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "player"), name="one_seat_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_player_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__range", (0, 3))), name="four_seats"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(
                fields=("round", "number"), name="one_step_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("cause__in", ["player", "forced", "clock", "organiser"])),
                name="a_known_cause",
            ),
        ),
    ]
