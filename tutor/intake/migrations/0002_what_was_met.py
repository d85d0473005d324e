from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("intake", "0001_initial")]

    operations = [
        migrations.AddField("import", "source", models.CharField(blank=True, max_length=200)),
        migrations.AddField("import", "met", models.JSONField(default=dict)),
        migrations.AddField("import", "matches", models.JSONField(default=dict)),
        migrations.AddField("import", "stamps", models.JSONField(default=dict)),
    ]
