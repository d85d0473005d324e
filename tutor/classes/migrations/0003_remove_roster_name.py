from django.db import migrations


class Migration(migrations.Migration):
    """Apart from the last, since PostgreSQL cannot alter a table with checks still pending."""

    dependencies = [("classes", "0002_aliases")]

    operations = [migrations.RemoveField(model_name="student", name="roster_name")]
