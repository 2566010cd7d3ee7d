from django.db import migrations, models

RELATIONS = (
    ("entry", "leagues.entry", models.PROTECT),
    ("fixture", "leagues.fixture", models.CASCADE),
    ("player", "players.player", models.PROTECT),
)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0003_history_replaces_the_log")]

    operations = [
        migrations.AlterModelTable("Place", "leagues_place"),
        migrations.RenameModel("Place", "Participant"),
        *(
            migrations.AlterField(
                "participant", name, models.ForeignKey(to, on_delete, "participants")
            )
            for name, to, on_delete in RELATIONS
        ),
    ]
