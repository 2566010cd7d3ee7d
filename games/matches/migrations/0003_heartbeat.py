from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_outages")]

    operations = [
        migrations.AlterModelTable("Contact", "matches_contact"),
        migrations.RenameModel("Contact", "Heartbeat"),
    ]
