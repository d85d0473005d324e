from typing import Any

from django.db import migrations, models

from tutor.folding import folded


def fold_names(apps: Any, schema_editor: Any) -> None:
    students = apps.get_model("classes", "Student").objects.using(schema_editor.connection.alias)
    everyone = list(students.all())
    for student in everyone:
        student.folded_name = folded(student.name)
    students.bulk_update(everyone, ["folded_name"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("classes", "0003_remove_roster_name")]

    operations = [
        migrations.AlterModelOptions("enrolment", {"ordering": ["student__folded_name", "pk"]}),
        migrations.AlterModelOptions("student", {"ordering": ["folded_name", "pk"]}),
        migrations.AddField("student", "folded_name", models.TextField(blank=True, editable=False)),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
