from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bot", "0002_troubles_and_identity"),
    ]

    operations = [
        migrations.AddField(
            model_name="update",
            name="digest",
            field=models.CharField(blank=True, max_length=16),
        ),
    ]
