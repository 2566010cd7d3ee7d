from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="fingerprint",
            field=models.CharField(blank=True, db_index=True, max_length=64),
        ),
        migrations.AddField("player", "exercise", models.CharField(blank=True, max_length=16)),
        migrations.AddField("player", "exercise_at", models.DateTimeField(null=True)),
    ]
