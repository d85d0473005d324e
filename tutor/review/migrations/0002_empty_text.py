from typing import Any

from django.db import migrations, models


def tell_unchanged_from_empty(apps: Any, schema_editor: Any) -> None:
    reversals = apps.get_model("review", "Reversal").objects.using(schema_editor.connection.alias)
    reversals.filter(text="").update(text=None)


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial")]

    operations = [
        migrations.AlterField("reversal", "text", models.TextField(blank=True, null=True)),
        migrations.RunPython(tell_unchanged_from_empty, migrations.RunPython.noop),
    ]
