from typing import Any

from django.db import migrations, models

from games.players.search import folded


def fold_names(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects
    people = list(players.filter(level="").exclude(name="").only("name"))
    for player in people:
        player.folded = folded(player.name)
    players.bulk_update(people, ["folded"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("players", "0005_challenges")]

    operations = [
        migrations.AddField(model_name="player", name="folded", field=models.TextField(default="")),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
