from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Max, OuterRef, Subquery
from django.db.models.functions import Coalesce


def seen_until_their_last_move(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    own = apps.get_model("matches", "Step").objects.filter(seat=OuterRef("pk"), cause="player")
    last = own.values("seat").annotate(last=Max("number")).values("last")
    playing = apps.get_model("matches", "Seat").objects.filter(match__status="running")
    playing.update(seen=Coalesce(Subquery(last), 0))


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0002_outages_and_version"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="seen",
            field=models.IntegerField(default=0),
        ),
        migrations.RunPython(seen_until_their_last_move, migrations.RunPython.noop),
    ]
