from typing import Any

from django.db import migrations, models


def doubt_earlier_identifiers(apps: Any, schema_editor: Any) -> None:
    """They do not say whether they were edited away, so the teacher is asked once more."""
    aliases = apps.get_model("classes", "Alias").objects.using(schema_editor.connection.alias)
    aliases.filter(field__in=["email", "school_id"]).update(is_former=True)


class Migration(migrations.Migration):
    dependencies = [("classes", "0004_folded_name")]

    operations = [
        migrations.AddField("alias", "is_former", models.BooleanField(default=False)),
        migrations.RunPython(doubt_earlier_identifiers, migrations.RunPython.noop),
    ]
