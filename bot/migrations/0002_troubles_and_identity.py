from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bot", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Identity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("telegram_id", models.BigIntegerField()),
                ("username", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Trouble",
            fields=[
                ("subject", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("cause", models.CharField(max_length=200)),
                ("since", models.DateTimeField()),
                ("last_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="update",
            name="digest",
            field=models.CharField(blank=True, max_length=16),
        ),
    ]
