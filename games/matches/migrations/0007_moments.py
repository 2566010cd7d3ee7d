from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_challenges"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="match_point_told",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="moment_at",
            field=models.DateTimeField(null=True),
        ),
    ]
