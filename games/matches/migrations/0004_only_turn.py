from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def as_forced(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Restoring an older backup migrates backwards first."""
    apps.get_model("matches", "Step").objects.filter(cause="only-turn").update(cause="forced")


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_sitting"),
    ]

    operations = [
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
                    ("only-turn", "Only Turn"),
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
                    (
                        "cause__in",
                        ["player", "lined-up", "only-turn", "forced", "clock", "organiser"],
                    )
                ),
                name="a_known_cause",
            ),
        ),
        migrations.RunPython(migrations.RunPython.noop, as_forced),
    ]
