from django.db import migrations, models

import games.matches.models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_heartbeat"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="version",
            field=models.CharField(default=games.matches.models.new_key, max_length=24),
        ),
    ]
