from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def keep_imported_names(apps: Any, schema_editor: Any) -> None:
    students = apps.get_model("classes", "Student").objects.using(schema_editor.connection.alias)
    renamed = students.exclude(roster_name="")
    for student in renamed.exclude(roster_name=models.F("name")):
        student.aliases.create(field="name", value=student.roster_name)


class Migration(migrations.Migration):
    dependencies = [("classes", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="student",
            name="canvas_id",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("field", models.CharField(max_length=20)),
                ("value", models.CharField(max_length=200)),
                ("student", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="classes.student")),
            ],
        ),
        migrations.RunPython(keep_imported_names, migrations.RunPython.noop),
    ]
