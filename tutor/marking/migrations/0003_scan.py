import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    """Nothing could store a marking.Page, so its table is empty."""

    dependencies = [("marking", "0002_referral"), ("scans", "0001_initial")]

    operations = [
        migrations.RemoveField(model_name="submission", name="pages"),
        migrations.DeleteModel(name="Page"),
        migrations.AddField(
            model_name="submission",
            name="scan",
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="submissions", to="scans.scan"),
        ),
    ]
