from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0002_fingerprint")]

    operations = [
        migrations.AddField("player", "exercise", models.CharField(blank=True, max_length=16)),
        migrations.AddField("player", "exercise_at", models.DateTimeField(null=True)),
    ]
