from typing import Any

from django.db import migrations, models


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
    dependencies = [("leagues", "0004_participant")]

    operations = [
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
        migrations.RunPython(note_names, migrations.RunPython.noop),
    ]
