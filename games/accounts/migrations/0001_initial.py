from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="ClubChat",
            fields=[
                ("chat", models.BigIntegerField(primary_key=True, serialize=False)),
            ],
        ),
    ]
