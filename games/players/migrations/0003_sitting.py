from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_fingerprint_and_exercise"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="every_turn_rings",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="plays_only_turn",
            field=models.BooleanField(default=False),
        ),
    ]
