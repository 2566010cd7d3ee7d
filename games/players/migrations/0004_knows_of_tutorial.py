from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_sitting"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="knows_of_tutorial",
            field=models.BooleanField(default=False),
        ),
    ]
