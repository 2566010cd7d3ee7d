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
    ]
