from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="priority",
            field=models.SmallIntegerField(
                choices=[(0, "News"), (1, "Refresh"), (2, "Chatter"), (3, "Bulk")], default=0
            ),
        ),
    ]
