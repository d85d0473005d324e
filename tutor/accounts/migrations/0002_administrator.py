from typing import Any

from django.db import migrations, models


def promote_the_first(apps: Any, schema_editor: Any) -> None:
    teachers = apps.get_model("accounts", "Teacher").objects.using(schema_editor.connection.alias)
    if first := teachers.order_by("-is_first", "pk").first():
        teachers.filter(pk=first.pk).update(is_administrator=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AlterModelOptions("teacher", {"ordering": ["username"]}),
        migrations.AddField("teacher", "is_administrator", models.BooleanField(default=False)),
        migrations.RunPython(promote_the_first, migrations.RunPython.noop),
    ]
