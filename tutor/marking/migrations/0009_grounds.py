from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("marking", "0008_rechecks")]

    operations = [
        migrations.AddField("decision", "own_hash", models.CharField(blank=True, max_length=64)),
        migrations.AddField("decision", "key", models.TextField(blank=True)),
        migrations.AddField("decision", "found", models.JSONField(blank=True, null=True)),
        migrations.AddField(
            "decision", "out_of", models.PositiveSmallIntegerField(blank=True, null=True)
        ),
        migrations.AddField(
            "submission", "private_words", models.JSONField(blank=True, default=list)
        ),
    ]
