from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("marking", "0010_earlier_grounds")]

    operations = [
        migrations.AddField("submission", "powers_lost", models.BooleanField(default=False)),
        migrations.AddField("submission", "source_time", models.CharField(blank=True, max_length=60)),
    ]
