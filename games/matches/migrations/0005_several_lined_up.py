from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def as_a_list_of_one(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for seat in apps.get_model("matches", "Seat").objects.exclude(lined_up=[]):
        seat.lined_up = [seat.lined_up]
        seat.save(update_fields=["lined_up"])


def only_the_first(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for seat in apps.get_model("matches", "Seat").objects.exclude(lined_up=[]):
        seat.lined_up = seat.lined_up[0]
        seat.save(update_fields=["lined_up"])


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0004_only_turn"),
    ]

    operations = [
        migrations.RunPython(as_a_list_of_one, only_the_first),
    ]
