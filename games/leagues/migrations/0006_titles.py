from django.apps.registry import Apps
from django.db import migrations, models
from django.utils import timezone


def owe_titles(apps: Apps, _editor: object) -> None:
    """Scoring needs the present models, so each league works its champions out when it wakes."""
    finished = apps.get_model("leagues", "Season").objects.filter(status="finished")
    finished.update(titles_owed=True)
    leagues = apps.get_model("leagues", "League").objects.filter(pk__in=finished.values("league"))
    leagues.update(wake_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0005_formats_and_time_zones"),
        ("players", "0007_attention"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="champion",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="season",
            name="titles_owed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("champion", True)), fields=["season"], name="titles"
            ),
        ),
        migrations.RunPython(owe_titles, migrations.RunPython.noop),
    ]
